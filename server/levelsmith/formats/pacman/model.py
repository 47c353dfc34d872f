"""All that a map file says, whether or not it is sound."""

import re
from collections.abc import Sequence
from functools import cached_property

from levelsmith.formats.pacman.settings import HEIGHT, MAPCHANGE, SETTINGS, WIDTH
from levelsmith.formats.pacman.syntax.lines import MapOption
from levelsmith.formats.pacman.syntax.parser import read_header
from levelsmith.formats.pacman.syntax.rows import MapRows
from levelsmith.formats.pacman.tiles import ZONES
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.shared import TOO_LARGE
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.grid import Cell

_NUMBER = re.compile(f"[0-9]{{1,{MAX_DIGITS}}}")
_ZONE = re.compile(f"[{ZONES}]")


class PacmanMap:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.header = read_header(source)
        self.drawing = MapRows(source, self.header)
        self.errors = [*self.header.errors, *self.drawing.errors]
        self.options = [*self.header.options, *self.drawing.late]
        """Includes those below MAPSTART, so that their place is their only finding."""
        self.settings = {option.key: option for option in self.options if option.key}
        """Of an option that is set twice, the last counts."""
        self.mapchanges = [option for option in self.options if option.key == MAPCHANGE]

    @cached_property
    def has_map(self) -> bool:
        """Whether a map was found and read, even an empty one."""
        return self.header.map_start is not None and all(each.rule is not TOO_LARGE for each in self.errors)

    def number(self, key: str) -> int | None:
        return number_of(self.settings[key]) if key in self.settings else None

    @property
    def size(self) -> tuple[int, int]:
        """The size in the header, or else as the map measures."""
        return self.number(WIDTH) or self.drawing.width, self.number(HEIGHT) or self.drawing.height

    @property
    def served(self) -> Sequence[MapOption]:
        """The mapchange lines that zone points can use, by zone."""
        return self.mapchanges[: len(ZONES)]

    @cached_property
    def zones(self) -> dict[int, list[Cell]]:
        """The points of each zone on the map, in order of number."""
        found: dict[int, list[Cell]] = {}
        for y, row in enumerate(self.drawing.rows):
            for match in _ZONE.finditer(row):
                found.setdefault(int(match.group()), []).append((match.start(), y))
        return dict(sorted(found.items()))

    @property
    def map_heading(self) -> Span:
        """Where a finding about the whole map goes."""
        if self.header.marker:
            return self.header.marker.span
        return self.drawing.row_span(0) if self.drawing.rows else self.source.span(0, 0)


def number_of(option: MapOption) -> int | None:
    least = SETTINGS[option.key].least if option.key else None
    if least is None or not _NUMBER.fullmatch(option.value.text) or int(option.value.text) < least:
        return None
    return int(option.value.text)
