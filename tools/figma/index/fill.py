"""Filling the index from a saved reply, from REST, and from snapshots."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from fixui.tools.base.errors import FixuiError
from fixui.tools.figma.index.catalog import IndexedFile, indexed_files, one_file
from fixui.tools.figma.index.database import open_index
from fixui.tools.figma.index.entries import Tree
from fixui.tools.figma.index.writer import VARIABLE_ROLES, Writer, writing
from fixui.tools.figma.snapshot.cache import SnapshotCache
from fixui.tools.figma.snapshot.folder import read_snapshot
from fixui.tools.figma.snapshot.limits import MAX_DEPTH, MAX_REPLY_BYTES
from fixui.tools.figma.snapshot.replies import as_utf8
from fixui.tools.figma.snapshot.snapshot import RestObject, Snapshot


class _Meta(msgspec.Struct, rename="camel"):
    variables: dict[str, RestObject] | None = None
    variable_collections: dict[str, RestObject] = {}
    styles: list[RestObject] | None = None


class _Reply(msgspec.Struct, rename="camel"):
    """Any of the replies that have something to index."""

    name: str = ""
    version: str | None = None
    type: str = ""  # of a bare node
    document: msgspec.Raw = msgspec.Raw()
    components: dict[str, RestObject] = {}
    component_sets: dict[str, RestObject] = {}
    styles: dict[str, object] = {}
    nodes: dict[str, Tree | None] = {}
    meta: _Meta | None = None
    err: str | None = None
    message: str | None = None


def index_saved_reply(path: Path, file: str | None = None) -> IndexedFile:
    """Indexes a reply of GET file, nodes, styles or variables, or a snapshot. `file` is the id to keep it under."""
    if path.is_dir() or path.suffix.lower() == ".zip":
        snapshot = read_snapshot(path)
        name = str(snapshot.source.get("name") or path.resolve().stem)
        file = file or _saved_id(name)
        index_snapshots(file, name, "saved", [snapshot])
        return _indexed(file)
    try:
        if path.stat().st_size > MAX_REPLY_BYTES:
            raise FixuiError(f"{path} is larger than {MAX_REPLY_BYTES // 10**6} MB, which is the limit for a reply.")
        data = path.read_bytes()
    except OSError as error:
        raise FixuiError(f"Can't read {path}: {error.strerror}.") from error
    named = path.resolve().parent if path.name == "node.json" else path  # every snapshot has a file of that name
    return _index_reply(data, str(path), file, named.stem, "saved")


async def index_over_rest(key: str) -> IndexedFile:
    """Costs one of the plan's reads."""
    from fixui.tools.figma.rest.client import open_client
    from fixui.tools.figma.rest.endpoints import REPLY, RestFile

    async with open_client() as client:
        file = RestFile(client, key)
        data = await file.whole()
        _index_reply(data, REPLY, key, key, "rest")
        _outdate_older_snapshots(key, msgspec.json.decode(as_utf8(data), type=_Reply).version)
        variables = await file.variables()
    if variables:
        with writing(key) as writer:
            writer.put_variables(variables)
            writer.remove_unwritten(*VARIABLE_ROLES)
    return _indexed(key)


def _outdate_older_snapshots(key: str, version: str | None) -> None:
    """So that a token that may not ask /meta still leads to the new design."""
    cache = SnapshotCache(key)
    cached = {node: cache.load(node) for node in cache.current()}
    cache.mark_outdated(
        [node for node, one in cached.items() if one and one.snapshot.source.get("version", version) != version]
    )


def index_snapshots(file: str, name: str, source: str, snapshots: Sequence[Snapshot]) -> None:
    with _explaining(name), writing(file) as writer:
        writer.describe(name, source, rename=False)
        for snapshot in snapshots:
            document = msgspec.Raw(msgspec.json.encode(snapshot.node))
            writer.put_tree(Tree(document, snapshot.components, snapshot.component_sets, snapshot.styles))
            writer.put_variables(snapshot.variables)


def forget_file(wanted: str) -> IndexedFile:
    """Removes a file from the index, and its snapshots from the cache."""
    with open_index() as database:
        file = one_file(database, wanted)
    forgotten = _indexed(file)
    with writing(file) as writer:
        writer.remove_file()
    SnapshotCache(file).clear()
    return forgotten


def _index_reply(data: bytes, label: str, file: str | None, fallback_name: str, source: str) -> IndexedFile:
    with _explaining(label):
        data = as_utf8(data)
        reply = msgspec.json.decode(data, type=_Reply)
        name = (reply.name if not reply.type else "") or fallback_name
        file = file or _saved_id(name)
        with writing(file) as writer:
            writer.describe(name, source, rename=bool(reply.document))
            _put_reply(writer, reply, data, label)
    return _indexed(file)


def _put_reply(writer: Writer, reply: _Reply, data: bytes, label: str) -> None:
    trees = [tree for tree in reply.nodes.values() if tree]
    if reply.type:
        writer.put_tree(Tree(msgspec.Raw(data)))
    elif reply.document:
        styles = msgspec.convert(reply.styles, dict[str, RestObject])
        writer.put_tree(Tree(reply.document, reply.components, reply.component_sets, styles))
    elif trees:
        for tree in trees:
            writer.put_tree(tree)
    elif reply.meta and reply.meta.variables is not None:
        writer.put_variables(msgspec.to_builtins(reply.meta))
        writer.remove_unwritten(*VARIABLE_ROLES)
    elif reply.meta and reply.meta.styles is not None:
        writer.put_definitions("styles", {str(style.get("node_id")): _style(style) for style in reply.meta.styles})
    elif reply.err or reply.message:
        raise FixuiError(f"{label} holds an error from Figma, not a design: {reply.err or reply.message}")
    else:
        raise FixuiError(
            f"{label} has nothing to index. Expected Figma's reply for a file, nodes, styles or variables."
        )


def _style(published: RestObject) -> RestObject:
    return {key: published.get(key) for key in ("key", "name", "description")} | {
        "styleType": published.get("style_type")
    }


@contextmanager
def _explaining(label: str) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise FixuiError(f"{label} is not in the shape of Figma's replies: {error}.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise FixuiError(f"{label} is not valid JSON: {error}.") from error
    except RecursionError as error:
        raise FixuiError(f"{label} is nested too deeply; the limit is {MAX_DEPTH} levels of layers.") from error


def _saved_id(name: str) -> str:
    """A reply doesn't hold its file's key. Going by the name lets a newer reply replace an older one."""
    return "saved-" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]


def all_files() -> list[IndexedFile]:
    with open_index() as database:
        return indexed_files(database)


def _indexed(file: str) -> IndexedFile:
    return next(one for one in all_files() if one.id == file)
