"""Writes the files that the rules' documentation shows."""

_ROWS = ("#####", "#R**#", "#####")


def example(header: str = "x=5 | y=3 | MAPSTART", *rows: str) -> str:
    """Returns a file. Bars part the lines of the header."""
    return "\n".join([*header.split(" | "), *(rows or _ROWS)])
