"""Decides what a card's text says, and in what order, before any language words it."""
