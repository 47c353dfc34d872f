"""Reads WeaverMap's worlds: a spreadsheet is the level editor, with a tab a level and a cell a tile."""
