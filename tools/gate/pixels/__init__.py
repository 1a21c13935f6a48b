"""Comparing pictures, for all that values can't tell."""
