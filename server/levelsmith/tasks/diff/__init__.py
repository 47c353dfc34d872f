"""What a change did to the game, for `diff`."""
