"""Groups a file's pieces into sets and rooms, as the designer most likely meant them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.parser import Gap, Heading, Piece, Remark, Row, RowRun
from levelsmith.kit.stitched.room import WrittenRoom
from levelsmith.text.source import Source, Span
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.textgrid import CharacterGrid


@dataclass(frozen=True, eq=False)
class Room(WrittenRoom):
    """The rows that were meant as one, whatever their size."""

    set: RoomSet | None
    number: int
    fits: bool
    gaps: Sequence[Span] = ()
    """The blank lines that split the room."""
    touches_previous: bool = False

    @property
    def title(self) -> str:
        return f"{self.set} room {self.number}" if self.set else "this room"

    @property
    def label(self) -> str:
        return f"{self.set or 'Room'} {self.number}"

    @property
    def digit(self) -> str:
        return self.set.digit if self.set else ""


@dataclass(frozen=True)
class Section:
    heading: Heading | None
    """None for what stands above the first heading."""
    set: RoomSet | None
    """The set that the heading names, or was most likely meant to."""
    rooms: Sequence[Room]

    @property
    def is_recognised(self) -> bool:
        heading = self.heading
        return heading is not None and heading.has_slashes and RoomSet.named(heading.name) is not None


@dataclass
class _Block:
    gaps: list[Span]
    rows: list[Row] = field(default_factory=list)


def outline(source: Source, pieces: Sequence[Piece], size: tuple[int, int]) -> list[Section]:
    """Returns the sections. The first is always the one without a heading."""
    headings: list[Heading] = []
    groups: list[list[_Block]] = [[]]
    gaps: list[Span] = []
    for piece in pieces:
        match piece:
            case Heading():
                headings.append(piece)
                groups.append([])
                gaps = []
            case Gap():
                gaps.append(piece.span)
            case RowRun():
                if gaps or not groups[-1]:
                    groups[-1].append(_Block(gaps))
                    gaps = []
                groups[-1][-1].rows += piece.rows

    counts = dict.fromkeys([None, *RoomSet], 0)
    sections = []
    for heading, meant, blocks in zip([None, *headings], [None, *_sets_meant(headings)], groups, strict=True):
        rooms = []
        for lines, inner_gaps, touches in _regroup(blocks, size[1]):
            counts[meant] += 1
            rows = tuple([line.text for line in lines])
            fits = len(rows) == size[1] and set(map(len, rows)) == {size[0]}
            text = CharacterGrid(source, rows, [line.start for line in lines])
            span = source.span(lines[0].start, lines[-1].end)
            rooms.append(Room(rows, text, span, meant, counts[meant], fits, inner_gaps, touches))
        sections.append(Section(heading, meant, rooms))
    return sections


def with_wordy_headings(source: Source, pieces: list[Piece]) -> list[Piece]:
    """Makes a heading of a remark such as `// Drop rooms`, if the file has no other for that set."""
    named = {RoomSet.named(piece.name) for piece in pieces if isinstance(piece, Heading)}
    if named.issuperset(RoomSet):
        return pieces
    promoted: list[Piece] = []
    for piece in pieces:
        found = _first_word(source.read(piece.span)) if isinstance(piece, Remark) else None
        if isinstance(piece, Remark) and found and found not in named:
            named.add(found)
            promoted.append(Heading(piece.span, source.read(piece.span).lstrip("/").strip()))
        else:
            promoted.append(piece)
    return promoted


def _first_word(text: str) -> RoomSet | None:
    word = re.search(r"[^\W\d_]+", text)
    return RoomSet.named(word[0]) if word else None


def _sets_meant(headings: Sequence[Heading]) -> list[RoomSet | None]:
    speller = Speller()
    meant = [
        _first_word(heading.name) or RoomSet.named(speller.nearest(heading.name, tuple(RoomSet)) or "")
        for heading in headings
    ]
    missing = [each for each in RoomSet if each not in meant]
    if meant.count(None) == len(missing):
        return [each or missing.pop(0) for each in meant]
    return meant


def _regroup(blocks: Sequence[_Block], height: int) -> Iterator[tuple[list[Row], list[Span], bool]]:
    """Parts rooms that were run together, and joins those that a blank line split."""
    index = 0
    while index < len(blocks):
        end, total = index + 1, len(blocks[index].rows)
        while total < height and end < len(blocks):
            total += len(blocks[end].rows)
            end += 1
        parts = blocks[index : end if total == height else index + 1]
        rows = [row for part in parts for row in part.rows]
        if len(rows) > height and len(rows) % height == 0:
            yield from ((rows[top : top + height], [], top > 0) for top in range(0, len(rows), height))
        else:
            yield rows, [gap for part in parts[1:] for gap in part.gaps], False
        index += len(parts)
