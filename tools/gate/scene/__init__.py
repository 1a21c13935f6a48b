"""A design and a page, each reduced to the same few things that can be seen: texts, plates, lines and drawings."""
