"""What a project's size costs, as ratios of CPU time in one run. Needs ../shared, and Linux.

python benchmarks/size.py [--rounds N] [files] [css] [nodes]
"""

import ctypes
import os
import resource
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from speed import DESIGN, FIXUI, commit, fix, main, medians, show, wrong_card

PR_SET_CHILD_SUBREAPER = 36
UNUSED_RULE = ".u-{0} .v-{0}:hover, .w-{0} > a {{\n  margin: {1}px;\n  color: var(--text);\n  padding: 1px 2px;\n}}\n"


def cpu_of_children() -> float:
    """Python, git, the browser and its driver. Chromium doesn't wait for its renderers, so this process adopts them."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare(name: str, goal: float, rounds: int, work: Callable[[Path], object], large: Path, small: Path) -> None:
    show(name, *medians(rounds, lambda: work(large), lambda: work(small), clock=cpu_of_children), goal)


def failing_verify(page: Path) -> None:
    assert subprocess.run([FIXUI, "verify", DESIGN, "index.html"], cwd=page, capture_output=True).returncode == 1


def add_files(page: Path, count: int) -> None:
    """As in a monorepo: packages of scripts, sheets and data, none of which the page loads."""
    for number in range(count):
        file = page / "packages" / f"p{number // 1000}" / f"d{number // 25}" / f"f{number}"
        file.parent.mkdir(parents=True, exist_ok=True)
        suffix, line = [(".ts", "export const v{} = 1;\n"), (".css", ".c{} {{ top: 0 }}\n"), (".md", "{}\n")][
            number % 3
        ]
        file.with_suffix(suffix).write_text(line.format(number) * 40)


def measure_files(scratch: Path, rounds: int) -> None:
    small, large = wrong_card(scratch / "small"), wrong_card(scratch / "large")
    add_files(small, 5_000)
    add_files(large, 50_000)
    (large / ".gitignore").write_text("build-*/\n")
    for number in range(900):
        (large / f"build-{number % 4}").mkdir(exist_ok=True)
        (large / f"build-{number % 4}" / f"{number}.bin").write_bytes(os.urandom(2**20))
    folders, first = (commit(large), commit(small)), []
    fix(commit(wrong_card(scratch / "warming")))
    for folder in folders:
        started = cpu_of_children()
        fix(folder)
        first.append(cpu_of_children() - started)
    show("first fix: 50,000 files and 900 MB / 5,000", *first, 1.5)
    compare("later fix: 50,000 files and 900 MB / 5,000", 1.5, rounds, fix, large, small)


def measure_css(scratch: Path, rounds: int) -> None:
    small, large = wrong_card(scratch / "small"), wrong_card(scratch / "large")
    with (large / "styles.css").open("a") as sheet:
        sheet.writelines(UNUSED_RULE.format(number, number % 40) for number in range(21_000))
    compare("failing verify: 2 MB of unused CSS / none", 2, rounds, failing_verify, large, small)
    compare("fix: 2 MB of unused CSS / none", 2, rounds, fix, commit(large), commit(small))


def measure_nodes(scratch: Path, rounds: int) -> None:
    small, large = wrong_card(scratch / "small"), wrong_card(scratch / "large")
    rows = "".join(f"<div><b>{number}</b><i>row</i></div>" for number in range(10_000))
    page = large / "index.html"
    page.write_text(page.read_text().replace("</body>", f"<aside>{rows}</aside></body>"))

    def fix_root(folder: Path) -> None:
        fix(folder, "--selector", "#root")

    compare("fix: 50,000 other nodes / none", 2, rounds, fix_root, commit(large), commit(small))


if __name__ == "__main__":
    main(__doc__, {"files": measure_files, "css": measure_css, "nodes": measure_nodes})
