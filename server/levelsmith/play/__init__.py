"""The rule of movement, the searches over it, and their quick floods."""
