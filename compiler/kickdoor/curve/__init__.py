"""What the cards of a deck usually give, and which lie far off it. It needs no game."""
