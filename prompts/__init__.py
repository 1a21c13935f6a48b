"""Every word that a model reads, as templates."""
