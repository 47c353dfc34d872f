"""The picture of a level with its route, and of one room."""

from collections.abc import Iterator, Sequence

from levelsmith.formats.rooms.level import RoomsLevel
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.play.route import RouteQuery, cell_holding, reached_from
from levelsmith.scene.figures import box, line
from levelsmith.scene.looks import door
from levelsmith.scene.marks import ALARM, FROM, ROUTE, TO, marked
from levelsmith.scene.scene import Interaction, Layer, LegendEntry, Scene
from levelsmith.scene.shapes import Frame, Line, Tiles, Tint, centre
from levelsmith.text.phrases import count, percentage
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.tile import Icon, Stroke, Tile

_REPAIR = "#d6336c"
_FRAMES = {
    RoomSet.RANDOM: "#737985",
    RoomSet.SIDES: "#2b7a8c",
    RoomSet.DROP: "#b3590f",
    RoomSet.LANDING: "#4f7d22",
}
_CELL_WIDTH = 2
_LEVEL_SCALE = 22
_ROOM_SCALE = 40
_LARGEST_CLOSE_UP = 100
_MOST_KEYS = 24
_MOST_FRAMES = 20_000
"""More rooms than this are so small that their frames would hide them."""


def _crossed(color: str) -> tuple[Stroke, ...]:
    return (
        box(2, 2, 28, 28, "#fde3ec", color),
        line(color, 3, (10, 10), (22, 22)),
        line(color, 3, (22, 10), (10, 22)),
    )


_ENTRANCE = door("E", "entrance", TileKind.START)
_EXIT = door("X", "exit", TileKind.EXIT)
_REMOVED = Tile("", "removed by repair", _REPAIR, icon=Icon.FIGURE, glyph="x", figure=_crossed(_REPAIR))
_MISSING = Tile("", "missing", ALARM, icon=Icon.HATCH, glyph="??")


def picture(level: RoomsLevel, query: RouteQuery) -> Scene:
    plan, (width, height) = level.plan, level.size
    marks = dict.fromkeys(level.removed, _REMOVED)
    marks |= zip(level.doors or (), (_ENTRANCE, _EXIT), strict=False)
    if query.ends:
        route = level.route_between(*query.ends)
        reached = [] if route.reachable else list(reached_from(level.game, query.ends[0]))
        ends = zip((cell_holding(end, level.size) for end in query.ends), (FROM, TO), strict=True)
        marks |= {cell: mark for cell, mark in ends if cell}
    else:
        route = level.own_route
        reached = [] if level.playable else list(map(plan.last.stitched.board.cell, level.stuck.reached))
    grid = marked(level.grid, marks, reached)
    layers = (
        Layer("tiles", [Tiles(grid, level.origins)]),
        Layer("reach", [Tint(sorted(reached), ROUTE)] if reached else []),
        Layer("rooms", list(_frames(level)) if len(plan.last.stitched.templates) <= _MOST_FRAMES else []),
        Layer("route", [Line([centre((int(x), int(y))) for x, y in route.points], ROUTE)] * route.reachable),
    )
    facts = [f"seed {level.seed}", count(int(route.length), "move") if route.reachable else "no route"]
    facts += [f"{count(len(plan.last.removed), 'tile')} removed"] * bool(plan.last.removed)
    facts += [count(plan.restarts, "restart")] * bool(plan.restarts)
    captions = []
    if level.playable and plan.first.moves is None:
        when = "In the first attempt" if plan.restarts else "Before repair"
        captions.append(f"{when}, {level.explain(plan.first, level.first_stuck)}.")
    return Scene(
        level.name,
        width,
        height,
        layers,
        facts,
        [f"{problem.rule}: {problem.message}" for problem in level.problems],
        _legend(level.file, grid),
        [Interaction.PICK_TWO_POINTS],
        scale=_LEVEL_SCALE,
        cell_width=_CELL_WIDTH,
        ruled=False,
        captions=captions,
    )


def close_up(file: RoomsFile, room: Room, facts: Sequence[str], warnings: Sequence[str]) -> Scene:
    """A room as it is written, with its chance tiles, and with gaps where it is too small."""
    right_width, right_height = file.options.size
    rows = [
        row[: max(right_width, _LARGEST_CLOSE_UP)]
        for row in room.rows[: max(right_height, _LARGEST_CLOSE_UP)]
    ]
    width, height = max(right_width, *map(len, rows)), max(right_height, len(rows))
    spellings = {spelling: number for number, spelling in enumerate(dict.fromkeys("".join(rows)), start=2)}
    cells = [int(x < right_width and y < right_height) for y in range(height) for x in range(width)]
    written = {(x, y): spelling for y, row in enumerate(rows) for x, spelling in enumerate(row)}
    for (x, y), spelling in written.items():
        cells[y * width + x] = spellings[spelling]
    tiles = [file.legend.tile(spelling) for spelling in (file.legend.empty, *spellings)]
    grid = Grid(width, height, [tiles[0], _MISSING, *tiles[1:]], cells)
    origins = [
        room.cell_span(x, y) if (x, y) in written else None for y in range(height) for x in range(width)
    ]
    extra = [(x, y) for x, y in written if x >= right_width or y >= right_height]
    layers = (Layer("tiles", [Tiles(grid, origins)]), Layer("extra", [Tint(extra, ALARM)] if extra else []))
    title = room.title if room.set else "Room"
    legend = _legend(file, grid)
    return Scene(
        title, width, height, layers, facts, warnings, legend, scale=_ROOM_SCALE, cell_width=_CELL_WIDTH
    )


def _frames(level: RoomsLevel) -> Iterator[Frame]:
    """The rooms of the route last, so that theirs is the color of a shared border."""
    rooms, stitched = level.builder.stitcher.rooms, level.plan.last.stitched
    for index in sorted(range(len(stitched.templates)), key=lambda index: stitched.roles[index] > 0):
        room = stitched.templates[index]
        assert room.set is not None
        yield Frame(
            rooms.corner(index), rooms.room_size, _FRAMES[room.set], f"{room.set} {room.number}", room.span
        )


def _legend(file: RoomsFile, grid: Grid) -> list[LegendEntry]:
    """In the order of the file's legend, then the picture's own marks."""
    meanings = file.legend.meanings
    known = [*map(file.legend.tile, meanings), _ENTRANCE, _EXIT, FROM, TO]
    order = {tile: place for place, tile in enumerate(known)}
    shown = [
        tile for number in sorted(set(grid.cells)) if (tile := grid.palette[number]).icon is not Icon.NONE
    ]
    entries = []
    for tile in sorted(shown, key=lambda tile: order.get(tile, len(order)))[-_MOST_KEYS:]:
        chance = meanings[tile.spelling].chance if order.get(tile, len(known)) < len(meanings) else 1
        says_chance = chance == 1 or "%" in tile.name
        entries.append(LegendEntry(tile, tile.name if says_chance else f"{tile.name}, {percentage(chance)}"))
    return entries
