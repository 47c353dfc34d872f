"""What formats are built from: their interface, and the document of any tile game."""
