"""A Sokoban collection is a game document whose table is fixed."""

import html
import re
from collections.abc import Hashable, Sequence
from functools import cached_property
from textwrap import dedent

from levelsmith.formats.sokoban import rules
from levelsmith.formats.sokoban.detect import is_xml
from levelsmith.formats.sokoban.syntax import read_levels
from levelsmith.formats.sokoban.tiles import DEFINITION, FLOORS
from levelsmith.kit.capabilities import Conversion, WritesSource
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.interface import Format, Neighbours
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Source

_LAST_BLANKS = re.compile(r"(?<![ \t])[ \t]+(?![^\r\n])")
_AS_SPACES = str.maketrans(dict.fromkeys(FLOORS, " "))


class SokobanDocument(GameDocument, WritesSource[GameLevel]):
    checks = rules.CHECKS
    source_suffix = ".xsb"

    def __init__(self, source: Source) -> None:
        super().__init__(source, DEFINITION, *read_levels(source))

    @cached_property
    def titles(self) -> Sequence[str]:
        written = super().titles
        return list(map(html.unescape, written)) if is_xml(self.source) else written

    def fingerprint(self, written: WrittenMap) -> Hashable:
        """A board is the same when it is indented, turned or mirrored, and however its floor is spelt."""
        rows = dedent("\n".join(_rows(written)).translate(_AS_SPACES)).split("\n")
        width = max(len(row.rstrip()) for row in rows)
        rows = [row.ljust(width)[:width] for row in rows]
        columns = list(map("".join, zip(*rows, strict=True)))
        flips = ["\n".join(lines[::way]) for lines in (rows, columns) for way in (1, -1)]
        return min(*flips, *(flip[::-1] for flip in flips))

    def as_source(self, level: GameLevel) -> Conversion:
        assert self.map is not None
        lines = [f"; {level.name}", *_rows(self.map), "", ""]
        return Conversion(self.source.newline.join(lines), encoding=self.source.encoding)

    def formatted(self) -> str | None:
        """Removes the blanks at the end of each row, and touches no other line."""
        source = self.source
        edits = [Edit(each.span, _LAST_BLANKS.sub("", source.read(each.span))) for each in self.texts]
        return apply_edits(source.text, edits) if edits else None


def _rows(written: WrittenMap) -> list[str]:
    return list(map("".join, written.text.rows))


def _load(source: Source, neighbours: Neighbours, options: None) -> SokobanDocument:
    return SokobanDocument(source)


SOKOBAN = Format(_load, (rules.unreadable, *rules.CHECKS, rules.duplicate_room))
