"""Fills the model of layers from JSON that has a grid in one member, and objects in the others."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from levelsmith.kit.game.notation import EACH_MEMBER
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.layered.blocks import Extents, TileBlock, wrong_size
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import MapLayer, MapObject, Occupant, SetTile, Stack, StackText
from levelsmith.kit.layered.reading import (
    Budget,
    Cost,
    MapFiles,
    Record,
    UnreadableError,
    property_of,
    refuse_past_the_limit,
    spelt,
)
from levelsmith.kit.layered.shapes import Footprint, rectangle
from levelsmith.lint.shared import INVALID_VALUE, TOO_LARGE, UNKNOWN_TILE, WRONG_ROOM_SIZE, WRONG_ROW_LENGTH
from levelsmith.text.characters import quote
from levelsmith.text.json_tree import Json, parse_json
from levelsmith.text.phrases import count
from levelsmith.text.source import Source, Span
from levelsmith.text.suggestions import did_you_mean, nearest

_AXES = (("x", "y"), ("X", "Y"), ("col", "row"), ("column", "row"))
_TITLES = ("name", "title", "id")
_POSITIONS = {"position", "pos"}
_DEEPEST = 20
_ACROSS = re.compile(r"(.+?)_?[xX]")
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.DOTALL)
_VALUE = re.compile(r'"(?:[^"\\]|\\.)*"|[^\s,]+')


def read_levels(source: Source, files: MapFiles, options: GameOptions) -> list[StackText]:
    """A list of objects on the way to the grid holds a level in each, as does each member for a `*`."""
    path = (options.grid or "").split(".")
    holder = parse_json(source, placed=path[:-1])
    whole = StackText(holder.span, partial(_stack, source, holder, path, options))
    while len(path) > 1 and path[0] in holder.members:
        holder, path = holder.members[path[0]], path[1:]
    if path[0] == EACH_MEMBER and holder.members:
        files.budget.spend(Cost.ELEMENTS, len(holder.value), holder.span)
        return [_member(source, each, path[1:], options) for each in holder.members.values()]
    if not isinstance(holder.value, list) or not holder.value:
        return [whole]
    files.budget.spend(Cost.ELEMENTS, len(holder.value), holder.span)
    return [
        StackText(each.span, partial(_stack, source, each, path, options), _title(each))
        for each in holder.items
    ]


def _member(source: Source, level: Json, path: Sequence[str], options: GameOptions) -> StackText:
    """A member that is a list is its own grid."""
    key = _head(level)
    read = partial(_stack, source, level, () if isinstance(level.value, list) else path, options)
    return StackText(level.span, read, source.span(key.start + 1, key.end - 1))


def _title(level: Json) -> Span:
    named = (level.members[key] for key in _TITLES if key in level.members)
    return next((each.inside for each in named if isinstance(each.value, str)), level.span.before)


def _stack(source: Source, level: Json, path: Sequence[str], options: GameOptions) -> Stack:
    holder = grid = level
    for name in path:
        if name not in grid.members:
            meant = nearest(name, grid.members)
            message = f"there is no member {quote(name)} here{did_you_mean(meant and quote(meant))}"
            raise UnreadableError(INVALID_VALUE, _head(grid), message, "see grid in levelsmith.toml")
        holder, grid = grid, grid.members[name]
    tiles = _tiles(source, path[-1] if path else "", grid, holder, options)
    layers = [tiles, *_object_layers(level, grid, MapLegend(options), Budget())]
    return Stack(
        source, tiles.head, "the file", (1, 1), (tiles.blocks[0].width, tiles.blocks[0].height), layers
    )


def _head(part: Json) -> Span:
    return part.key or Span(part.span.source, part.span.start, part.span.start + 1)


def _tiles(source: Source, name: str, grid: Json, holder: Json, options: GameOptions) -> MapLayer:
    head = _head(grid)
    if not isinstance(grid.value, list) or not grid.value:
        raise UnreadableError(WRONG_ROOM_SIZE, head, f"{quote(name)} is not a list of rows or of cells")
    refuse_past_the_limit(1, len(grid.value), "list", head)
    given = options.size[0] if options.size else Record("level", holder.value, head).whole("width")
    has_lists = isinstance(grid.value[0], list)
    has_strings = isinstance(grid.value[0], str) and not (
        1 < given <= len(grid.value) > len(grid.value[0]) != given
    )
    if has_lists or has_strings:
        width, parts = _width_of_rows(grid), grid.items
    elif not given:
        message = "the cells are one flat list, and nothing says how wide a row is"
        raise UnreadableError(
            WRONG_ROOM_SIZE, head, message, "put width beside it, or size in levelsmith.toml"
        )
    else:
        width, parts = given, [grid]
    total = sum(len(each.value) for each in parts)
    refuse_past_the_limit(width, total // width, "level", head)
    if total % width:
        raise wrong_size((width, total // width + 1), f"{total:,}", head)
    cells = list(chain.from_iterable(each.value for each in parts))
    if not {list, dict}.isdisjoint(map(type, cells)):
        raise UnreadableError(INVALID_VALUE, head, "a cell must be a number or a string, and one here is not")
    spellings = {each: spelt(each) for each in dict.fromkeys(cells)}
    numbered = list(dict.fromkeys(["", *spellings.values()]))
    codes = {spelling: number for number, spelling in enumerate(numbered)}
    numbers = np.array([codes[spellings[each]] for each in cells], np.int64).reshape(-1, width)
    block = TileBlock(numbers, (0, 0), grid.span, partial(_extents, source, parts))
    return MapLayer(name, head, head.to(grid.span), describe=lambda n: _tile(numbered[n]), blocks=[block])


def _width_of_rows(grid: Json) -> int:
    for row in grid.items:
        if not isinstance(row.value, str | list) or not row.value:
            raise UnreadableError(WRONG_ROW_LENGTH, row.span, "this is no row of tiles")
    lengths = np.array([len(row) for row in grid.value])
    width = int(np.bincount(lengths).argmax())
    for row in grid.items:
        if len(row.value) != width:
            message = f"this row has {count(len(row.value), 'tile')}, but most rows have {width:,}"
            raise UnreadableError(WRONG_ROW_LENGTH, row.span, message)
    return width


def _tile(spelling: str) -> Occupant:
    message = f"the table of tiles in levelsmith.toml does not have {quote(spelling)}"
    return Occupant(tile=SetTile("", spelling), unknown=(UNKNOWN_TILE, message))


def _extents(source: Source, rows: Sequence[Json]) -> Extents:
    patterns = ((_CHARACTER if isinstance(row.value, str) else _VALUE, row.inside) for row in rows)
    found = (
        cell for pattern, text in patterns for cell in pattern.finditer(source.text, text.start, text.end)
    )
    return np.array([cell.span() for cell in found])


def _object_layers(
    holder: Json, grid: Json, legend: MapLegend, budget: Budget, groups: Sequence[MapLayer] = ()
) -> Iterator[MapLayer]:
    for name, member in holder.members.items():
        if member is grid:
            continue
        if apart := _written_apart(name, holder, groups):
            yield apart
        layer = MapLayer(name, _head(member), _head(member).to(member.span), groups)
        has_objects = isinstance(member.value, list) and any(isinstance(each, dict) for each in member.value)
        parts = member.items if has_objects else [member]
        placed = [each for each in parts if _axes(each.value)]
        budget.spend(Cost.ELEMENTS, len(placed), layer.head)
        layer.objects = [_object(each, layer) for each in placed]
        if placed:
            yield layer
        inner = [found for each in parts for found in _inner_layers(each, grid, legend, budget, layer)]
        if not inner and legend.key(Occupant([name], layers=[layer])):
            _require_places(name, [each for each in parts if not _axes(each.value)])
        yield from inner


def _inner_layers(
    holder: Json, grid: Json, legend: MapLegend, budget: Budget, layer: MapLayer
) -> Iterator[MapLayer]:
    """An object may hold others. Its own position is none of them."""
    values = holder.value if isinstance(holder.value, dict) else {}
    has_parts = any(isinstance(values[name], dict | list) for name in values.keys() - _POSITIONS)
    if values and (has_parts or not _axes(values)):
        if len(layer.groups) >= _DEEPEST:
            raise UnreadableError(TOO_LARGE, layer.head, f"members are nested more than {_DEEPEST} deep")
        found = _object_layers(holder, grid, legend, budget, layer.lineage)
        yield from (each for each in found if each.name not in _POSITIONS or not _axes(values))


def _require_places(name: str, parts: Sequence[Json]) -> None:
    """Refuses what the table has a key for, if it may say where it lies in a way that is not read."""
    for part in parts:
        if part.value and isinstance(part.value, list | dict):
            message = f"the table has a key for {quote(name)}, but it is not known where this lies"
            advice = 'write each as {"x": 1, "y": 2}, or as {"col": 1, "row": 2}'
            raise UnreadableError(INVALID_VALUE, _head(part), message, advice)


def _written_apart(name: str, holder: Json, groups: Sequence[MapLayer]) -> MapLayer | None:
    """Returns the object that two members such as `startX` and `startY` make."""
    found = _ACROSS.fullmatch(name)
    other = name[:-1] + ("y" if name.endswith("x") else "Y")
    values = {"x": holder.value[name], "y": holder.value.get(other)}
    if not found or not all(isinstance(each, int | float) for each in values.values()):
        return None
    span = _head(holder.members[name]).to(holder.members[name].span)
    layer = MapLayer(found[1], span, span, groups)
    occupant = Occupant([found[1]], layers=layer.lineage)
    layer.objects = [MapObject(occupant, span, span, partial(_footprint, Record("object", values, span)))]
    return layer


def _axes(value: object) -> tuple[str, str] | None:
    keys = _with_position(value).keys() if isinstance(value, dict) else set()
    return next((pair for pair in _AXES if keys >= set(pair)), None)


def _with_position(fields: dict[str, Any]) -> dict[str, Any]:
    """An object may keep its place in a member of its own."""
    inner = fields.get("position", fields.get("pos"))
    return inner | fields if isinstance(inner, dict) else fields


def _object(thing: Json, layer: MapLayer) -> MapObject:
    head = (thing.key or thing.span).to(thing.span)
    record = Record("object", _with_position(thing.value), head)
    properties = {name: property_of(value) for name, value in thing.value.items()}
    names = [each for each in (record.text("type"), record.text("name"), layer.name) if each]
    occupant = Occupant(names, record.text("name"), None, [properties], layers=layer.lineage)
    return MapObject(occupant, head, head, partial(_footprint, record), record.text("id"))


def _footprint(record: Record) -> Footprint:
    across, down = _axes(record.values) or _AXES[0]
    size = record.number("width", record.number("w", 1)), record.number("height", record.number("h", 1))
    return Footprint(
        "", (record.number(across, None), record.number(down, None)), 0, rectangle((0, 0), size), (1, 1)
    )
