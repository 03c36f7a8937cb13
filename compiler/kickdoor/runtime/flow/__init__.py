"""The order in which things happen: moves, combats and turns."""
