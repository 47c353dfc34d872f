"""Text with colors, before it is known what will show it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Run(NamedTuple):
    text: str
    color: str | None = None
    """`#rrggbb`, or the name of one of the terminal's own colors."""
    background: str | None = None
    bold: bool = False


StyledLine = Sequence[Run]


def plain(lines: Iterable[StyledLine]) -> str:
    return "".join("".join(run.text for run in line).rstrip() + "\n" for line in lines)
