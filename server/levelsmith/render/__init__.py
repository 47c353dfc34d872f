"""Draws a scene. Knows no format."""
