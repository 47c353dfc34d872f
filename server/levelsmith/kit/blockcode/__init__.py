"""These are BlockCode's rules and editor for any game, and in `own/` its use with the user's own tiles."""
