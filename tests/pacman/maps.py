"""Map files for tests."""

from hypothesis import strategies as st

import levelsmith


def drawn(*rows, header=(), size=None):
    """A whole file, with `x` and `y` measured."""
    x, y = size or (max(map(len, rows)), len(rows))
    return "\n".join([f"x={x}", f"y={y}", *header, "MAPSTART", *rows, ""])


def boxed(*rows, header=()):
    """The rows with a wall round them."""
    edge = "#" * (len(rows[0]) + 2)
    return drawn(edge, *(f"#{row}#" for row in rows), edge, header=header)


def winding(side):
    """One corridor through every other row."""
    inner = side - 2
    turns = ["#" * (inner - 1) + "*", "*" + "#" * (inner - 1)]
    rows = [turns[y // 2 % 2] if y % 2 else "*" * inner for y in range(inner)]
    return boxed("R" + rows[0][1:], *rows[1:])


def parsed(text):
    return levelsmith.parse(text, "pacman")


def found(text):
    """The findings, but for those that come of the text being in no folder."""
    return [finding for finding in parsed(text).check() if finding.rule != "unknown-map"]


def broken_rules(text):
    return [finding.rule for finding in found(text)]


def mazes(tiles="###***  RFg-0"):
    """Rows of any length, so that the maze may be open, ragged or in pieces."""
    return st.lists(st.text(tiles, max_size=7), min_size=1, max_size=6).filter(
        lambda rows: "".join(rows).strip()
    )


_PIECES = [
    *[
        "x=7",
        "y = 6",
        "X=9",
        "dot_Score=1",
        "fruit_score\t=2",
        "mapchange=a",
        "mapchange=",
        "speed=3",
        "x",
        "=",
    ],
    *["MAPSTART", "mapstart", "MAPSTRAT", "#####", "#R*0#", " #1g#", "// note", "my own map", "x: 5", ","],
    *[" ", "\t", "\xa0", "\u200b", "\ufeff", "\f", "\u2028", "\U0001f600", "\u0663", "9" * 12, "\u017f"],
    *["\n"] * 14,
    *["\r\n", "\r"] * 2,
]
jumbles = st.lists(st.sampled_from(_PIECES), max_size=30).map("".join)
"""Half-typed files."""
