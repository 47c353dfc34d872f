"""What a game asks of levels that are stitched from rooms, and their document."""
