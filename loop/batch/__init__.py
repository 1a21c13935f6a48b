"""Many components at once: reading a list, checking it, and repairing it on one branch."""
