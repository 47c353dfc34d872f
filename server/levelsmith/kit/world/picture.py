"""The overview of a world: its maps side by side, with an arrow for each way from one to another."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import dist

from levelsmith.kit.world.world import Doorway, World
from levelsmith.play.map import Part
from levelsmith.play.route import Point
from levelsmith.scene.grid_scene import Style
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Frame, Line, Polygon, Shape, Tiles, centre
from levelsmith.text.phrases import count, listing

TITLE = "World"
_USUAL_PIXELS = 1600
_FRAME, _LOST, _ARROW = "#5b6784", "#d92d20", "#14a877"
_HEAD = 0.7


def overview(world: World, style: Style, unreached: Collection[str]) -> Scene:
    """Return the picture of a world that is not proved as a whole."""
    grid = world.atlas.composed(world.grids)
    scene = Scene(TITLE, grid.width, grid.height, [Layer("tiles", [Tiles(grid)])], ruled=False)
    scene = annotated(replace(scene, cell_width=style.cell_width, paper=style.paper), world, style, unreached)
    plans = world.plans
    lost = [f"the player cannot get to {plan.name}" for key, plan in plans.items() if key in unreached]
    unread = [f"{plan.name} cannot be read" for plan in plans.values() if plan.draw is None]
    captions = [
        f"{plan.name} leads to {listing([plans[to].name for to in world.leads[key]])}"
        for key, plan in plans.items()
        if world.leads[key]
    ]
    return replace(scene, warnings=[*lost, *unread], captions=captions)


def annotated(scene: Scene, world: World, style: Style, unreached: Collection[str]) -> Scene:
    """Return a picture of a world's sheet with the maps' names and links. Those lie just above the tiles."""
    doorways = [(key, each) for key, plan in world.plans.items() for each in plan.doorways]
    arrows = [shape for key, doorway in doorways for shape in _arrow(world, key, doorway)]
    tiles, *others = scene.layers
    return replace(
        scene,
        title=TITLE,
        layers=[tiles, Layer("links", arrows), *others, Layer("levels", list(_frames(world, unreached)))],
        facts=[count(len(world.plans), "map"), count(len(doorways), "link"), *scene.facts],
        interactions=(),
        scale=min(max(_USUAL_PIXELS // max(scene.width, scene.height), 4), style.scale or 32),
    )


def _frames(world: World, unreached: Collection[str]) -> Iterator[Frame]:
    for slot, keys in world.atlas.slots:
        for key in keys:
            part, color = world.atlas.parts[key], _LOST if key in unreached else _FRAME
            yield Frame(part[:2], part[2:], color, world.plans[key].name, field=(slot[:2], slot[2:]))


def _arrow(world: World, key: str, doorway: Doorway) -> Iterator[Shape]:
    """Draw an arrow from a doorway to its arrival. A box has neither, and its edge stands in."""
    atlas, (left, top, *_) = world.atlas, world.atlas.parts[doorway.to]
    arrival = world.arrival_of(doorway)
    starts = [_nearest_in(atlas.parts[key], (left, top))]
    if key in world.grids:
        starts = [centre(atlas.on_sheet(key, cell)) for cell in doorway.cells]
    aim = centre(arrival) if arrival else _nearest_in(atlas.parts[doorway.to], starts[0])
    start = min(starts, key=lambda point: dist(point, aim))
    if dist(start, aim) < 2 * _HEAD:
        return
    dx, dy = ((a - b) / dist(start, aim) * _HEAD for a, b in zip(start, aim, strict=True))
    x, y = aim[0] + dx / 2, aim[1] + dy / 2
    yield Line([start, (x + dx, y + dy)], _ARROW, dashed=True, width=2.5)
    yield Polygon(
        [(x, y), (x + dx + dy / 2, y + dy - dx / 2), (x + dx - dy / 2, y + dy + dx / 2)], _ARROW, None
    )


def _nearest_in(part: Part, point: Point) -> Point:
    left, top, width, height = part
    return min(max(point[0], left), left + width), min(max(point[1], top), top + height)
