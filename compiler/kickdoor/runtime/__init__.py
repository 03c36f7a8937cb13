"""The game. It has no words, does no input or output, and knows no card and no edition."""
