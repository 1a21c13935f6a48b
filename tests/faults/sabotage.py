"""Runs fixui with one fault sprung at one exact point.

    python sabotage.py FAULT before|after MODULE:FUNCTION NTH_CALL PID_FILE ARGUMENTS...

The ids of fixui's child processes at that moment go into PID_FILE, so that a test can see that they all end.
"""

import functools
import importlib
import inspect
import itertools
import os
import signal
import sys
from pathlib import Path

import psutil

from fixui.loop.cli.main import main


def spring(fault, pid_file):
    children = psutil.Process().children(recursive=True)
    Path(pid_file).write_text(" ".join(str(child.pid) for child in children))
    if fault == "ctrl-c":
        os.killpg(0, signal.SIGINT)  # the whole group, as a terminal does; the test started it as a group of its own
    else:
        os.kill(os.getpid(), {"kill": signal.SIGKILL, "term": signal.SIGTERM}[fault])


def rig(fault, moment, point, nth, pid_file):
    module, _, path = point.partition(":")
    *owners, name = path.split(".")
    owner = functools.reduce(getattr, owners, importlib.import_module(module))
    real = getattr(owner, name)
    calls = itertools.count(1)

    def reached(now):
        if now == moment and next(calls) == int(nth):
            spring(fault, pid_file)

    def rigged(*arguments, **options):
        reached("before")
        result = real(*arguments, **options)
        reached("after")
        return result

    async def rigged_coroutine(*arguments, **options):
        reached("before")
        result = await real(*arguments, **options)
        reached("after")
        return result

    setattr(owner, name, rigged_coroutine if inspect.iscoroutinefunction(real) else rigged)


if __name__ == "__main__":
    rig(*sys.argv[1:6])
    del sys.argv[1:6]
    main()
