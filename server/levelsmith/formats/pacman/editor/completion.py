"""Completes options, values and tiles. It goes by the line at the cursor, which is seldom whole."""

import re
from collections.abc import Iterator

from levelsmith.formats.pacman import settings
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.settings import HEIGHT, MAPCHANGE, MAPSTART, SETTINGS, WIDTH
from levelsmith.formats.pacman.syntax.errors import STARTER
from levelsmith.formats.pacman.tiles import EMPTY, TILES, ZONES
from levelsmith.formats.pacman.world import map_name
from levelsmith.kit.editor import Completion, Kind
from levelsmith.kit.tile_editor import tile_completions
from levelsmith.text.characters import printable
from levelsmith.text.source import BLANKS, Span, Word

_HALF_TYPED_NAME = re.compile(r"\w*")


def completions(subject: PacmanSubject, offset: int) -> Iterator[Completion]:
    model = subject.model
    source, map_start = model.source, model.header.map_start
    line = source.line_at(offset)
    if offset > line.span.end:  # Between a CR and its LF.
        return
    marker = model.header.marker
    if map_start is not None and offset >= map_start and not (marker and marker.span >= line.span.before):
        yield from _tiles(model, source.span(offset, offset))
        return
    equals = line.text.find("=")
    name = line.part(0, equals) if equals >= 0 else line
    if offset <= name.span.end:
        word = _around(name, offset)
        if _HALF_TYPED_NAME.fullmatch(word.text):
            yield from _names(model, word.span, has_equals=equals >= 0)
    else:
        value = _around(line.part(equals + 1), offset)
        yield from _values(subject, settings.spelling(name.text.strip(BLANKS)), value.span)


def _around(word: Word, offset: int) -> Word:
    """Returns a word without its blanks, but for those that reach to the cursor."""
    span = word.stripped().span if word.text.strip(BLANKS) else Span(word.span.source, offset, offset)
    return word.part(min(span.start, offset) - word.span.start, max(span.end, offset) - word.span.start)


def _names(model: PacmanMap, span: Span, *, has_equals: bool) -> Iterator[Completion]:
    others = [option.key for option in model.options if not span.start <= option.name.span.start < span.end]
    for name, setting in SETTINGS.items():
        if others.count(name) < (len(ZONES) if name == MAPCHANGE else 1):
            snippet = f"{name}=${{1:{size}}}" if (size := _measure(model, name)) else f"{name}=$0"
            yield Completion(span, name, Kind.PROPERTY, setting.meaning, None if has_equals else snippet)
    marker = model.header.marker
    if not has_equals and (marker is None or span.holds(marker.span.start)):
        yield Completion(span, MAPSTART, Kind.KEYWORD, "Ends the options. The map follows.")
    if not has_equals and not others and model.header.map_start is None:
        yield Completion(
            span, "new map", Kind.KEYWORD, "A small map to start from.", "\n".join(STARTER) + "$0"
        )


def _measure(model: PacmanMap, key: str | None) -> int | None:
    return {WIDTH: model.drawing.width, HEIGHT: model.drawing.height}.get(str(key))


def _values(subject: PacmanSubject, key: str | None, span: Span) -> Iterator[Completion]:
    world = subject.world
    if key == MAPCHANGE:
        for file in (each for each in world.maps if each != subject.model.source.id):
            # Two files that differ in their extension alone can only be told apart by it.
            name = map_name(file) if world.resolve(map_name(file)) == file else file
            yield Completion(span, name, Kind.FILE, printable(file))
    elif size := _measure(subject.model, key):
        yield Completion(span, str(size), Kind.NUMBER, "As the map is drawn.")


def _tiles(model: PacmanMap, span: Span) -> Iterator[Completion]:
    yield from tile_completions((tile for tile in TILES.values() if tile.spelling not in EMPTY + ZONES), span)
    for zone, option in enumerate(model.served):
        yield Completion(span, ZONES[zone], Kind.EXIT, f"zone point to {printable(option.value.text)}")
