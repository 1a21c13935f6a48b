"""Make a web component match its Figma design, and prove it."""
