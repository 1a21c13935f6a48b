"""The servers that put a mount at an address."""
