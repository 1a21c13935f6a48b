"""Bugs in the steps that a verdict doesn't depend on. They are reported, and the work goes on without that step."""

import traceback
from pathlib import Path

# What source code of an unforeseen shape raises. Trouble with the browser, the disk or the set-up isn't among them.
BUGS = (ArithmeticError, AssertionError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


def bug_report(step: str, error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{step} met a bug in fixui: {error!r} at {Path(place.filename).name}:{place.lineno}. Please report it."
