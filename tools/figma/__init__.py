"""Reading designs: sources, the layer model, the digest and the index."""
