"""A grid whose tiles the user gives in `levelsmith.toml`. The game itself is in `kit/game`."""
