"""Levels in JSON of a game's own design."""
