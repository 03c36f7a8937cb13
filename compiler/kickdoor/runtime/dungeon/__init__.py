"""The dungeon: a game on a map of rooms."""
