"""Godot scenes, read in steps: a file as sections, the sections as a tree of nodes, and that as layers."""
