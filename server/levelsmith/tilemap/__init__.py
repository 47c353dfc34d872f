"""What every game on a grid has: tiles, a board, and the text that spells it."""
