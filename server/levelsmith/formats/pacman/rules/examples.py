"""Writes the files that the rules' documentation shows."""

_ROWS = ("#####", "#R**#", "#####")


def example(header: str = "x=5 | y=3 | MAPSTART", *rows: str) -> str:
    """The lines of the header are parted by bars."""
    return "\n".join([*header.split(" | "), *(rows or _ROWS)])
