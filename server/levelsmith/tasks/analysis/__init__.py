"""What a generator makes over many seeds. Start at `analyzer.py`."""
