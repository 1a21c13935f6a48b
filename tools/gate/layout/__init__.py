"""Comparing layouts by their causes.

Everything here is a shift: how far an edge lies from its place in the design. Auto layout says which shifts must be
equal, such as those at the two ends of a gap. A text that is a little narrower, or a padding that is wrong, moves
all that follows it, but makes just one such pair differ.
"""
