"""Shortest routes at any angle."""
