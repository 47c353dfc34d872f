"""The pictures that every format on a grid has: a level with its route, and a text as written."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from levelsmith.generators.level import Level, Problem
from levelsmith.play.route import Route, RouteQuery, cell_holding, reached_from
from levelsmith.scene.colors import PAPER, blend
from levelsmith.scene.marks import ALARM, FROM, MISSING, REACHED, ROUTE, TO, marked
from levelsmith.scene.scene import Interaction, Layer, LegendEntry, Scene
from levelsmith.scene.shapes import Line, Tiles, Tint, centre
from levelsmith.text.phrases import count
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tile import Tile
from levelsmith.tilemap.tileset import TileSet

_USUAL_PIXELS = 900
_SCALES = (16, 36)
_MOST_KEYS = 40
_MOST_WARNINGS_OF_A_RULE = 3
_TINT_OPACITY = 0.3


@dataclass(frozen=True)
class Style:
    """What a game's pictures have in common. The fields are those of `Scene`."""

    scale: float | None = None
    """None for one that suits the picture's size."""
    cell_width: int = 2
    paper: str = PAPER
    ruled: bool = False
    route_color: str = ROUTE

    def scale_for(self, grid: Grid) -> float:
        fitting = _USUAL_PIXELS // max(grid.width, grid.height)
        return self.scale or min(max(fitting, _SCALES[0]), _SCALES[1])


PLAIN = Style()


def grid_scene(
    level: Level,
    query: RouteQuery,
    route: Route | None,
    style: Style = PLAIN,
    *,
    grid: Grid | None = None,
    marks: Mapping[Cell, Tile] | None = None,
    reached: Iterable[Cell] = (),
    tints: Iterable[Tint] = (),
    layers: Sequence[Layer] = (),
    over: Sequence[Layer] = (),
    lines: Sequence[Line] | None = None,
    facts: Sequence[str] = (),
    warnings: Sequence[str] | None = None,
    legend: Iterable[LegendEntry] | None = None,
    captions: Sequence[str] = (),
) -> Scene:
    """Returns the picture of a level, with the route that answers a query.

    `grid` replaces the level's own where a tile's look depends on its neighbours, and `marks` are written
    over it. `reached` shows how far a stuck player gets. `layers` lie between the shading and the route,
    and `over` above it. `lines`, `warnings` and `legend` replace what would be made of the route, the
    problems and the tiles.
    """
    grid, marks, verdict = grid or level.grid, dict(marks or {}), level.verdict
    assert grid is not None
    if query.ends and verdict and route and not verdict.rules.is_scripted:
        ends = zip((cell_holding(end, level.size) for end in query.ends), (FROM, TO), strict=True)
        marks |= {cell: mark for cell, mark in ends if cell}
        reached = () if route.reachable else reached_from(verdict.rules, query.ends[0])
    reached = sorted(reached)
    grid = marked(grid, marks, reached)
    tints = [tint for tint in (Tint(reached, ROUTE, meaning=REACHED.name), *tints) if tint.cells]
    if lines is None:
        points = [centre((int(x), int(y))) for x, y in route.points] if route else []
        lines = [Line(points, style.route_color)] if points else []
    if route:
        facts = [*facts, count(int(route.length), "move") if route.reachable else "no route"]
    keys = [*legend, *legend_of(dict.fromkeys(marks.values()))] if legend is not None else None
    return Scene(
        level.name,
        grid.width,
        grid.height,
        (
            Layer("tiles", [Tiles(grid, level.origins)]),
            Layer("reach", tints),
            *layers,
            Layer("route", lines),
            *over,
        ),
        facts,
        warnings_of(level.problems) if warnings is None else warnings,
        _without_repeats([*(legend_of(grid.shown()) if keys is None else keys), *_keys_of(tints, style)]),
        [Interaction.PICK_TWO_POINTS] if verdict and not verdict.rules.is_scripted else [],
        scale=style.scale_for(grid),
        cell_width=style.cell_width,
        paper=style.paper,
        ruled=style.ruled,
        captions=captions,
    )


def written_scene(
    title: str,
    text: TextGrid,
    tiles: TileSet,
    size: tuple[int, int],
    *,
    scale: float | None = None,
    largest: tuple[int, int] | None = None,
    facts: Sequence[str] = (),
    warnings: Sequence[str] = (),
) -> Scene:
    """Returns the picture of rows as they are written, even if no level can be made of them.

    What they lack of `size` is hatched, as is what is no tile, and what they have beyond it is shaded.
    """
    width, height = max([size[0], *text.lengths]), max(size[1], len(text.rows))
    if largest:
        width, height = min(width, largest[0]), min(height, largest[1])
    numbers = {tile.spelling: number for number, tile in enumerate(tiles.palette) if tile.spelling in tiles}
    missing = len(tiles.palette)
    cells: list[int] = []
    extra: list[Cell] = []
    for y in range(height):
        row, right_length = text.rows[y][:width] if y < len(text.rows) else "", size[0] if y < size[1] else 0
        cells += (numbers.get(spelling, missing) for spelling in row)
        cells += (missing if x < right_length else 0 for x in range(len(row), width))
        extra += ((x, y) for x in range(right_length, len(row)))
    grid, style = Grid(width, height, [*tiles.palette, MISSING], cells), Style(scale)
    tints = [Tint(extra, ALARM, meaning="beyond the size")] if extra else []
    return Scene(
        title,
        width,
        height,
        (Layer("tiles", [Tiles(grid, text.origins((width, height)))]), Layer("extra", tints)),
        facts,
        warnings,
        [*legend_of(grid.shown()), *_keys_of(tints, style)],
        scale=style.scale_for(grid),
        cell_width=style.cell_width,
    )


def legend_of(tiles: Iterable[Tile]) -> list[LegendEntry]:
    """Returns an entry for each tile that is drawn at all. Tiles of one name share an entry."""
    entries = _without_repeats(LegendEntry(tile, tile.summary) for tile in tiles if not tile.look.is_blank)
    return entries[-_MOST_KEYS:]  # The picture's own marks come last, and must stay.


def warnings_of(problems: Iterable[Problem]) -> list[str]:
    warnings: list[str] = []
    for rule, alike in groupby(problems, key=lambda problem: problem.rule):
        messages = [problem.message for problem in alike]
        if len(messages) > _MOST_WARNINGS_OF_A_RULE + 1:
            messages[_MOST_WARNINGS_OF_A_RULE:] = ["more like these, which `levelsmith check` lists"]
        warnings += (f"{rule}: {message}" for message in messages)
    return warnings


def _keys_of(tints: Iterable[Tint], style: Style) -> list[LegendEntry]:
    swatches = (
        (tint.meaning, blend(style.paper, tint.color, _TINT_OPACITY)) for tint in tints if tint.meaning
    )
    glyph = "░" * style.cell_width
    return [LegendEntry(Tile("", name, look=Look(color, Icon.FLAT, glyph)), name) for name, color in swatches]


def _without_repeats(entries: Iterable[LegendEntry]) -> list[LegendEntry]:
    first: dict[str, LegendEntry] = {}
    for entry in entries:
        first.setdefault(entry.meaning, entry)
    return list(first.values())
