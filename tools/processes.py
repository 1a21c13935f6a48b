"""Child processes, which get no credentials and never outlive fixui."""

import asyncio
import contextlib
import os
import re
import sys
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

CREDENTIAL_PREFIXES = ("ANTHROPIC_", "CLAUDE_", "FIGMA_")
SUPERVISOR = Path(__file__).with_name("supervisor.py")
KEPT_LINES = 2000
COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")

Command = str | Sequence[str | Path]  # a string is for the shell


def child_environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.upper().startswith(CREDENTIAL_PREFIXES)}
    return {**kept, "NO_COLOR": "1", **(extra or {})}


class Child:
    """A command under a supervisor, which ends it and all that it started as soon as fixui lets go or dies."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, command: Command, cwd: Path, env: Mapping[str, str] | None = None) -> Self:
        words = ["shell", command] if isinstance(command, str) else ["exec", *map(str, command)]
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", SUPERVISOR, *words),
            cwd=cwd,
            env=child_environment(env),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,  # a signal to fixui's process group must spare the supervisor
            limit=2**24,
        )
        return cls(process)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.returncode is None

    @property
    def output(self) -> str:
        """The latest lines of standard output and standard error, without colours."""
        return COLOUR_CODE.sub("", "".join(self._lines))

    async def wait(self) -> int:
        await asyncio.shield(self._reader)
        return await self._process.wait()

    async def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.wait(), 30)

    async def _read(self) -> None:
        assert self._process.stdout
        async for line in self._process.stdout:
            self._lines.append(line.decode(errors="replace"))


@dataclass(frozen=True)
class Finished:
    status: int | None  # None where it ran out of time; 127 where there is no such program
    output: str


async def run(command: Command, cwd: Path, timeout: float, env: Mapping[str, str] | None = None) -> Finished:
    child = await Child.start(command, cwd, env)
    try:
        status = await asyncio.wait_for(child.wait(), timeout)
    except TimeoutError:
        status = None
    finally:
        await child.stop()
    return Finished(status, child.output)
