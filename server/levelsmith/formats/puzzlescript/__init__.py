"""PuzzleScript games, with their rules and levels in one file."""
