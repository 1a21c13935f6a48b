"""Turns what the user calls a NODE into a snapshot, from wherever the design is."""

from collections.abc import Sequence
from pathlib import Path

from fixui.tools.errors import FixuiError
from fixui.tools.figma.folder import read_snapshot
from fixui.tools.figma.snapshot import Snapshot


async def fetch_snapshots(nodes: Sequence[str], file: str | None, base: Path) -> list[Snapshot]:
    """One snapshot for each NODE, in order. Paths are relative to `base`; bare ids belong to `file`."""
    return [read_snapshot(base / node) for node in nodes]


async def fetch_each(nodes: Sequence[str], file: str | None, base: Path) -> list[Snapshot | FixuiError]:
    """Like fetch_snapshots, but a node that fails yields its error and spares the others."""
    results: list[Snapshot | FixuiError] = []
    for node in nodes:
        try:
            results.append(read_snapshot(base / node))
        except FixuiError as error:
            results.append(error)
    return results
