"""The route that a scene shows."""

from collections.abc import Iterator

from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import Line
from levelsmith.tilemap.grid import Cell

ROUTE_LAYER = "route"


def route_lines(scene: Scene) -> Iterator[Line]:
    shapes = (shape for layer in scene.layers if layer.name == ROUTE_LAYER for shape in layer.shapes)
    return (shape for shape in shapes if isinstance(shape, Line) and shape.points)


def route_cells(scene: Scene) -> set[Cell]:
    return {(int(x), int(y)) for line in route_lines(scene) for x, y in line.points}
