"""Platformers in real time: their numbers, their frames, and the search for keys that win."""
