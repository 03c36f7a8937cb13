"""Reads printed text into the card language, and compares it with a card's effects."""
