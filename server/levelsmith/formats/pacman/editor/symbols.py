"""Lists a file's symbols, folds, links, colours and hints."""

from collections.abc import Iterator
from heapq import merge

from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.settings import MAPCHANGE, MAPSTART
from levelsmith.formats.pacman.tiles import TILES
from levelsmith.kit.editor import Hint, Kind, Link, Symbol, Token
from levelsmith.kit.tile_editor import tile_tokens
from levelsmith.text.characters import printable
from levelsmith.text.source import Span


def symbols(model: PacmanMap) -> Iterator[Symbol]:
    zones = {option.span: zone for zone, option in enumerate(model.served)}
    for option in model.header.options:
        name = f"{MAPCHANGE} {zones[option.span]}" if option.span in zones else option.key or option.name.text
        kind = Kind.FILE if option.key == MAPCHANGE else Kind.PROPERTY
        yield Symbol(name, kind, option.span, option.name.span, printable(option.value.text))
    if whole := _map_span(model):
        points = [
            Symbol(f"zone point {zone}", Kind.EXIT, span, span, f"at [{cells[0][0]}, {cells[0][1]}]")
            for zone, cells in model.zones.items()
            for span in [model.drawing.span_of(cells[0])]
        ]
        size = f"{model.drawing.width} x {model.drawing.height}"
        yield Symbol(MAPSTART, Kind.HEADING, whole, model.map_heading, size, points)


def _map_span(model: PacmanMap) -> Span | None:
    if model.drawing.rows:
        return model.map_heading.to(model.drawing.row_span(model.drawing.height - 1))
    return model.header.marker.span if model.header.marker else None


def folds(model: PacmanMap) -> Iterator[Span]:
    options = model.header.options
    return filter(None, (options[0].span.to(options[-1].span) if options else None, _map_span(model)))


def links(subject: PacmanSubject) -> Iterator[Link]:
    for option in subject.model.served:
        if file := subject.world.resolve(option.value.text):
            yield Link(option.value.span, file)


def hints(model: PacmanMap) -> Iterator[Hint]:
    for zone, option in enumerate(model.served):
        yield Hint(option.span.end, f"zone {zone}" + ("" if zone in model.zones else ", unused"))


def tokens(model: PacmanMap) -> Iterator[Token]:
    return merge(sorted(_header_tokens(model)), tile_tokens(model.drawing, TILES))


def _header_tokens(model: PacmanMap) -> Iterator[Token]:
    for option in model.options:
        yield Token.of(option.name.span, Kind.PROPERTY)
        if option.value.text:
            other = Kind.NUMBER if option.value.text.isdigit() else Kind.STRING
            kind = Kind.FILE if option.key == MAPCHANGE else other
            yield Token.of(option.value.span, kind)
    if marker := model.header.marker:
        yield Token.of(marker.span, Kind.KEYWORD)
