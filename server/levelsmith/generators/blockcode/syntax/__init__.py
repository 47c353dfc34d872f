"""Reads BlockCode in words into a `Program`."""
