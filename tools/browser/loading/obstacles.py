"""What makes a loaded page unfit to judge: its findings would be blamed on code that is right."""

import re
from pathlib import Path

from fixui.tools.base.conflicts import has_conflict_markers
from fixui.tools.base.text import some_of
from fixui.tools.browser.view.view import View
from fixui.tools.project.layout import project_files, workspace_root

# The check of fonts knows whether the page needed these.
_FONT_SHEET = re.compile(r"(?<![a-z])(web)?fonts?(?![a-z]*-?awesome)|typekit\.net|rsms\.me/inter", re.I)
_GLOBAL_RULE = re.compile(r"(?::root|\bhtml|\bbody)[\s,:\w]*\{([^{}]*)")
_DEFINITION = re.compile(r"(--[\w-]+)\s*:")
_FEWEST_UNSET = 2
_STYLING_SCRIPT = re.compile(r"tailwind|unocss|twind|\bless(\.min)?\.js|/less\b", re.I)


async def obstacle_in(view: View, *, passes: bool) -> str | None:
    """Why no verdict can be given, with the cure."""
    if conflicted := sorted(_shown(view, file) for file in view.loaded_files if has_conflict_markers(file)):
        return f"There are conflict markers in {some_of(conflicted)}. Finish the merge or rebase first."
    # What the project's own server doesn't have, no visitor gets either: a page that is right without it is right.
    missing = [url for url, kind in view.traffic.failed.items() if _holds_styles(view, url, kind)]
    if missing and not (passes and all(map(view.is_own, missing))):
        names = some_of(sorted(map(view.in_users_words, missing)))
        return (
            f"The styles in {names} could not be loaded, so the page may not look as it should. "
            "Build them, make them reachable, or remove the link."
        )
    return None if passes else await replaced_root(view) or await _unlinked_tokens(view)


async def replaced_root(view: View) -> str | None:
    if await view.evaluate("__fixui.root.isConnected"):
        return None
    return (
        "The page replaced the component while it was being judged, as when its data arrives late. "
        "Set `wait_for` in fixui.toml to a selector that shows once it has."
    )


async def _unlinked_tokens(view: View) -> str | None:
    """The page lacks the sheet that defines its variables. A single unset one is more likely a mistake in the code."""
    unset = set(await view.call("unsetVariables"))
    if len(unset) < _FEWEST_UNSET:
        return None
    files = (Path(entry) for entry in project_files(workspace_root(view.mount.root)))
    for sheet in (file for file in files if file.suffix.lower() in (".css", ".scss") and file.is_file()):
        rules = _GLOBAL_RULE.findall(sheet.read_text(encoding="utf-8-sig", errors="replace"))
        defined = sorted(unset.intersection(_DEFINITION.findall("".join(rules))))
        if len(defined) >= _FEWEST_UNSET and sheet not in view.loaded_files:
            return (
                f"The styles use {some_of(defined)}, which {_shown(view, sheet)} defines, but the page doesn't load "
                "that. Link or import it, or add it with --css or as `css` in fixui.toml."
            )
    return None


def _holds_styles(view: View, url: str, kind: str) -> bool:
    address = view.in_users_words(url)
    if kind == "Script":
        return not view.is_own(url) and _STYLING_SCRIPT.search(address) is not None
    return kind == "Stylesheet" and not _FONT_SHEET.search(address)


def _shown(view: View, file: Path) -> str:
    return (file.relative_to(view.mount.root) if file.is_relative_to(view.mount.root) else file).as_posix()
