"""Setting a project up, and finding out what stands in the way."""
