"""Rules: a reference for pages that have no design."""

from fixui.tools.rules.reference import RulesReference, load_rules, no_overflow, references_of

__all__ = ["RulesReference", "load_rules", "no_overflow", "references_of"]
