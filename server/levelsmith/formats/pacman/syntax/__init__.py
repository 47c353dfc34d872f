"""Reads the header and the rows of a map file."""
