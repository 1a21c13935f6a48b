"""The searchable index of Figma files, in SQLite."""
