"""The turn structure of the board game: a map, and what happens on it."""
