"""Quick searches over `TileRules`. Each says what it accepts, and is tested against the plain search."""
