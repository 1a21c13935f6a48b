"""The fixer that needs no model: it traces each wrong value to its source, and tries edits in the live page."""

from fixui.loop.fixers.measured.fixer import MeasuredFixer

__all__ = ["MeasuredFixer"]
