"""The Figma plugin, shipped as package data."""
