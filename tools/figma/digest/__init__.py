"""A design as compact text, for people and for models."""

from fixui.tools.figma.digest.outline import DEFAULT_BUDGET, MIN_BUDGET, count_tokens, digest

__all__ = ["DEFAULT_BUDGET", "MIN_BUDGET", "count_tokens", "digest"]
