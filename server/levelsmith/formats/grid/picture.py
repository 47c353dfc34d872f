"""The picture of a level with its route, and of a text that is no level yet."""

from collections.abc import Collection

from levelsmith.formats.grid.level import GridLevel
from levelsmith.formats.grid.reading import Reading
from levelsmith.limits import MAX_CELLS
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.marks import ALARM, FROM, REACHED, ROUTE, TO, marked
from levelsmith.scene.scene import Interaction, Layer, LegendEntry, Scene
from levelsmith.scene.shapes import Line, Tiles, Tint, centre
from levelsmith.text.phrases import count
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Icon, Tile

_CELL_WIDTH = 2
_USUAL_PIXELS = 900
_SCALES = (16, 36)
_MOST_KEYS = 24
_MOST_WARNINGS = 5

_MISSING = Tile("", "missing or unknown", ALARM, icon=Icon.HATCH, glyph="??")


def picture(level: GridLevel, query: RouteQuery) -> Scene:
    world, outcome, (width, height) = level.world, level.outcome, level.size
    facts = [f"seed {level.seed}"] * bool(world.gambles) + [f"{width}x{height}"]
    marks: dict[Cell, Tile] = {}
    places: Collection[int] = ()
    route: Route | None = None
    if query.ends:
        route, places = level.route_between(*query.ends)
        marks |= zip(((int(x), int(y)) for x, y in query.ends), (FROM, TO), strict=True)
    elif world.player:
        route = level.route if world.has_goal else None
        places = outcome.everywhere.reached if outcome.unreached or not outcome.playable else ()
    if route:
        facts.append(count(int(route.length), "move") if route.reachable else "no route")
    reached = sorted(cell for cell in map(outcome.board.cell, places) if cell[1] >= 0)
    grid = marked(level.grid, marks, reached)
    lost = list(map(world.cell, outcome.unreached)) if world.player else []
    points = [centre((int(x), int(y))) for x, y in route.points] if route else []
    layers = (
        Layer("tiles", [Tiles(grid, level.origins)]),
        Layer("reach", [Tint(cells, color) for cells, color in ((reached, ROUTE), (lost, ALARM)) if cells]),
        Layer("route", [Line(points, ROUTE)] if points else []),
    )
    warnings = [f"{problem.rule}: {problem.message}" for problem in level.problems]
    if len(warnings) > _MOST_WARNINGS + 1:
        warnings[_MOST_WARNINGS:] = ["and more, which `levelsmith check` lists"]
    return Scene(
        level.name,
        width,
        height,
        layers,
        facts,
        warnings,
        _legend(level.reading, grid),
        [Interaction.PICK_TWO_POINTS] if world.player else [],
        scale=_scale(width, height),
        cell_width=_CELL_WIDTH,
        ruled=False,
    )


def as_written(reading: Reading) -> Scene | None:
    """With every chance tile, and with gaps where a row is too short or a character is no tile."""
    rows, tiles = reading.rows, reading.legend.tiles
    width, height = max(reading.width, *reading.lengths, 0), len(rows)
    if not 0 < width * height <= MAX_CELLS:
        return None
    numbers = {spelling: number for number, spelling in enumerate(tiles, start=1)}
    cells: list[int] = []
    for row in rows:
        cells += (numbers.get(spelling, 0) for spelling in row)
        cells += (int(x >= reading.width) for x in range(len(row), width))
    grid = Grid(width, height, [_MISSING, *tiles.values()], cells)
    origins = [
        reading.span_of((x, y)) if x < len(row) else None for y, row in enumerate(rows) for x in range(width)
    ]
    extra = [(x, y) for y, row in enumerate(rows) for x in range(reading.width, len(row))]
    layers = (Layer("tiles", [Tiles(grid, origins)]), Layer("extra", [Tint(extra, ALARM)] if extra else []))
    return Scene(
        reading.source.stem,
        width,
        height,
        layers,
        ["as written"],
        legend=_legend(reading, grid),
        scale=_scale(width, height),
        cell_width=_CELL_WIDTH,
    )


def _scale(width: int, height: int) -> int:
    return min(max(_USUAL_PIXELS // max(width, height), _SCALES[0]), _SCALES[1])


def _legend(reading: Reading, grid: Grid) -> list[LegendEntry]:
    """In the order of the table, then the picture's own marks."""
    legend = reading.legend
    names = {legend.tiles[spelling]: meaning.summary for spelling, meaning in legend.meanings.items()}
    shown = [grid.palette[number] for number in sorted(set(grid.cells))]
    own = [LegendEntry(tile, names[tile]) for tile in shown if tile in names and tile.icon is not Icon.NONE]
    marks = [LegendEntry(tile, tile.name) for tile in shown if tile in (FROM, TO, REACHED, _MISSING)]
    return own[:_MOST_KEYS] + marks
