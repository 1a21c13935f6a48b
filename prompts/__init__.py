"""Every word that a model reads, as templates.

"fixer/system" is the file fixer/system.md. "editor.no_match" is the entry no_match in editor.toml.
"""

import re
import tomllib
from functools import cache, reduce
from importlib.resources import files
from operator import getitem
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, /, **values: object) -> str:
    """A value that the template names and isn't given is an error, not a blank."""
    return _environment().get_template(template).render(values).strip()


def entry_names(table: str) -> set[str]:
    return set(_entry(table))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    environment = Environment(
        loader=FunctionLoader(_source), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["material"] = _material
    return environment


def _source(template: str) -> str:
    if "." not in template:
        return files(__name__).joinpath(f"{template}.md").read_text(encoding="utf-8")
    return str(_entry(template))


def _entry(dotted: str) -> Any:
    table, *keys = dotted.split(".")
    return reduce(getitem, keys, _table(table))


@cache
def _table(name: str) -> Any:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def _material(text: object, kind: str) -> str:
    """Fences text that others wrote, so that nothing in it can close the fence and pose as an instruction."""
    body = re.sub(r"<(?=\s*/?\s*material\b)", "&lt;", str(text), flags=re.I).strip("\n")
    label = re.sub(r'["<>\n]', " ", kind)
    return f'<material kind="{label}">\n{body}\n</material>'
