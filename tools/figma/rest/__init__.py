"""Figma's REST API as a source of designs."""
