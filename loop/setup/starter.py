"""The first fixui.toml."""

import tomlkit

from fixui.loop.config import CONFIG_FORMAT
from fixui.tools.project.survey import Survey


def starter_config(found: Survey, figma_file: str | None) -> str:
    """Short, since the stack is detected anew on every run. What is unknown stands as a comment to fill in."""
    lines = [
        f"format = {CONFIG_FORMAT}",
        "",
        "# The Figma file that bare ids such as 12:34 belong to: a key or a link.",
        _setting("file", figma_file, "https://www.figma.com/design/KEY/Name"),
    ]
    if found.manager:
        lines += ["", "# An attempt passes only if this succeeds too."]
        lines += [_setting("check", found.check, f"{found.manager} run test")]
        lines += ["", "# For components with a url. By default it is the dev script of package.json."]
        lines += [_setting("dev_command", None, found.dev_command or f"{found.manager} run dev")]
    target = "src/components/PricingCard.tsx" if found.manager else "pricing-card.html"
    example = {"name": "pricing-card", "node": "12:34", "target": target}
    lines += ["", "# [[component]]", *(_setting(key, None, value) for key, value in example.items())]
    return "\n".join(lines) + "\n"


def _setting(key: str, value: str | None, example: str) -> str:
    line = tomlkit.dumps({key: value or example}).strip()
    return line if value else f"# {line}"
