"""This package reads BlockCode in words into a `Program`."""
