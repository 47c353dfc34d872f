"""These are the pictures of a level with its route, and of one room."""

from collections.abc import Iterator
from functools import partial

from levelsmith.formats.game.picture import proof_picture
from levelsmith.formats.rooms import facts
from levelsmith.formats.rooms.level import RoomsLevel
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.figures import box, line
from levelsmith.scene.grid_scene import Style, grid_scene, written_scene
from levelsmith.scene.looks import door
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Frame
from levelsmith.text.phrases import count
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.tile import Icon, Tile

_FRAMES = {
    RoomSet.RANDOM: "#737985",
    RoomSet.SIDES: "#2b7a8c",
    RoomSet.DROP: "#b3590f",
    RoomSet.LANDING: "#4f7d22",
}
_STYLE = Style(scale=22)
_ROOM_SCALE = 40
_LARGEST_ROOM = 100
_MOST_FRAMES = 20_000
"""More rooms than this are so small that their frames would hide them."""

_DOORS = door("E", "entrance", TileKind.START), door("X", "exit", TileKind.EXIT)
_PINK = "#d6336c"
_CROSS = (
    box(2, 2, 28, 28, "#fde3ec", _PINK),
    line(_PINK, 3, (10, 10), (22, 22)),
    line(_PINK, 3, (22, 10), (10, 22)),
)
_REMOVED = Tile("", "removed by repair", _PINK, icon=Icon.FIGURE, glyph="x", figure=_CROSS)


def level_picture(level: RoomsLevel, query: RouteQuery, route: Route) -> Scene:
    plan, notes, captions = level.plan, [f"seed {level.seed}"], []
    if level.removed:
        notes.append(f"{count(len(level.removed), 'tile')} removed")
    if plan.restarts:
        notes.append(count(plan.restarts, "restart"))
    if level.first_stuck and not level.stuck:
        when = "In the first attempt" if plan.restarts else "Before repair"
        captions.append(f"{when}, {level.explain(level.first_stuck)}.")
    cleared = (cell for cell in level.removed if level.grid.at(cell) is level.builder.tiles.empty)
    marks = dict.fromkeys(cleared, _REMOVED) | dict(zip(level.doors, _DOORS, strict=False))
    layers = [Layer("rooms", list(_frames(level)) if len(level.rooms) <= _MOST_FRAMES else [])]
    draw = partial(grid_scene, level, style=_STYLE, marks=marks, layers=layers)
    if level.judged and not level.stuck:
        answer = None if query == RouteQuery() else route
        return proof_picture(level.judged, query, answer, level.unreached, draw, notes, captions)
    reached = map(level.game.board.cell, level.stuck.reached if level.stuck else ())
    return draw(query, route, reached=reached, facts=notes, captions=captions)


def room_picture(file: RoomsFile, room: Room) -> Scene:
    """Returns a room as it is written, with its chance tiles, and with gaps where it is too small."""
    width, height = size = file.options.size
    return written_scene(
        room.label,
        room.text,
        file.level_tiles,
        size,
        scale=_ROOM_SCALE,
        largest=(max(width, _LARGEST_ROOM), max(height, _LARGEST_ROOM)),
        facts=[f"line {room.line}", *facts.of_room(file, room)],
        warnings=facts.flaws(file, room),
    )


def _frames(level: RoomsLevel) -> Iterator[Frame]:
    """The rooms of the route come last, so that a shared border has their color."""
    grid = level.builder.stitcher.rooms
    for index, room in sorted(enumerate(level.rooms), key=lambda each: each[1].set is not RoomSet.RANDOM):
        assert room.set is not None
        yield Frame(grid.corner(index), grid.room_size, _FRAMES[room.set], room.label, room.span)
