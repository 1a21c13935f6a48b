"""One warm Chromium, and the ways to put a component in front of it."""
