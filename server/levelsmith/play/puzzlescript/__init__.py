"""The PuzzleScript language: its text, what its rules mean, and how a level of it is played and proved."""
