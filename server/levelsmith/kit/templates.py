"""What the formats of room templates share when they add one."""

from collections.abc import Collection, Sequence

from levelsmith.text.edits import Edit
from levelsmith.text.source import Source


def insertion(source: Source, offset: int, lines: Sequence[str]) -> Edit:
    """Returns the edit that adds lines under the one that holds an offset."""
    end = source.line_at(offset).end
    if end <= source.start:
        return Edit(source.span(end, end), source.newline.join(lines))
    return Edit(source.span(end, end), "".join(source.newline + line for line in lines))


def unlike(others: Collection[Sequence[str]], rows: Sequence[str], empty: str, wall: str) -> Sequence[str]:
    """Returns a room with as much of a ceiling as tells it from the others. A copy would be reported."""
    taken = {tuple(each) for each in others}
    top, *rest = rows
    for length in range(len(top) // 2 if rest else 0):
        changed = (top[:length].replace(empty, wall) + top[length:], *rest)
        if changed not in taken:
            return changed
    return rows
