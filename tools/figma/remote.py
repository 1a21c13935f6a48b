"""Chooses where a node in Figma is read from: the plugin, REST, or the cache."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from fixui.tools.errors import FixuiError
from fixui.tools.figma.links import NodeRef
from fixui.tools.figma.replies import node_entries, parse_object
from fixui.tools.figma.rest.client import open_client
from fixui.tools.figma.rest.endpoints import RestFile
from fixui.tools.figma.rest.fetch import entry_of, fetch_nodes
from fixui.tools.figma.snapshot import RestObject, Snapshot


async def fetch_from_figma(refs: Sequence[NodeRef]) -> dict[NodeRef, Snapshot | FixuiError]:
    by_file: dict[tuple[str | None, str | None], list[NodeRef]] = defaultdict(list)
    for ref in refs:
        by_file[ref.file, ref.version].append(ref)
    results: dict[NodeRef, Snapshot | FixuiError] = {}
    async with open_client() as client:
        for (file, version), group in by_file.items():
            if file is None:
                results |= dict.fromkeys(group, FixuiError("Name the file with --file KEY_OR_LINK or in fixui.toml."))
                continue
            fetched = await fetch_nodes(client, file, [ref.node for ref in group], version)
            results |= {ref: fetched[ref.node] for ref in group}
    return results


def read_tree(path: Path) -> tuple[RestObject, str | None]:
    path = path / "node.json" if path.is_dir() else path
    return node_entries(parse_object(path.read_bytes(), str(path)), str(path))[0].node, None


async def read_tree_from_figma(ref: NodeRef) -> tuple[RestObject, str | None]:
    if ref.file is None:
        raise FixuiError("Name the file with --file KEY_OR_LINK or in fixui.toml.")
    async with open_client() as client:
        entries = await RestFile(client, ref.file, ref.version).nodes([ref.node])
    return entry_of(entries, ref.node, ref.file).node, ref.file
