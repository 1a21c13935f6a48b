"""What the loop uses. Nothing here imports from the loop."""
