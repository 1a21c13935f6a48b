"""After a run: its summary and report, and making its branch ready to merge."""
