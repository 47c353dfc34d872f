"""Reads the text of a game. It never fails: a mistake becomes a finding."""
