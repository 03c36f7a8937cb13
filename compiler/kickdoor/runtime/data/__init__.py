"""Plain data: the cards, the state, and what is asked of players."""
