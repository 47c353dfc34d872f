"""Spelunky 2 level files (`.lvl`)."""
