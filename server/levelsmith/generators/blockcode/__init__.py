"""BlockCode: a small language that turns a base map into a random one, over the tiles of any game."""
