"""Writing files so that a crash or a full disk leaves the old content or the new, never a part."""

import os
import shutil
import time
import uuid
from pathlib import Path

Stamp = tuple[int, int, int]
FullStamp = tuple[int, int, int, int]

SETTLED_NANOSECONDS = 2 * 10**9  # the tick of the coarsest file system's clock


def write_atomically(file: Path, data: bytes) -> None:
    """Makes the folders above it, and keeps its mode. A hard link's other name keeps its content."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".fixui-{uuid.uuid4().hex}")
    try:
        draft.write_bytes(data)
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def is_written(file: Path) -> bool:
    """An empty file is the user's way of saying where a new component goes."""
    return file.is_file() and file.stat().st_size > 0


def stamp_of(file: Path | str) -> Stamp | None:
    """Differs after any write, even one that puts the file's time back. None if there is no such file."""
    try:
        status = os.stat(file)  # noqa: PTH116 (this runs for every file, and many times)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def full_stamp(status: os.stat_result) -> FullStamp:
    """With the inode, since a file keeps its times when its folder takes the place of another."""
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino % 2**64


def settled_stamp(status: os.stat_result) -> FullStamp | None:
    """None for what is so new that it could be written again and keep its stamp."""
    is_settled = max(status.st_mtime_ns, status.st_ctime_ns) < time.time_ns() - SETTLED_NANOSECONDS
    return full_stamp(status) if is_settled else None
