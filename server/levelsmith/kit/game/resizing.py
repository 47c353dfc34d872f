"""Resizes a game's level, and keeps the sizes true that its header or its source code states."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from levelsmith.errors import UsageError
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.options import MovementKind
from levelsmith.kit.resizer import Resizer, borders_for, fixed_size
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.splices import Splice

if TYPE_CHECKING:
    from levelsmith.kit.game.document import GameDocument

_NUMBER = r"(?<![\w.-])([0-9]{1,9})(?![0-9]|\.[0-9])"
_NAMED = re.compile(rf"\b([A-Za-z_]\w{{0,40}})\"?[ \t]*(?::[ \t]*\w+[ \t]*=|:?=|:)?[ \t]*[\"']?{_NUMBER}")
_NAMES = (
    re.compile(r"(?i:(?:width|cols|columns)|(?:^|_)(?:w|size_?x|x_?size))$"),
    re.compile(r"(?i:(?:height|rows)|(?:^|_)(?:h|size_?y|y_?size))$"),
)
_OF_SOMETHING_ELSE = re.compile(r"(?i)tile_?[wh]|cell_?[wh]|screen|window|sprite|pixel|font")
_PAIR = re.compile(rf"(?={_NUMBER}([ \t]*[x\u00d7,;][ \t]*|\s{{1,9}})([0-9]{{1,9}})\b)")
_ARRAY = re.compile(r"\[ *([0-9]{0,9}) *\](?:\[ *([0-9]{1,9}) *\])? *=")
_PLACE = re.compile(
    r"(?i)(?:start|spawn|player|hero|exit|goal|finish|door|enemy|pos)[^\r\n0-9]{0,20}"
    rf"{_NUMBER}[ \t,;]+(?:y[ \t]*[=:][ \t]*)?{_NUMBER}(?![ \t,]*[0-9])"
)


def resizer_of(document: "GameDocument", written: WrittenMap) -> Resizer:
    resizer = tiles_resizer(written, knows_things=written.options.rules is None)
    return replace(resizer, restate=partial(_restated, document, written))


def tiles_resizer(written: WrittenMap, *, knows_things: bool) -> Resizer:
    """Returns a resizer that changes only the rows."""
    tiles, options = written.tiles, written.options
    return Resizer(
        written.text,
        (written.width, len(written.rows)),
        tiles,
        tiles.empty.spelling if tiles.empty.spelling in tiles else written.uses.most_common(1)[0][0],
        options.pad,
        borders_for(has_gravity=options.movement is MovementKind.PLATFORMER),
        knows_things,
    )


def _restated(document: "GameDocument", written: WrittenMap, splice: Splice) -> Iterator[Edit]:
    if written.options.size:
        raise fixed_size(written.definition.key)
    source, index = document.source, document.chosen_index
    size, axis = (written.width, len(written.rows)), int(not splice.is_column)
    top, above = _above(document, 0), _above(document, index)
    own = [above]
    if len(document.texts) == 1:
        own.append(source.span(written.text.row_span(size[1] - 1).end, len(source.text)))
    elif shared := _shared_size(document, size, axis):
        raise UsageError(f"{_line(source, shared)} gives the size of all levels of this file")
    if not written.options.is_built_in:
        for part in own:
            _require_no_moved_place(source, part, splice, size)
    numbers = {span for part in own for span in _stated(source, part, size, axis)}
    if splice.growth > 0:
        numbers.update(span for name, span in _named(source, top, axis, size[axis]) if _is_a_bound(name))
    title = document.texts[index].title
    for span in sorted(numbers):
        if not (document.is_collection and title and title.holds(span.start)):  # A title is a level's name.
            yield Edit(span, str(int(source.read(span)) + splice.growth))


def _above(document: "GameDocument", index: int) -> Span:
    """Returns the text between a level's first row and the level before it."""
    read, start = document.read(index), document.texts[index - 1].span.end if index else 0
    end = read.text.starts[0] if isinstance(read, WrittenMap) and read.rows else start
    return document.source.span(start, end)


def _shared_size(document: "GameDocument", size: tuple[int, int], axis: int) -> Span | None:
    """Returns the number at the top of a collection that holds for each of its levels, if there is one."""
    source, later = document.source, _above(document, document.chosen_index or 1)
    if any(_named(source, later, axis)):
        return None
    stated = _named(source, _above(document, 0), axis, size[axis])
    return next((span for name, span in stated if not _is_a_bound(name)), None)


def _is_a_bound(name: str) -> bool:
    return "max" in name.lower()


def _named(source: Source, part: Span, axis: int, value: int | None = None) -> Iterator[tuple[str, Span]]:
    """Yields statements such as `width 32` and `MAP_ROWS = 9`, of any value or of one."""
    for found in _NAMED.finditer(source.text, part.start, part.end):
        is_a_size = _NAMES[axis].search(found[1]) and not _OF_SOMETHING_ELSE.search(found[1])
        if is_a_size and value in (None, int(found[2])):
            yield found[1], source.span(*found.span(2))


def _stated(source: Source, part: Span, size: tuple[int, int], axis: int) -> Iterator[Span]:
    """Yields the numbers that give a level's width or, for axis 1, its height."""
    yield from (span for name, span in _named(source, part, axis, size[axis]) if not _is_a_bound(name))
    for found in _ARRAY.finditer(source.text, part.start, part.end):
        group = 2 - axis
        fitting = (size[1],) if axis else (size[0], size[0] + 1)  # A string of C ends in a zero.
        if found[group] and int(found[group]) in fitting:
            yield source.span(*found.span(group))
    for found in _PAIR.finditer(source.text, part.start, part.end):
        pair = int(found[1]), int(found[3])
        first, second = (source.span(*found.span(group)) for group in (1, 3))
        if pair == size == size[::-1] and found[2].strip() not in ("x", "\u00d7"):
            raise UsageError(
                f"{_line(source, first)} seems to give the size, but not which number is the width; "
                "change the size in the text once"
            )
        if pair in (size, size[::-1]):
            yield (first, second)[axis if pair == size else 1 - axis]


def _require_no_moved_place(source: Source, part: Span, splice: Splice, size: tuple[int, int]) -> None:
    """A game may count from 0 or 1, and name the row or the column first, so such a cell is not rewritten."""
    for found in _PLACE.finditer(source.text, part.start, part.end):
        numbers = int(found[1]), int(found[2])
        readings = (each for each in (numbers, numbers[::-1]) if each[0] <= size[0] and each[1] <= size[1])
        if any(splice.moved(cell) != cell for cell in readings):
            where = _line(source, source.span(*found.span()))
            raise UsageError(f"{where} seems to name a cell that would move; resize this level in its text")


def _line(source: Source, span: Span) -> str:
    return f"line {source.position(span.start).line} ({quote(source.line_at(span.start).text.strip())})"
