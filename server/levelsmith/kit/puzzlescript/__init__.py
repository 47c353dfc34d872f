"""Lets a table of tiles be played by the rules of a PuzzleScript game."""
