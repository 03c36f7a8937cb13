"""The author's desk: the language server and the live preview."""
