"""AGAST walk paths: the floor of an adventure game's room, as points and triangles."""
