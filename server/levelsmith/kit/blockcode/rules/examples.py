"""The programs that the rules' documentation shows."""


def example(commands: str, rows: str = "s1 .  f1/1  1  1") -> str:
    """Returns a program for Pathery. A slash parts the rows of its map."""
    return "\n".join(["Map", *(f"  {row}" for row in rows.split("/")), "EndOfMap", commands])
