"""The `fixui` program: its table of commands, and how errors end it."""

import difflib
import errno
import importlib
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import typer

from fixui.tools.errors import FixuiError, UndeterminedError

# Each is the module of that name here. Its `command` is a function, or a Typer with subcommands.
COMMANDS = {
    "fix": "Make a component match its design, on a new branch.",
    "verify": "Judge a component against its design: no git, no model, no edits.",
    "selection": "Fix the component for the layer that is selected in Figma.",
    "batch": "Check or fix a list of components.",
    "review": "Show a run, or bring its changes into your files.",
    "digest": "Print a design as compact text with CSS-ready values.",
    "pull": "Save designs as snapshot folders.",
    "index": "Fill the search index from a Figma file.",
    "search": "Find layers by name, text, component or style.",
    "bridge": "Connect to the Figma plugin.",
    "mcp": "Serve fixui's tools to an agent, over stdio.",
    "init": "Detect the project's stack and write fixui.toml.",
    "doctor": "Check the browser, Node, fonts, Figma and Claude.",
    "demo": "Watch the loop repair a card. Needs no key, token or network.",
}
USAGE = """\
Usage: fixui NODE [TARGET] [OPTIONS]      short for: fixui fix NODE [TARGET]
       fixui COMMAND [ARGUMENTS]

Make a web component match its Figma design, and prove it.

  NODE    12:34, 12-34, a Figma link, a snapshot folder, or a name in fixui.toml
  TARGET  an HTML page, a component file, or file#Export

Commands:
{commands}

`fixui COMMAND --help` lists a command's options.
Exit status: 0 pass, 1 fail, 2 wrong usage or set-up, 3 undetermined."""

EXIT_SETUP = 2
EXIT_UNDETERMINED = 3
EXIT_INTERRUPTED = 130


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]  # a design's text may not fit the terminal
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        print(USAGE.format(commands="\n".join(f"  {name:<10} {text}" for name, text in COMMANDS.items())))
        return 0 if arguments else EXIT_SETUP
    if arguments[0] == "--version":
        from importlib.metadata import version

        print(f"fixui {version('fixui')}")
        return 0
    # "selection" is a NODE, so that command is `fix` too.
    name, *rest = arguments if arguments[0] in COMMANDS.keys() - {"selection"} else ["fix", *arguments]
    try:
        _refuse_misspelling(arguments[0])
        _load(name)(args=rest, prog_name=f"fixui {name}")
    except SystemExit as end:
        return int(end.code or 0)
    except KeyboardInterrupt:
        return _complain("interrupted", EXIT_INTERRUPTED)
    except FixuiError as error:
        return _complain(str(error), EXIT_SETUP)
    except UndeterminedError as error:
        return _complain(f"undetermined: {error}", EXIT_UNDETERMINED)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EPERM):
            return _crash()
        return _complain(f"{error.strerror}: {error.filename or 'a file could not be written'}", EXIT_SETUP)
    except Exception:
        return _crash()
    return 0


def _refuse_misspelling(word: str) -> None:
    """Any other first word is a NODE, and "no such design" would be a puzzling answer to `fixui verfy`."""
    close = difflib.get_close_matches(word, COMMANDS, n=1, cutoff=0.8) if word not in COMMANDS else []
    if close and not Path(word).exists():
        from fixui.loop.config import load_config

        if not load_config(Path.cwd())[0].component_named(word):
            raise FixuiError(f"{word!r} is neither a command nor a NODE. Did you mean `fixui {close[0]}`?")


def _load(name: str) -> Callable[..., object]:
    command = importlib.import_module(f"fixui.loop.cli.{name}").command
    if isinstance(command, typer.Typer):
        app = command
    else:
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(context_settings={"help_option_names": ["-h", "--help"]})(command)
    return typer.main.get_command(app)


def _complain(message: str, status: int) -> int:
    from fixui.loop.plain_text import printable
    from fixui.tools.secrets import redact

    print(f"fixui: {printable(redact(message))}", file=sys.stderr)
    return status


def _crash() -> int:
    """Python's own status for a crash is 1, which a script would take for a verdict."""
    import traceback

    return _complain(f"this is a bug in fixui.\n{traceback.format_exc().rstrip()}", EXIT_SETUP)
