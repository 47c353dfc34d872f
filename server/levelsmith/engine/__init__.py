"""Tiles, grids, levels and dice: what formats share to make a level."""
