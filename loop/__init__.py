"""What decides: the orchestrator, the fixers, run records and the front doors."""
