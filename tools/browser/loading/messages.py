"""Saying why a component isn't on the page, and what to do about it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from fixui.tools.base.errors import FixuiError, RenderError, UndeterminedError
from fixui.tools.base.folders import path_from
from fixui.tools.browser.mount import Mount

if TYPE_CHECKING:
    from fixui.tools.browser.view.view import View

WANTS_PROVIDER = re.compile(r"provider|context|must be used|inject|router>|pinia|no \w+ set", re.I)
WANTS_PROPS = re.compile(r"\bundefined\b|\bnull\b|not a function|not iterable")
LIBRARY_FRAME = re.compile(r"\s+at .*(node_modules|@fixui|<anonymous>|sb-preview|/vite-inject).*")
STACK_LINES = 8
UNSETTLED = {
    "mount": "it never finishes loading",
    "navigation": "it keeps loading other pages",
    "fonts": "a font never arrives",
    "images": "an image never arrives",
    "files": "it keeps loading files",
    "quiet": "a script keeps changing it. Stop its timers and animations, or mount it with fixed data",
}


def name_of(mount: Mount) -> str:
    if mount.story:
        return f"The story {mount.story}"
    return mount.url or str(mount.example or mount.target)


def failure(view: "View", status: dict[str, Any]) -> Exception:
    name = name_of(view.mount)
    if "invalid" in status:
        return FixuiError(f"{status['invalid']} is not a valid selector.")
    if "leftFor" in status:
        where = view.in_users_words(status["leftFor"]) if view.is_own(status["leftFor"]) else status["leftFor"]
        return UndeterminedError(f"{name} navigates away, to {where}. Render that page, or stop the redirect.")
    lines = [line for line in status["error"].splitlines() if not LIBRARY_FRAME.fullmatch(line)]
    error = view.in_users_words("\n".join(lines[:STACK_LINES]))
    return RenderError(f"{name} throws: {error}{_cure(view.mount, lines[0] if lines else '')}")


def _cure(mount: Mount, error: str) -> str:
    if (
        mount.story
        or mount.url
        or mount.example
        or not mount.target
        or mount.target.suffix.lower() in (".html", ".htm")
    ):
        return ""
    if WANTS_PROVIDER.search(error):
        return f"\nIt seems to need a provider. {example_lines(mount)}"
    if WANTS_PROPS.search(error):
        return "\nIt may need props. " + props_lines(mount, {"NAME": '"value"'})
    return ""


def providers_in(mount: Mount, files: Iterable[Path]) -> str:
    return f"the providers in {' and '.join(path_from(mount.root.resolve(), file) for file in files)}"


def in_both_ways(providers: str, provided: Exception, bare: Exception) -> Exception:
    """The error of a component that renders neither inside the app's providers nor without them."""
    if str(provided).splitlines()[:1] == str(bare).splitlines()[:1]:
        return bare
    return type(provided)(f"Inside {providers}, {provided}\n\nWithout them, {bare}")


def props_lines(mount: Mount, samples: dict[str, str]) -> str:
    props = ", ".join(f"{name} = {value}" for name, value in samples.items())
    return (
        f"Add them to its entry in fixui.toml:\n\n{_entry(mount)}props = {{ {props} }}\n\n"
        f'For children, functions or providers, name a file that renders it: example = "{_example_file(mount)}"'
    )


def example_lines(mount: Mount) -> str:
    return (
        f"Write {_example_file(mount)}, whose default export renders it inside its providers, "
        f'and name that in fixui.toml:\n\n{_entry(mount)}example = "{_example_file(mount)}"'
    )


def _entry(mount: Mount) -> str:
    assert mount.target
    target = mount.target.as_posix() + (f"#{mount.export}" if mount.export else "")
    return f'[[component]]\nname = "{_component(mount)}"\nnode = "..."\ntarget = "{target}"\n'


def _component(mount: Mount) -> str:
    assert mount.target
    return mount.export if mount.export and mount.export != "default" else mount.target.stem


def _example_file(mount: Mount) -> str:
    target = mount.target or Path()
    return target.with_name(f"{_component(mount)}.example{target.suffix}").as_posix()


def was_redirected(view: "View") -> bool:
    asked, shown = (urlsplit(url).path.rstrip("/") for url in (view.address.url, view.page.url))
    return bool(view.mount.url) and asked != shown


def absent(view: "View") -> RenderError:
    mount = view.mount
    if was_redirected(view):
        return RenderError(
            f"{mount.url} leads to {urlsplit(view.page.url).path}, where the component is not. If it needs a login, "
            "save one with `playwright open --save-storage=FILE URL`, and name it as login_state in fixui.toml."
        )
    if mount.selector:
        return RenderError(
            f"{name_of(mount)}: nothing on the page matches the selector {mount.selector}. "
            "If it shows only once data has arrived, set `wait_for` in fixui.toml to the same selector."
        )
    return RenderError(f"{name_of(mount)} renders nothing.{_cure(mount, 'undefined')}")


def unsettled(view: "View", waiting: str) -> UndeterminedError:
    reason = UNSETTLED.get(waiting) or f"nothing visible matches wait_for, {view.mount.wait_for}"
    late = list(view.traffic.loading) if waiting in ("fonts", "images", "files", "mount") else []
    detail = f" ({view.in_users_words(late[0])})" if late else ""
    return UndeterminedError(f"{name_of(view.mount)} never settles: {reason}{detail}.")
