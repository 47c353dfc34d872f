"""The generator that lays room templates side by side."""
