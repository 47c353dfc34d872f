"""Draws a level as woven stripes in its colors, tied to a cord, with what stands on them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from levelsmith.formats.weaver import sprites
from levelsmith.formats.weaver.level import WeaverLevel
from levelsmith.formats.weaver.names import character_id
from levelsmith.formats.weaver.tiles import (
    BORDER,
    MOST_PLANTS,
    TILES,
    CellType,
    CellValue,
    read_word,
    tile_of,
)
from levelsmith.generators.dice import pick, rolls
from levelsmith.play.route import Point, Route, RouteQuery
from levelsmith.scene.colors import blend, legible_on
from levelsmith.scene.grid_scene import Style, grid_scene
from levelsmith.scene.scene import Layer, LegendEntry, Scene
from levelsmith.scene.shapes import ROUTE_WIDTH, Label, Line, Polygon, Shape
from levelsmith.text.characters import width
from levelsmith.text.phrases import count, one_line
from levelsmith.tilemap import outline
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.look import Icon, Stroke
from levelsmith.tilemap.tile import Tile

_SCALE = 44
STYLE = Style(scale=_SCALE, cell_width=3, paper=sprites.NIGHT)

_COUNTED = {"holes": "hole", "npcs": "character", "plants": "plant", "exits": "exit"}
_UNDYED = ("#d8c3a0", "#c2a67d")
_SCATTERS = 16
"""Cells share this many ways to scatter plants, so that a large level needs few figures."""
_MOST_STRIPES = 16
_MOST_SPEECHES = 30
_LONGEST_NAME = 14
_LONGEST_SPEECH = 400


class _Patch(NamedTuple):
    """All that decides how a filled cell looks."""

    word: CellValue
    stripe: str
    scatter: int = 0
    on_route: bool = False


def picture(level: WeaverLevel, query: RouteQuery, route: Route) -> Scene:
    model, metrics = level.model, level.metrics
    facts = [f"{model.width - 2} by {model.height - 2}"]
    facts += (count(int(metrics[key]), noun) for key, noun in _COUNTED.items() if metrics[key])
    lines = []
    if route.length:
        # The dark edge shows on a pale stripe, and the light core on a dark one.
        thread = _thread(route.points)
        lines = [Line(thread, sprites.NIGHT, width=2 * ROUTE_WIDTH), Line(thread, sprites.CREAM)]
    scene = grid_scene(
        level,
        query,
        route if query.ends or route.reachable else None,
        STYLE,
        grid=woven(level, route.points),
        lines=lines,
        facts=facts,
        legend=_legend(level),
        captions=_speeches(level),
    )
    return replace(scene, layers=[*scene.layers, Layer("names", list(_name_tags(level)))])


def woven(level: WeaverLevel, way: Sequence[Point] = ()) -> Grid:
    model, stripes = level.model, _stripes(level)
    looks: dict[_Patch | int | None, int] = {None: 0}
    cells = [0] * len(model.types)

    def put(cell: Cell, scatter: int = 0, *, on_route: bool = False) -> None:
        patch = _Patch(model.word(cell), stripes[(cell[1] - 1) % len(stripes)], scatter, on_route)
        cells[cell[1] * model.width + cell[0]] = looks.setdefault(patch, len(looks))

    for y, row in enumerate(model.rows):
        stripe, first = stripes[y % len(stripes)], (y + 1) * model.width + 1
        patches = {
            value: _Patch(model.words[value], stripe) if value else None for value in dict.fromkeys(row)
        }
        numbers = {value: looks.setdefault(patch, len(looks)) for value, patch in patches.items()}
        cells[first : first + len(row)] = map(numbers.__getitem__, row)
    planted = list(model.find(CellType.PLANTS))
    for cell, roll in zip(planted, rolls(level.seed, len(planted)), strict=True):
        put(cell, level.seed * _SCATTERS + pick(roll, _SCATTERS))
    for cell in ((int(x), int(y)) for x, y in way):
        if model.word(cell).type is CellType.FLOOR:
            put(cell, on_route=True)
    for index, pattern in model.borders.items():
        cells[index] = looks.setdefault(pattern, len(looks))
    return Grid(*level.size, [_tile(look, stripes[0]) for look in looks], cells)


def swatch(level: WeaverLevel, word: CellValue) -> Tile:
    stripe = _stripes(level)[0]
    return _tile(_Patch(word, stripe) if word.type else None, stripe)


def _stripes(level: WeaverLevel) -> Sequence[str]:
    return level.colors[:_MOST_STRIPES] or _UNDYED


def _knot(cloth: int, warp: str) -> Tile:
    """The cord follows the outline of the empty cells, and is tied to the cloth beside it."""
    sides = outline.onward(~cloth)
    onward = [outline.AROUND[side] for side in sides]
    tied = [outline.AROUND[side] for side in outline.SIDES if outline.has(cloth, side)]
    left, right = ("─" if side in sides else " " for side in (outline.LEFT, outline.RIGHT))
    figure = tuple(sprites.cord(onward, tied, blend(warp, sprites.NIGHT, 0.25)))
    glyph = left + outline.joint(sides) + right if sides else " o "
    return BORDER.restyled(icon=Icon.FIGURE, glyph=glyph, figure=figure)


def _tile(look: _Patch | int | None, warp: str) -> Tile:
    """A cell of the border is given as the pattern of the cloth round it."""
    if look is None:
        return TILES[CellType.NOTHING]
    if isinstance(look, int):
        return _knot(look, warp)
    word, stripe = look.word, look.stripe
    plain = tile_of(word)
    # Ten thousand characters wear only a few cloaks, and all exits look alike.
    kept = {
        CellType.PLANTS: min(word.number, MOST_PLANTS),
        CellType.CHARACTER: word.number % len(sprites.CLOAKS),
    }
    figure = _figure(word.type, kept.get(word.type, 0), look.scatter, stripe, warp)
    tile = plain.restyled(icon=Icon.FIGURE, figure=figure, backdrop=stripe)
    match word.type:
        case CellType.FLOOR:
            faint = blend(stripe, legible_on(stripe), 0.45)
            return tile.restyled(glyph="" if look.on_route else tile.look.glyph, color=faint)
        case CellType.PLANTS:
            return tile.restyled(
                glyph=tile.look.glyph * min(word.number, 3),
                color=blend(plain.look.color, legible_on(stripe), 0.45),
            )
        case CellType.HOLE:
            return tile.restyled(color=sprites.CREAM, backdrop=sprites.NIGHT)
        case _:
            number = str(word.number) if word.type is not CellType.START and word.number < 100 else ""
            label = number if word.type is CellType.EXIT else ""
            icon = Icon.MARKER if word.type is CellType.CHARACTER else Icon.FIGURE
            return tile.restyled(
                icon=icon, glyph=tile.look.glyph + number, label=label, backdrop=sprites.CREAM
            )


@lru_cache(maxsize=256)
def _figure(cell_type: CellType, number: int, scatter: int, stripe: str, warp: str) -> tuple[Stroke, ...]:
    strokes = list(sprites.cloth(stripe, blend(stripe, warp, 0.4)))
    match cell_type:
        case CellType.HOLE:
            strokes += sprites.hole(stripe)
        case CellType.START:
            strokes += sprites.start()
        case CellType.EXIT:
            strokes += sprites.portal()
        case CellType.CHARACTER:
            strokes += sprites.character(sprites.CLOAKS[number])
        case CellType.PLANTS:
            strokes += sprites.plants(number, scatter)
    return tuple(strokes)


def _thread(cells: Sequence[Point]) -> list[Point]:
    """Returns the centres of a route's cells, but ends at the rims of the two figures that it joins."""
    points = [(x + 0.5, y + 0.5) for x, y in cells]
    for end, inner in ((0, 1), (-1, -2)):
        (x, y), (towards_x, towards_y) = cells[end], cells[inner]
        points[end] = x + 0.5 + 0.4 * (towards_x - x), y + 0.5 + 0.4 * (towards_y - y)
    return points


def _name_tags(level: WeaverLevel) -> Iterator[Shape]:
    for (x, y), character in level.characters:
        if name := one_line(character.name, _LONGEST_NAME):
            half, span = (width(name) * 3.6 + 6) / _SCALE, level.model.span((x, y))
            left, right, top, bottom = x + 0.5 - half, x + 0.5 + half, y - 0.38, y + 0.02
            corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
            yield Polygon(corners, sprites.CREAM, sprites.NIGHT, span)
            yield Label((x + 0.5, y - 0.085), name, sprites.NIGHT, span)


def _speeches(level: WeaverLevel) -> list[str]:
    speakers = {character.number: character for _, character in level.characters}
    speeches = [
        f"{character_id(number)} {one_line(each.name, 60)}".rstrip()
        + (f": {one_line(each.text, _LONGEST_SPEECH)}" if each.text else "")
        for number, each in sorted(speakers.items())[:_MOST_SPEECHES]
    ]
    return [*speeches, "and more"] if len(speakers) > _MOST_SPEECHES else speeches


def _legend(level: WeaverLevel) -> Iterator[LegendEntry]:
    for cell_type in (CellType.START, CellType.EXIT, CellType.CHARACTER, CellType.HOLE, CellType.PLANTS):
        for _, word in islice(level.model.each(cell_type), 1):
            tile = swatch(level, read_word("p") if cell_type is CellType.PLANTS else word)
            yield LegendEntry(tile, tile.name)
