"""Answers about a game. Nothing here moves a card or asks a player."""
