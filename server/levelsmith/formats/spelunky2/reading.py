"""A file together with its parents."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from levelsmith.formats.interface import Neighbours
from levelsmith.formats.spelunky2.codes import Code, resolve
from levelsmith.formats.spelunky2.options import Spelunky2Options
from levelsmith.formats.spelunky2.parents import find_parents
from levelsmith.formats.spelunky2.sections import Size
from levelsmith.formats.spelunky2.syntax.lines import BLANKS, Line, LineKind
from levelsmith.formats.spelunky2.syntax.outline import Outline, outline_of
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.vocabulary import Flag
from levelsmith.limits import MAX_DIGITS
from levelsmith.text.source import Source, Span


class Reading:
    def __init__(self, source: Source, neighbours: Neighbours, options: Spelunky2Options) -> None:
        self.source = source
        self.neighbours = neighbours
        self.options = options
        self.outline = outline_of(source)
        self.parents = find_parents(source.id, neighbours, options)
        self.missing = [parent.name for parent in self.parents if parent.outline is None]
        self.codes: Mapping[str, Code] = resolve(self.outline, self.parents)
        beside = (each.outline.source for each in self.parents if each.outline and each.is_beside)
        self.sources = {each.id: each for each in (source, *beside)}
        """Those that a span can lead to, which the game's files cannot."""

    @property
    def outlines(self) -> list[Outline]:
        """In the order that the game loads them."""
        return [*(parent.outline for parent in self.parents if parent.outline), self.outline]

    @cached_property
    def rooms(self) -> Sequence[Room]:
        """This file's rooms that are in use, and small enough to look at."""
        return [
            room for room in self.outline.rooms if Flag.IGNORE not in room.flags and not room.is_too_large
        ]

    @cached_property
    def characters(self) -> set[str]:
        """The tiles that those rooms hold."""
        return set("".join(row.text for room in self.rooms for row in room.rows)) - set(BLANKS)

    @cached_property
    def pools(self) -> Mapping[str, Sequence[Room]]:
        """For each section, the sound rooms that the dice pick from, the parents' too."""
        pools: dict[str, list[Room]] = {}
        for outline in self.outlines:
            for section in outline.sections:
                if section.purges:
                    pools.pop(section.name, None)
            for room in outline.rooms:
                if Flag.IGNORE not in room.flags and room.fits:
                    pools.setdefault(room.section, []).append(room)
        return pools

    def line_of(self, room: Room) -> int | None:
        """Of its first row. None for a room of the game's files."""
        source = self.sources.get(room.source)
        return source.position(room.rows[0].start).line if source else None

    def line_at(self, offset: int) -> Line:
        number = self.source.position(offset).line
        start, text = self.source.line_start(number), self.source.line(number)
        if not text.removeprefix("\ufeff" * (number == 1)).strip(BLANKS):
            return Line(LineKind.BLANK, offset, "")
        return self.outline.lines[bisect_left(self.outline.lines, start, key=lambda line: line.start)]

    def room_at(self, offset: int) -> Room | None:
        rooms, line = self.outline.rooms, self.line_at(offset)
        index = bisect_right(rooms, line.start, key=lambda room: room.span.start)
        return rooms[index - 1] if index and line.start <= rooms[index - 1].span.end else None


def runs_of(characters: set[str], rooms: Sequence[Room]) -> Iterator[Span]:
    """Each run of one of the characters, but not in a row that is reported for its shape."""
    if not characters:
        return
    pattern = re.compile(f"([{re.escape(''.join(sorted(characters)))}])\\1*")
    for room in rooms:
        odd = set(room.odd_rows)
        for row in room.rows:
            for found in () if odd and row in odd else pattern.finditer(row.text):
                yield Span(room.source, row.start + found.start(), row.start + found.end())


def stated_size(outline: Outline) -> tuple[Size, Span] | None:
    """What the file's last `size` says, if a level can have that size."""
    for line in reversed(outline.settings):
        name, *values = line.words
        if name.text == "size" and all(len(value.text) <= MAX_DIGITS for value in values):
            across, down = (int(value.text) for value in values)
            if min(across, down) > 0:
                return (across, down), outline.source.span(values[0].start, values[1].end)
    return None
