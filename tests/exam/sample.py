"""Scores an even sample of the exam: every nth case of each kind, over all pages, and every nth design."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

from tests.conftest import SHARED

EVERY = {"rewrites": 6, "faults": 8, "shortcuts": 3, "app faults": 12, "drafts": 8}


def thin_out(exam):
    turns = {kind: count() for kind in EVERY}

    def sampled(kind, cases):
        return [case for case in cases if next(turns[kind]) % EVERY[kind] == 0]

    for path in sorted(exam.glob("*/*/cases.json")):
        cases = json.loads(path.read_bytes())
        if "components" in cases:
            thinned = [each | {"faults": sampled("app faults", each["faults"])} for each in cases["components"]]
            cases["components"] = [each for each in thinned if each["faults"]]
        else:
            cases |= {kind: sampled(kind, cases[kind]) for kind in ("rewrites", "faults", "shortcuts")}
        path.write_text(json.dumps(cases))


def score(*arguments):
    return subprocess.run([sys.executable, SHARED / "exam" / "score.py", *arguments]).returncode


def main():
    if not SHARED.is_dir():
        print("The exam needs the real Figma exports in ../shared.")
        return int("CI" in os.environ)
    designs = sorted(path.name for path in (SHARED / "designs").iterdir() if path.is_dir())
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FIXUI_HOME"] = str(Path(scratch, "home"))
        exam = shutil.copytree(SHARED / "exam", Path(scratch, "exam"), copy_function=shutil.copyfile)
        thin_out(exam)
        statuses = [score(part, "--exam", exam) for part in ("gate", "repair", "apps")]
        statuses.append(score("draft", "--only", f"^({'|'.join(designs[:: EVERY['drafts']])})$"))
    return max(statuses)


if __name__ == "__main__":
    sys.exit(main())
