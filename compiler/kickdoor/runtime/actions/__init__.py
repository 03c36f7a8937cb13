"""The things that happen in a game, one way for each."""
