"""Works out what can go wrong in a program, and how often, without running it."""
