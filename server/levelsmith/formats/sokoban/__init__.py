"""Sokoban collections are a ready-made table for `kit/game`, with a reader and a few rules."""
