"""This package holds what a game asks of levels that are stitched from rooms, and how it judges them."""
