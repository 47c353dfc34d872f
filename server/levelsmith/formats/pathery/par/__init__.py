"""Searches for the walls that make the route of a map longest."""
