"""The picture of a stitched level, with its rooms, its doors, its repairs and its route."""

from collections.abc import Iterator
from functools import partial

from levelsmith.kit.game.picture import verdict_picture
from levelsmith.kit.stitched.level import StitchedLevel
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.figures import box, line
from levelsmith.scene.grid_scene import Style, grid_scene
from levelsmith.scene.looks import door
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Frame
from levelsmith.text.phrases import count
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.tile import Tile

_FRAMES = ("#737985", "#2b7a8c", "#b3590f", "#4f7d22")
"""A room's frame has the color of its digit."""
_STYLE = Style(scale=22)
_MOST_FRAMES = 20_000
"""More rooms than this are so small that their frames would hide them."""

_DOORS = door("E", "entrance", TileKind.START), door("X", "exit", TileKind.EXIT)
_PINK = "#d6336c"
_CROSS = (
    box(2, 2, 28, 28, "#fde3ec", _PINK),
    line(_PINK, 3, (10, 10), (22, 22)),
    line(_PINK, 3, (22, 10), (10, 22)),
)
_REMOVED = Tile("", "removed by repair", look=Look(_PINK, Icon.FIGURE, "x", figure=_CROSS))


def level_picture(level: StitchedLevel, query: RouteQuery, route: Route) -> Scene:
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
    if level.stuck:
        reached = map(level.verdict.map.board.cell, level.stuck.reached)
        return draw(query, route, reached=reached, facts=notes, captions=captions)
    answer = None if query == RouteQuery() else route
    return verdict_picture(level, level.verdict, query, answer, draw, notes, captions)


def _frames(level: StitchedLevel) -> Iterator[Frame]:
    """The rooms of the route come last, so that a shared border has their color."""
    grid, roles = level.builder.stitcher.rooms, level.plan.last.stitched.roles
    for index, room in sorted(enumerate(level.rooms), key=lambda each: roles[each[0]] > 0):
        yield Frame(
            grid.corner(index), grid.room_size, _FRAMES[int(room.digit) % len(_FRAMES)], room.label, room.span
        )
