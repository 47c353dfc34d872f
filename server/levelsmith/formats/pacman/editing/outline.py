"""What an editor shows of a whole file at once: symbols, folds, links, colours and hints."""

import re
from collections.abc import Iterator
from heapq import merge

from levelsmith.formats.editor import Hint, Kind, Link, Symbol, Token, kind_of
from levelsmith.formats.pacman.options import MAPCHANGE, MAPSTART
from levelsmith.formats.pacman.reading import Reading
from levelsmith.formats.pacman.rules.review import Review
from levelsmith.formats.pacman.sprites import TILES
from levelsmith.formats.pacman.tiles import EMPTY, GHOSTS, RESPAWNS
from levelsmith.text.characters import printable
from levelsmith.text.source import Span

# A ghost or a respawn point is that first, even with a dot under it.
_KINDS = {
    spelling: kind_of(TILES[spelling.lower()] if spelling in GHOSTS + RESPAWNS else tile)
    for spelling, tile in TILES.items()
    if spelling != EMPTY
}
_SPELLINGS = {kind: "".join(tile for tile in _KINDS if _KINDS[tile] is kind) for kind in _KINDS.values()}
_RUN_OF_ONE_KIND = re.compile("|".join(f"[{re.escape(tiles)}]+" for tiles in _SPELLINGS.values()))


def symbols(reading: Reading) -> Iterator[Symbol]:
    zones = {option.span: zone for zone, option in enumerate(reading.served)}
    for option in reading.header.options:
        name = f"{MAPCHANGE} {zones[option.span]}" if option.span in zones else option.key or option.name.text
        kind = Kind.FILE if option.key == MAPCHANGE else Kind.PROPERTY
        yield Symbol(name, kind, option.span, option.name.span, printable(option.value.text))
    if whole := _map_span(reading):
        points = [
            Symbol(f"zone point {zone}", Kind.EXIT, span, span, f"at [{cells[0][0]}, {cells[0][1]}]")
            for zone, cells in reading.zones.items()
            for span in [reading.span_of(cells[0])]
        ]
        size = f"{reading.drawing.width} x {reading.drawing.height}"
        yield Symbol(MAPSTART, Kind.HEADING, whole, reading.map_heading, size, points)


def _map_span(reading: Reading) -> Span | None:
    if reading.drawing.rows:
        return reading.map_heading.to(reading.row_span(reading.drawing.height - 1))
    return reading.header.marker.span if reading.header.marker else None


def folds(reading: Reading) -> Iterator[Span]:
    options, position = reading.header.options, reading.source.position
    for span in (options[0].span.to(options[-1].span) if options else None, _map_span(reading)):
        if span and position(span.start).line < position(span.end).line:
            yield span


def links(review: Review) -> Iterator[Link]:
    for option in review.reading.served:
        if file := review.world.resolve(option.value.text):
            yield Link(option.value.span, file)


def hints(reading: Reading) -> Iterator[Hint]:
    for zone, option in enumerate(reading.served):
        yield Hint(option.span.end, f"zone {zone}" + ("" if zone in reading.zones else ", unused"))


def tokens(reading: Reading) -> Iterator[Token]:
    return merge(sorted(_header_tokens(reading)), _map_tokens(reading))


def _header_tokens(reading: Reading) -> Iterator[Token]:
    for option in reading.options:
        yield Token(option.name.span.start, option.name.span.end, Kind.PROPERTY)
        if option.value.text:
            other = Kind.NUMBER if option.value.text.isdigit() else Kind.STRING
            kind = Kind.FILE if option.key == MAPCHANGE else other
            yield Token(option.value.span.start, option.value.span.end, kind)
    if marker := reading.header.marker:
        yield Token(marker.span.start, marker.span.end, Kind.KEYWORD)


def _map_tokens(reading: Reading) -> Iterator[Token]:
    for start, row in zip(reading.drawing.starts, reading.drawing.rows, strict=True):
        for run in _RUN_OF_ONE_KIND.finditer(row):
            yield Token(start + run.start(), start + run.end(), _KINDS[row[run.start()]])
