"""Makes terrain like that of example levels, with WaveFunctionCollapse."""
