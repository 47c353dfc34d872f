"""Reads a map code into the same `Program` as BlockCode in words."""
