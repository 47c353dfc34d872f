"""The rules of a game, the searches over them, and the judge."""
