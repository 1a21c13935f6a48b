"""From a rendered style to its place in a file, edits there, and drafts."""
