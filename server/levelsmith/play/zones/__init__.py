"""The search of a world, or of switches, over a summary of each map: what leads where."""
