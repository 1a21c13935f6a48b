"""Tailwind 3 and 4 as a vocabulary: a project's theme, its classes, and the class for a value."""
