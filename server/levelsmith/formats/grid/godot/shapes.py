"""The collision shapes of a node, in the pixels of its scene, and which of them stop the player."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levelsmith.formats.grid.godot.nodes import SceneNode, Transform
from levelsmith.formats.grid.godot.resources import Settings
from levelsmith.kit.layered.reading import UnreadableError
from levelsmith.kit.layered.shapes import Pixel, rectangle
from levelsmith.lint.shared import INVALID_VALUE

SHAPE_NODES = ("CollisionShape2D", "CollisionPolygon2D")
_BITS = re.compile(r"-?[0-9]{1,10}")

Outline = tuple[str, Sequence[Pixel]]
"""A shape's form and its corners."""


class PlayerLayers(NamedTuple):
    """The collision layers of the player. In a scene without one, every layer counts."""

    mask: int = -1
    layer: int = 0
    """Only in Godot 3 is a body also stopped by what has it in its mask."""

    @staticmethod
    def of(player: Settings, *, is_godot_3: bool) -> "PlayerLayers":
        """A player whose mask is empty gets it from a script."""
        layer = _bits(player, "collision_layer") if is_godot_3 else 0
        return PlayerLayers(_bits(player, "collision_mask") or -1, layer)

    def meet(self, body: Settings, prefix: str = "") -> bool:
        layer, mask = _bits(body, f"{prefix}collision_layer"), _bits(body, f"{prefix}collision_mask")
        return bool(layer & self.mask or mask & self.layer)


def _bits(body: Settings, key: str) -> int:
    if not _BITS.fullmatch(text := body.raw(key) or "1"):
        raise body.wrong(key)
    return int(text)


class Collider(NamedTuple):
    node: SceneNode
    transform: Transform

    def outline(self, *, is_godot_3: bool) -> Outline:
        shape = self.node.resource("shape", "shape")
        if shape:
            form, corners = outline_of(shape, is_godot_3=is_godot_3)
        else:
            form, corners = "polygon", pairs(self.node.numbers("polygon"))
            if self.node.number("build_mode"):
                form, corners = "polyline", [*corners, *corners[:1]]
        return transformed((form, corners), self.transform)


def transformed(outline: Outline, transform: Transform) -> Outline:
    form, corners = outline
    if not corners:
        return "point", [transform.origin]
    if not form.startswith("poly") and not transform.is_upright:
        form = "polygon"
    return form, list(map(transform.of, corners))


def colliders_of(node: SceneNode, transform: Transform) -> Iterator[Collider]:
    for child in node.children.values():
        is_set = child.raw("shape") or child.raw("polygon")
        if child.type in SHAPE_NODES and is_set and not child.flag("disabled"):
            yield Collider(child, transform.inside(child))


def outline_of(shape: Settings, *, is_godot_3: bool) -> Outline:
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
            return "polyline", pairs([*shape.numbers("a", 0, 0), *shape.numbers("b", 0, 10)])
        case "ConcavePolygonShape2D":
            ends = pairs(shape.numbers("segments"))
            if ends[1:-1:2] != ends[2::2]:
                message = "this shape's segments are not joined, which Levelsmith cannot read yet"
                raise UnreadableError(
                    INVALID_VALUE, shape.head, message, "use a CollisionPolygon2D for each wall"
                )
            return "polyline", ends
        case _:
            return "polygon", pairs(shape.numbers("points"))


def _centred(width: float, height: float) -> list[Pixel]:
    return rectangle((-width / 2, -height / 2), (width, height))


def pairs(numbers: Sequence[float]) -> list[Pixel]:
    return list(zip(numbers[::2], numbers[1::2], strict=False))
