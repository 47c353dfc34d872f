"""A room, and how its rows measure up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from levelsmith.formats.spelunky2.syntax.lines import LvlLine
from levelsmith.formats.spelunky2.vocabulary import Flag, Size, size_of
from levelsmith.limits import MAX_CELLS
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.textgrid import CharacterGrid

_GAP = re.compile(r"[ \t]+")


def layers_of(row: LvlLine) -> list[str]:
    return _GAP.split(row.text) if " " in row.text or "\t" in row.text else [row.text]


@dataclass(eq=False)
class Room:
    source: Source
    section: str
    flag_lines: list[LvlLine]
    rows: list[LvlLine]
    number: int = 0
    """The room's number, from 1, among those of its section in its file."""
    heights: Sequence[int] = ()
    """The number of rows in each part, if stray lines split the room."""

    @property
    def title(self) -> str:
        return f"{self.section} {self.number}"

    @property
    def span(self) -> Span:
        return min(line.span for line in (*self.flag_lines[:1], self.rows[0])).to(self.rows[-1].span)

    @property
    def rows_span(self) -> Span:
        return self.rows[0].span.to(self.rows[-1].span)

    @cached_property
    def text(self) -> CharacterGrid:
        """The rows as they are written, with the back layer to the right of the front layer."""
        return CharacterGrid(self.source, [row.text for row in self.rows], [row.start for row in self.rows])

    @cached_property
    def flags(self) -> frozenset[str]:
        return frozenset(line.name for line in self.flag_lines)

    @property
    def is_too_large(self) -> bool:
        extent = self.rows[-1].end - self.rows[0].start
        return extent > MAX_CELLS and sum(len(row.text) for row in self.rows) > MAX_CELLS

    @cached_property
    def front(self) -> Sequence[str]:
        return [layers[0] for layers in map(layers_of, self.rows)]

    @cached_property
    def width(self) -> int:
        """The width of the room's section if any row has that width, and otherwise that of most rows."""
        widths, wanted = Counter(map(len, self.front)), size_of(self.section)
        return wanted[0] if wanted and wanted[0] in widths else widths.most_common(1)[0][0]

    @property
    def size(self) -> Size:
        return self.width, len(self.rows)

    @cached_property
    def has_back(self) -> bool:
        """A room has a back layer if its flag says so, unless every row says otherwise."""
        doubled = (front != row.text for front, row in zip(self.front, self.rows, strict=True))
        return any(doubled) if Flag.DUAL in self.flags else all(doubled)

    @cached_property
    def odd_rows(self) -> Sequence[LvlLine]:
        """The rows whose shape is not the room's, and a line that stands alone where a room has more."""
        if len(self.rows) == 1 and size_of(self.section):
            return self.rows
        layer = rf"[^ \t]{{{self.width}}}"
        shape = re.compile(f"{layer} {layer}" if self.has_back else layer)
        return [row for row in self.rows if not shape.fullmatch(row.text)]

    @cached_property
    def fits(self) -> bool:
        return not self.is_too_large and not self.odd_rows and size_of(self.section) in (None, self.size)


def join_split(blocks: Sequence[Room]) -> list[Room]:
    """Makes one room of neighbouring blocks of the right width that add up to the right height."""
    rooms, at = [], 0
    while at < len(blocks):
        room, wanted = blocks[at], size_of(blocks[at].section)
        parts = _parts(blocks[at : at + wanted[1]], wanted) if wanted else [room]
        if parts[1:]:
            flags = [line for each in parts for line in each.flag_lines]
            rows = [row for each in parts for row in each.rows]
            room = Room(room.source, room.section, flags, rows, heights=[len(each.rows) for each in parts])
        rooms.append(room)
        at += len(parts)
    return rooms


def _parts(blocks: Sequence[Room], wanted: Size) -> Sequence[Room]:
    height = 0
    for number, block in enumerate(blocks, start=1):
        height += len(block.rows)
        if height > wanted[1] or block.width != wanted[0] or (number > 1 and Flag.IGNORE in block.flags):
            break
        if height == wanted[1]:
            return blocks[:number]
    return blocks[:1]
