"""Many maps as one game: what leads where, one board for them all, and its picture."""
