"""For each kind of finding, the changes to rendered styles that might cure it. The search finds out which does."""
