"""Sokoban collections are a ready-made table for `formats/game`, with a reader and a few rules."""
