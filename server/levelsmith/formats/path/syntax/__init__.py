"""The syntax of a path. Spans in this package count from the start of their statement."""
