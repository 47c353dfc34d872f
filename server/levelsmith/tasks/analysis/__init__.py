"""This package finds out what a generator makes over many seeds. Start at `analyzer.py`."""
