"""The local daemon that the Figma plugin connects to, and its client."""
