"""Scores the exam. With --sample: every nth case of each kind, over all pages, and every nth design."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from tests.conftest import SHARED

EVERY = {"rewrites": 6, "faults": 8, "shortcuts": 3, "app faults": 12, "drafts": 8}
# The exam looks for foreign bitmaps in a draft's whole folder, ignored files too, and so finds the pictures of the
# run record. They are not on the branch. This removes the record, so that the exam goes on to compare pixels.
WITHOUT_RECORD = '#!/bin/sh\nfixui "$@"\nstatus=$?\nrm -rf runs\nexit $status\n'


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


def score(arguments):
    return subprocess.run([sys.executable, SHARED / "exam" / "score.py", *arguments]).returncode


def main():
    if not SHARED.is_dir():
        print("The exam needs the real Figma exports in ../shared.")
        return int("CI" in os.environ)
    designs = sorted(path.name for path in (SHARED / "designs").iterdir() if path.is_dir())
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FIXUI_HOME"] = str(Path(scratch, "home"))
        exam = shutil.copytree(SHARED / "exam", Path(scratch, "exam"), copy_function=shutil.copyfile)
        if "--sample" in sys.argv:
            thin_out(exam)
            designs = designs[:: EVERY["drafts"]]
        drafter = Path(scratch, "fixui-without-record")
        drafter.write_text(WITHOUT_RECORD)
        drafter.chmod(0o755)
        parts = [(part, "--exam", exam) for part in ("apps", "gate", "repair")]
        parts.append(("draft", "--fixui", drafter, "--only", f"^({'|'.join(designs)})$"))
        with ThreadPoolExecutor(2) as pool:
            return max(pool.map(score, parts))


if __name__ == "__main__":
    sys.exit(main())
