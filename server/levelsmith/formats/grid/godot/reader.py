"""Fills the model of layers from the nodes of a Godot scene."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import partial

from levelsmith.formats.grid.godot.nodes import SceneNode, Transform, instantiate
from levelsmith.formats.grid.godot.resources import REFERENCE, GodotFile, GodotFiles, Value, stem_of
from levelsmith.formats.grid.godot.shapes import Collider, colliders_of
from levelsmith.formats.grid.godot.syntax import strings_in
from levelsmith.formats.grid.godot.tilemaps import TILE_MAPS, TileLayer, tile_layers
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.layered.lattice import Lattice, finest, move_onto
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import MapLayer, MapObject, Occupant, Properties, Stack, StackText
from levelsmith.kit.layered.reading import Budget, Cost, MapFiles, UnreadableError
from levelsmith.kit.layered.rules import MISSING_TILESET
from levelsmith.kit.layered.shapes import Footprint, Pixel
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import TOO_LARGE, WRONG_ROOM_SIZE
from levelsmith.text.source import Source
from levelsmith.tilemap.kinds import TileKind

_OFF_THE_MAP = re.compile(r"CanvasLayer|Parallax.*|.*Viewport|Control|.*Container|Collision(Shape|Polygon)2D")
_FOLDERS = ("Node", "Node2D", "YSort")
_FIXED_BODIES = ("StaticBody2D", "AnimatableBody2D")
_PLACES = re.compile(r".*Body2D|Area2D|Marker2D|Position2D")
"""Of an instanced scene's nodes, only these and other instances can be things of the level."""
_DRAWN = re.compile(r".*Sprite(2D)?|Node2D|Path2D|Polygon2D|")
_SCENE_PATH = re.compile(r"res://.*\.t?scn")
_DEEPEST = 100
_LONGEST_PROPERTY = 2000
_HEADROOM = 8


def read_levels(source: Source, files: MapFiles, options: GameOptions) -> list[StackText]:
    stack = _SceneReader(source, files, MapLegend(options)).stack()
    return [StackText(source.span(0, len(source.text)), lambda: stack)]


class _SceneReader:
    def __init__(self, source: Source, files: MapFiles, legend: MapLegend) -> None:
        self._source, self._files, self._legend = source, files, legend
        self._file = GodotFile(GodotFiles(files), source)
        self._tiles: list[TileLayer] = []
        self._folders: list[MapLayer] = []
        self._unread: dict[str, Violation] = {}
        self._lattice = Lattice((0, 0), (1, 1))

    def stack(self) -> Stack:
        if not self._file.sections:
            raise UnreadableError(WRONG_ROOM_SIZE, self._source.span(0, 0), "the scene has no node")
        root = instantiate(self._file, Budget())
        self._visit(root, Transform(), (), "")
        if not self._tiles:
            cause = next((each.finding.message for each in self._unread.values()), None)
            advice = cause or "if it is no level, leave it out of files in levelsmith.toml"
            raise UnreadableError(
                WRONG_ROOM_SIZE, root.head, "the scene has no tile map with any tile", advice
            )
        lattices = {each.layer: each.lattice for each in self._tiles}
        self._lattice = finest(lattices, self._legend)
        move_onto(self._lattice, lattices)
        layers = [*lattices, *(each for each in self._folders if each.objects)]
        stack = Stack(self._source, root.head, "Godot", self._lattice.cell, None, layers)
        stack.origin, stack.headroom, stack.keeps_walls = self._lattice.origin, _HEADROOM, True
        stack.art = [each.art for each in sorted(self._tiles, key=lambda each: each.depth) if each.art]
        stack.warnings = list(self._unread.values())
        return stack

    def _visit(self, node: SceneNode, outer: Transform, groups: Sequence[MapLayer], path: str) -> None:
        """A node that a key matches is one thing, and its parts are not looked at."""
        if len(groups) > _DEEPEST:
            raise UnreadableError(TOO_LARGE, node.head, f"nodes are nested more than {_DEEPEST} deep")
        transform = outer.inside(node)
        if node.type in TILE_MAPS:
            self._tiles += tile_layers(node, transform, groups, self._files)
        elif groups and _is_a_thing(node):
            things = list(self._objects(node, transform, groups[0], path))
            groups[0].objects += things
            if self._legend.key(things[0].occupant):
                return
        if node.unread:
            advice = "any walls in it are missing from the level; put the file there, or give the node a key"
            finding = Finding(node.head, node.unread, help=advice, severity=Severity.WARNING)
            self._unread.setdefault(node.unread, Violation(MISSING_TILESET, finding))
        if node.children:
            self._folders.append(folder := MapLayer(node.name, node.head, node.span, groups))
            for child in node.children.values():
                if not _OFF_THE_MAP.fullmatch(child.type):
                    self._visit(child, transform, folder.lineage, posixpath.join(path, child.name))

    def _objects(
        self, node: SceneNode, transform: Transform, layer: MapLayer, path: str
    ) -> Iterator[MapObject]:
        """Yields one for each collision shape of a wall or an area, and else only one."""
        names = list(dict.fromkeys([*node.scenes, node.name, *node.groups]))
        occupant = Occupant(names, node.name, None, [_properties(node, path)], layers=layer.lineage)
        colliders = list(colliders_of(node, transform))
        is_fixed = node.type in _FIXED_BODIES and bool(colliders) and bool(node.number("collision_layer", 1))
        if not colliders:
            inner = (colliders_of(each, transform.inside(each)) for each in node.children.values())
            colliders = [collider for each in inner for collider in each]
        if not colliders:
            yield MapObject(
                occupant, node.head, node.span, partial(self._footprint, "point", [transform.origin]), path
            )
        for collider in colliders if is_fixed or node.type == "Area2D" else colliders[:1]:
            kind = TileKind.PLATFORM if collider.node.flag("one_way_collision") else TileKind.SOLID
            solid = occupant._replace(collision=kind if is_fixed else None)
            yield MapObject(solid, node.head, node.span, partial(self._shape, collider), path)

    def _shape(self, collider: Collider) -> Footprint:
        form, corners = collider.outline(is_godot_3=self._file.sections[0].text("format") in ("1", "2"))
        self._files.budget.spend(Cost.CORNERS, len(corners), collider.node.head)
        return self._footprint(form, corners)

    def _footprint(self, form: str, corners: Sequence[Pixel]) -> Footprint:
        (left, top), cell = self._lattice
        return Footprint(form, (-left, -top), 0, corners, cell)


def _is_a_thing(node: SceneNode) -> bool:
    """A plain node that holds things, or tiles, is only their layer."""
    if node.type in _FOLDERS:
        inner = list(node.children.values())
        is_a_folder = not node.scenes and any(each.scenes or each.type in _FOLDERS for each in inner)
        if is_a_folder or sum(bool(_PLACES.fullmatch(each.type)) for each in inner) > 1 > len(node.scenes):
            return False
        if any(each.type in TILE_MAPS for each in inner):
            return False
    if node.scenes or node.groups or _PLACES.fullmatch(node.type):
        return node.type != "Node"
    return node.is_own and bool(_DRAWN.fullmatch(node.type)) and bool(node.type)


def _properties(node: SceneNode, path: str) -> Properties:
    short = {name: value for name, value in node.values.items() if len(value.text) < _LONGEST_PROPERTY}
    return {name.removeprefix("metadata/"): _property(value, path) for name, value in short.items()}


def _property(value: Value, path: str) -> str | tuple[str, ...]:
    """A resource stands for its file's name, and the path to a node for that node's id."""
    if "Resource(" in value.text:
        named = (value.file.named_file(each[0]) for each in REFERENCE.finditer(value.text))
        found = [stem_of(each[0]) for each in named if each]
    elif "NodePath(" in value.text:
        found = [posixpath.normpath(posixpath.join(path, each)) for each in strings_in(value.text) if each]
    elif '"' in value.text:
        found = [stem_of(each) if _SCENE_PATH.fullmatch(each) else each for each in strings_in(value.text)]
    else:
        return "" if value.text == "null" else value.text
    return found[0] if len(found) == 1 else tuple(found)
