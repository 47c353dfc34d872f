"""A scene as the tree of nodes that Godot would make of it, with the scenes that it instances."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import cos, radians, sin
from typing import NamedTuple

from levelsmith.formats.grid.godot.resources import GodotFile, Settings, Value, stem_of
from levelsmith.formats.grid.godot.syntax import Section, strings_in
from levelsmith.kit.layered.reading import Budget, Cost, UnreadableError
from levelsmith.kit.layered.shapes import Pixel
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, TOO_LARGE
from levelsmith.text.characters import quote
from levelsmith.text.source import Span

_DEEPEST = 20


class Transform(NamedTuple):
    across: Pixel = (1, 0)
    down: Pixel = (0, 1)
    origin: Pixel = (0, 0)

    def of(self, point: Pixel) -> Pixel:
        x, y = self._stretched(point)
        return x + self.origin[0], y + self.origin[1]

    def _stretched(self, point: Pixel) -> Pixel:
        x, y = point
        return x * self.across[0] + y * self.down[0], x * self.across[1] + y * self.down[1]

    @property
    def is_upright(self) -> bool:
        return max(abs(self.across[1]), abs(self.down[0])) < 1e-3

    def at(self, point: Pixel) -> "Transform":
        return self._replace(origin=self.of(point))

    def inside(self, node: "SceneNode") -> "Transform":
        """Returns the transform of a child. A node that is not drawn passes none on."""
        if node.type == "Node":
            return Transform()
        (x, y), (wide, high) = node.numbers("position", 0, 0), node.numbers("scale", 1, 1)
        turn = node.number("rotation", radians(node.number("rotation_degrees")))
        parent = Transform() if node.flag("top_level") else self
        across, down = (wide * cos(turn), wide * sin(turn)), (-high * sin(turn), high * cos(turn))
        result = Transform(parent._stretched(across), parent._stretched(down), parent.of((x, y)))
        if max(abs(number) for pair in result for number in pair) > 1e9:
            raise node.wrong("scale")
        return result


@dataclass(eq=False)
class SceneNode(Settings):
    name: str
    span: Span
    is_own: bool
    """Whether the map's own file has a section for it."""
    scenes: list[str] = field(default_factory=list)
    """The scene that it instances, and those that this inherits."""
    groups: list[str] = field(default_factory=list)
    children: dict[str, "SceneNode"] = field(default_factory=dict)
    unread: str = ""
    """Why the scene that it instances is missing from it."""

    def descendants(self) -> Iterator["SceneNode"]:
        waiting = list(self.children.values())
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children.values()


def instantiate(
    file: GodotFile, budget: Budget, user: Span | None = None, trail: Sequence[str] = ()
) -> SceneNode:
    """`user` is the node of the map that the scene is a part of, unless it is the map."""
    root = None
    for section in file.sections:
        if section.tag != "node":
            continue
        head = user or section.head
        budget.spend(Cost.NODES, 1, head)
        budget.spend(Cost.VALUES, len(section.properties), head)
        name = section.attribute("name")
        parent = _descend(root, section.attribute("parent"), budget) if root else None
        is_edit = not section.text("type") and not section.text("instance")
        node = parent.children.get(name) if parent and is_edit else None
        node = node or _new_node(section, file, budget, head, trail)
        node.name, node.head, node.span, node.is_own = name, head, user or section.span, user is None
        node.values.update((key, Value(text, file)) for key, text in section.properties.items())
        node.groups += strings_in(section.text("groups"))
        if parent:
            parent.children[name] = node
        root = root or node
    if root is None:
        raise UnreadableError(SYNTAX_ERROR, user or file.sections[0].head.before, "the scene has no node")
    return root


def _descend(node: SceneNode, path: str, budget: Budget) -> SceneNode:
    """A parent that is not there lies in a scene that was not read."""
    for name in path.split("/"):
        if name != "." and name not in node.children:
            budget.spend(Cost.NODES, 1, node.head)
            node.children[name] = SceneNode("Node2D", {}, node.head, name, node.span, is_own=False)
        node = node.children.get(name, node)
    return node


def _new_node(
    section: Section, file: GodotFile, budget: Budget, head: Span, trail: Sequence[str]
) -> SceneNode:
    if not section.text("instance"):
        return SceneNode(section.attribute("type"), {}, head, "", head, is_own=False)
    if not (named := file.named_file(section.text("instance"))):
        raise UnreadableError(INVALID_VALUE, head, "this node instances a scene that the file does not list")
    return instance_of(named, file, budget, head, trail)


def instance_of(
    named: tuple[str, Span], file: GodotFile, budget: Budget, head: Span, trail: Sequence[str] = ()
) -> SceneNode:
    """Returns the root of a scene that a file names."""
    path, other = named[0], file.library.open(*named)
    if path in trail:
        circle = " instances ".join(quote(stem_of(each)) for each in (*trail[trail.index(path) :], path))
        raise UnreadableError(INVALID_VALUE, head, f"scenes instance each other without end: {circle}")
    if len(trail) > _DEEPEST:
        raise UnreadableError(TOO_LARGE, head, f"scenes are instanced more than {_DEEPEST} deep")
    if isinstance(other, str):
        node = SceneNode("", {}, head, stem_of(path), head, is_own=False)
        node.unread = f"the scene {quote(path.rpartition('/')[2])} {other}"
    else:
        node = instantiate(other, budget, head, (*trail, path))
    node.scenes.insert(0, stem_of(path))
    return node
