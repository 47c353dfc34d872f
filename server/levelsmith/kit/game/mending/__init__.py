"""The search for the fewest changes of cells after which the judge finds no fault."""
