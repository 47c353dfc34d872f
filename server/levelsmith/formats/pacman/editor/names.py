"""Finds and renames a zone by its digit, and a map by its file's name."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from levelsmith.errors import UsageError
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.settings import MAPCHANGE
from levelsmith.formats.pacman.tiles import ZONES
from levelsmith.formats.pacman.world import World, map_name
from levelsmith.kit.editor import Name
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span, Word

_MAP_NAME = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_. -]{0,100}[A-Za-z0-9_])?")


def name_at(subject: PacmanSubject, offset: int) -> Name | None:
    model = subject.model
    for x, y in filter(None, map(model.drawing.cell_at, (offset, offset - 1))):
        tile = model.drawing.rows[y][x]
        if tile in ZONES:
            return _zone(model, int(tile), model.drawing.span_of((x, y)))
    for zone, option in enumerate(model.served):
        if option.value.text and option.value.span.touches(offset):
            return _map(subject, option.value)
        if option.name.span.touches(offset):
            return _zone(model, zone, option.name.span)
    return None


def _zone(model: PacmanMap, zone: int, span: Span) -> Name:
    definitions = [option.name.span for option in model.served[zone : zone + 1]]
    uses = [model.drawing.span_of(cell) for cell in model.zones.get(zone, ())]
    return Name(span, definitions, uses, partial(_renumber, model, zone, uses))


def _renumber(model: PacmanMap, zone: int, points: Sequence[Span], digit: str) -> Sequence[Edit]:
    """A zone's number is the place of its mapchange line, so the lines change with the points."""
    if len(digit) != 1 or digit not in ZONES:
        advice = "to rename its map, rename that after `mapchange=`"
        raise UsageError(f"a zone's name is one digit, 0 to 9; {advice}")
    new, served = int(digit), model.served
    if new == zone:
        return ()
    if new in model.zones:
        raise UsageError(f"the map already has a zone point {new}")
    edits = [Edit(point, digit) for point in points]
    if zone >= len(served):
        return edits
    target = served[zone].value
    if new < len(served):
        return [*edits, Edit(served[new].value.span, target.text), Edit(target.span, served[new].value.text)]
    if skipped := [other for other in model.zones if len(served) <= other < new]:
        raise UsageError(f"give zone point {skipped[0]} its mapchange line first")
    lines = f"{model.source.newline}{MAPCHANGE}={target.text}" * (new + 1 - len(served))
    return [*edits, Edit(served[-1].span.after, lines)]


def _map(subject: PacmanSubject, mention: Word) -> Name:
    world = subject.world
    file = world.resolve(mention.text)
    mentions = [
        other
        for other in _mentions(subject)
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


def _mentions(subject: PacmanSubject) -> Iterator[Word]:
    yield from (option.value for option in subject.model.mapchanges)
    for file in subject.world.maps:
        if file != subject.model.source.id:
            yield from subject.world.mapchanges(file)


def _new_name(world: World, file: str | None, name: str) -> str:
    """Returns the name without the file's extension, if the user typed that."""
    bare = name.removesuffix(file[len(map_name(file)) :]) if file else name
    if not _MAP_NAME.fullmatch(bare) or bare[1:].endswith("MAPSTART"):
        raise UsageError(f"{quote(name)} cannot name a map: use ASCII letters, digits, `_` and `-`")
    if file is not None:
        # In any letter case, since the world may be copied to Windows.
        for other in world.files:
            if other != file and bare.lower() in (other.lower(), map_name(other).lower()):
                raise UsageError(f"the folder already has {quote(other)}")
    return bare
