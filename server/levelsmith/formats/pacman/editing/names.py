"""The two things that are named in several places: a zone by its digit, and a map by its file's name."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from levelsmith.errors import UsageError
from levelsmith.formats.editor import Name
from levelsmith.formats.pacman.options import MAPCHANGE
from levelsmith.formats.pacman.reading import Reading
from levelsmith.formats.pacman.rules.review import Review
from levelsmith.formats.pacman.syntax.header import read_header
from levelsmith.formats.pacman.syntax.lines import Word
from levelsmith.formats.pacman.tiles import ZONES
from levelsmith.formats.pacman.world import World, map_name
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.text.statements import StatementParser

_MAP_NAME = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_. -]{0,100}[A-Za-z0-9_])?")


def name_at(review: Review, offset: int) -> Name | None:
    reading = review.reading
    for cell in (reading.cell_at(offset), reading.cell_at(offset - 1)):
        if cell and reading.tile_at(cell) in ZONES:
            return _zone(reading, int(reading.tile_at(cell)), reading.span_of(cell))
    for zone, option in enumerate(reading.served):
        if option.value.text and option.value.span.start <= offset <= option.value.span.end:
            return _map(review, option.value)
        if option.name.span.start <= offset <= option.name.span.end:
            return _zone(reading, zone, option.name.span)
    return None


def _zone(reading: Reading, zone: int, span: Span) -> Name:
    definitions = [option.name.span for option in reading.served[zone : zone + 1]]
    uses = [reading.span_of(cell) for cell in reading.zones.get(zone, ())]
    return Name(span, definitions, uses, partial(_renumber, reading, zone, uses))


def _renumber(reading: Reading, zone: int, points: Sequence[Span], digit: str) -> Sequence[Edit]:
    """A zone's number is the place of its mapchange line, so the lines change with the points."""
    if len(digit) != 1 or digit not in ZONES:
        raise UsageError(
            "a zone's name is one digit, 0 to 9; to rename its map, rename that after `mapchange=`"
        )
    new, served = int(digit), reading.served
    if new == zone:
        return ()
    if new in reading.zones:
        raise UsageError(f"the map already has a zone point {new}")
    edits = [Edit(point, digit) for point in points]
    if zone >= len(served):
        return edits
    target = served[zone].value
    if new < len(served):
        return [*edits, Edit(served[new].value.span, target.text), Edit(target.span, served[new].value.text)]
    if skipped := [other for other in reading.zones if len(served) <= other < new]:
        raise UsageError(f"give zone point {skipped[0]} its mapchange line first")
    lines = f"{reading.source.newline}{MAPCHANGE}={target.text}" * (new + 1 - len(served))
    return [*edits, Edit(served[-1].span.after, lines)]


def _map(review: Review, mention: Word) -> Name:
    world = review.world
    file = world.resolve(mention.text)
    mentions = [
        other
        for other in _mentions(review)
        if other.text == mention.text or (file is not None and world.resolve(other.text) == file)
    ]

    def rename(name: str) -> Sequence[Edit]:
        bare = _new_name(world, file, name)
        # A line that gave the extension keeps it.
        old = map_name(file) if file else mention.text
        return [Edit(other.span, bare + other.text[len(old) :]) for other in mentions]

    def move(name: str) -> Sequence[tuple[str, str]]:
        bare = _new_name(world, file, name)
        return [(file, bare + file[len(map_name(file)) :])] if file and bare != map_name(file) else []

    definitions = [Span(file, 0, 0)] if file else []
    return Name(mention.span, definitions, [other.span for other in mentions], rename, move)


def _mentions(review: Review) -> Iterator[Word]:
    """What follows `mapchange=` in each map of the folder."""
    yield from (option.value for option in review.reading.mapchanges)
    parser = StatementParser()
    for file in review.world.other_maps:
        if source := review.world.read(file):
            yield from (each.value for each in read_header(source, parser).options if each.key == MAPCHANGE)


def _new_name(world: World, file: str | None, name: str) -> str:
    """Without the file's extension, if the user typed that."""
    bare = name.removesuffix(file[len(map_name(file)) :]) if file else name
    if not _MAP_NAME.fullmatch(bare) or bare[1:].endswith("MAPSTART"):
        raise UsageError(f"{quote(name)} cannot name a map: use ASCII letters, digits, `_` and `-`")
    if file is not None:
        # In any letter case, since the world may be copied to Windows.
        for other in world.files:
            if other != file and bare.lower() in (other.lower(), map_name(other).lower()):
                raise UsageError(f"the folder already has {quote(other)}")
    return bare
