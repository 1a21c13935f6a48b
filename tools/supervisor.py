"""Runs one command, and ends its whole tree of processes when standard input closes.

fixui holds the other end of that pipe, and the system closes it however fixui ends, even by kill -9.
Usage: supervisor.py shell COMMAND | supervisor.py exec PROGRAM ARGUMENT...
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable

import psutil

GRACE_SECONDS = 2


def end_tree(group: int) -> None:
    descendants = psutil.Process().children(recursive=True)
    for process in descendants:
        with contextlib.suppress(psutil.Error):
            process.terminate()
    _, survivors = psutil.wait_procs(descendants, timeout=GRACE_SECONDS)
    for process in survivors:
        with contextlib.suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":  # those whose parent has gone are no descendants, but are still in the group
        with contextlib.suppress(OSError):
            os.killpg(group, signal.SIGKILL)


def main(mode: str, *words: str) -> int:
    shell = mode == "shell"
    try:
        # Its input stays open and silent: some dev servers quit at the end of input.
        child = subprocess.Popen(words[0] if shell else words, shell=shell, stdin=subprocess.PIPE, process_group=0)
    except OSError as error:
        print(f"{words[0]}: {error.strerror}", flush=True)
        return 127
    over = threading.Event()

    def end_after(wait: Callable[[], object]) -> None:
        wait()
        over.set()

    for wait in (child.wait, lambda: os.read(0, 1)):
        threading.Thread(target=end_after, args=[wait], daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: over.set())
    over.wait()
    status = child.returncode
    end_tree(child.pid)
    return 1 if status is None else status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
