"""A grid of characters whose legend the user gives in `levelsmith.toml`."""
