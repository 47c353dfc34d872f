"""The collision shapes of a node, in the pixels of its scene."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levelsmith.formats.grid.godot.nodes import SceneNode, Transform
from levelsmith.formats.grid.godot.resources import Settings
from levelsmith.kit.layered.shapes import Pixel, rectangle

SHAPE_NODES = ("CollisionShape2D", "CollisionPolygon2D")


class Collider(NamedTuple):
    node: SceneNode
    transform: Transform

    def outline(self, *, is_godot_3: bool) -> tuple[str, list[Pixel]]:
        """Returns its form and its corners."""
        shape = self.node.resource("shape", "shape")
        if shape:
            form, corners = _outline(shape, is_godot_3)
        else:
            form, corners = "polygon", _pairs(self.node.numbers("polygon"))
            if self.node.number("build_mode"):
                form, corners = "polyline", [*corners, *corners[:1]]
        if not corners:
            return "point", [self.transform.origin]
        if not form.startswith("poly") and not self.transform.is_upright:
            form = "polygon"
        return form, list(map(self.transform.of, corners))


def colliders_of(node: SceneNode, transform: Transform) -> Iterator[Collider]:
    for child in node.children.values():
        is_set = child.raw("shape") or child.raw("polygon")
        if child.type in SHAPE_NODES and is_set and not child.flag("disabled"):
            yield Collider(child, transform.inside(child))


def _outline(shape: Settings, is_godot_3: bool) -> tuple[str, Sequence[Pixel]]:
    radius = shape.number("radius", 10)
    match shape.type:
        case "RectangleShape2D":
            across, down = shape.numbers("extents", 10, 10)
            return "", _centred(*shape.numbers("size", 2 * across, 2 * down))
        case "CircleShape2D":
            return "ellipse", _centred(2 * radius, 2 * radius)
        case "CapsuleShape2D":
            height = shape.number("height", 20) + 2 * radius if is_godot_3 else shape.number("height", 30)
            return "capsule", _centred(2 * radius, height)
        case "SegmentShape2D":
            return "polyline", _pairs([*shape.numbers("a", 0, 0), *shape.numbers("b", 0, 10)])
        case "ConcavePolygonShape2D":
            return "polyline", _pairs(shape.numbers("segments"))
        case _:
            return "polygon", _pairs(shape.numbers("points"))


def _centred(width: float, height: float) -> list[Pixel]:
    return rectangle((-width / 2, -height / 2), (width, height))


def _pairs(numbers: Sequence[float]) -> list[Pixel]:
    return list(zip(numbers[::2], numbers[1::2], strict=False))
