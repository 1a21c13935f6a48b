"""The smallest change to a written value that gives a longhand the wanted one, in any style language."""
