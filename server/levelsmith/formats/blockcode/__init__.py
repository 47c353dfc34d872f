"""BlockCode with a `Format` line: the tiles and the judging are those of the user's own format."""
