"""One module for each style language. `written.py` has their interface."""
