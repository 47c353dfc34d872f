"""Pathery: its tiles, map codes and score."""
