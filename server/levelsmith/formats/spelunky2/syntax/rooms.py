"""A room, and how its rows measure up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from levelsmith.formats.spelunky2.sections import Size, size_of
from levelsmith.formats.spelunky2.syntax.lines import Line
from levelsmith.formats.spelunky2.vocabulary import Flag
from levelsmith.limits import MAX_CELLS
from levelsmith.text.source import Span

_GAP = re.compile(r"[ \t]+")


def layers_of(row: Line) -> list[str]:
    return _GAP.split(row.text) if " " in row.text or "\t" in row.text else [row.text]


def flag_name(line: Line) -> str:
    return line.words[0].text if line.words else ""


@dataclass(eq=False)
class Room:
    source: str
    section: str
    flag_lines: list[Line]
    rows: list[Line]
    number: int = 0
    """From 1, among the rooms of its section in its file."""
    cuts: list[Span] = field(default_factory=list)
    """The stray lines between its parts, if it is split."""

    @property
    def title(self) -> str:
        return f"{self.section} {self.number}"

    @property
    def span(self) -> Span:
        start = min(line.start for line in (*self.flag_lines[:1], self.rows[0]))
        return Span(self.source, start, self.rows[-1].end)

    def row_span(self, row: Line) -> Span:
        return Span(self.source, row.start, row.end)

    def cell_span(self, x: int, y: int) -> Span:
        start = self.rows[y].start + x
        return Span(self.source, start, start + 1)

    @cached_property
    def flags(self) -> frozenset[str]:
        return frozenset(map(flag_name, self.flag_lines))

    @property
    def is_too_large(self) -> bool:
        return sum(len(row.text) for row in self.rows) > MAX_CELLS

    @cached_property
    def front(self) -> Sequence[str]:
        return [layers[0] for layers in map(layers_of, self.rows)]

    @cached_property
    def back(self) -> Sequence[str]:
        return [layers[1] if len(layers) > 1 else "" for layers in map(layers_of, self.rows)]

    @cached_property
    def width(self) -> int:
        """Its section's, if any row has that. Otherwise that of most rows."""
        widths, wanted = Counter(map(len, self.front)), size_of(self.section)
        return wanted[0] if wanted and wanted[0] in widths else widths.most_common(1)[0][0]

    @property
    def size(self) -> Size:
        return self.width, len(self.rows)

    @cached_property
    def has_back(self) -> bool:
        """As its flag says, unless every row says otherwise."""
        return any(self.back) if Flag.DUAL in self.flags else all(self.back)

    @cached_property
    def odd_rows(self) -> Sequence[Line]:
        """Those whose shape is not the room's. A line that stands alone where a room has more is one."""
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
    wanted = size_of(blocks[0].section) if blocks else None
    if wanted is None:
        return list(blocks)
    rooms, at = [], 0
    while at < len(blocks):
        parts = _parts(blocks[at : at + wanted[1]], wanted)
        rooms.append(_joined(parts) if len(parts) > 1 else parts[0])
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


def _joined(parts: Sequence[Room]) -> Room:
    room = Room(parts[0].source, parts[0].section, [], [])
    for part in parts:
        if room.rows:
            last = room.rows[-1]
            room.cuts.append(Span(room.source, (last.comment or last).end, part.rows[0].start))
        room.flag_lines += part.flag_lines
        room.rows += part.rows
    return room
