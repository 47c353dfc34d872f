"""Fills the model of layers from the nodes of a Godot scene."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from levelsmith.formats.grid.godot.motion import stops_under
from levelsmith.formats.grid.godot.nodes import SceneNode, Transform, instance_of, instantiate
from levelsmith.formats.grid.godot.resources import REFERENCE, GodotFile, GodotFiles, Value, stem_of
from levelsmith.formats.grid.godot.shapes import Collider, Outline, PlayerLayers, colliders_of, transformed
from levelsmith.formats.grid.godot.syntax import strings_in
from levelsmith.formats.grid.godot.tilemaps import TILE_MAPS, TileLayer, tile_layers
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.layered.lattice import Lattice, finest, move_onto
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import MapLayer, MapObject, Occupant, Properties, Stack, StackText
from levelsmith.kit.layered.reading import Budget, Cost, MapFiles, UnreadableError
from levelsmith.kit.layered.rules import MISSING_TILESET
from levelsmith.kit.layered.shapes import Footprint, Pixel, rectangle
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import TOO_LARGE, WRONG_ROOM_SIZE
from levelsmith.text.characters import quote
from levelsmith.text.source import Source
from levelsmith.tilemap.kinds import TileKind

_OFF_THE_MAP = re.compile(r"CanvasLayer|Parallax.*|.*Viewport|Control|.*Container|Collision(Shape|Polygon)2D")
_FOLDERS = ("Node", "Node2D", "YSort")
_FIXED_BODIES = ("StaticBody2D", "AnimatableBody2D")
_ACTORS = ("CharacterBody2D", "KinematicBody2D", "RigidBody2D")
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


class _Surroundings(NamedTuple):
    """Where a node lies in the scene."""

    transform: Transform = Transform()
    groups: Sequence[MapLayer] = ()
    sway: Sequence[Pixel] = ()
    """How far it is moved from there, at each stop of its way."""


class _SceneReader:
    def __init__(self, source: Source, files: MapFiles, legend: MapLegend) -> None:
        self._source, self._files, self._legend = source, files, legend
        self._file = GodotFile(GodotFiles(files), source)
        self._tiles: list[TileLayer] = []
        self._folders: list[MapLayer] = []
        self._unread: dict[str, Violation] = {}
        self._lattice = Lattice((0, 0), (1, 1))
        self._player = PlayerLayers()
        self._stops: dict[SceneNode, Sequence[Pixel]] = {}
        self._nodes = Budget()

    def stack(self) -> Stack:
        if not self._file.sections:
            raise UnreadableError(WRONG_ROOM_SIZE, self._source.span(0, 0), "the scene has no node")
        root = instantiate(self._file, self._nodes)
        if player := next(filter(self._is_the_player, root.descendants()), None):
            self._player = PlayerLayers.of(player, is_godot_3=self._is_godot_3)
        self._visit(root, _Surroundings(), "")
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
        stack.unread = self._unread
        return stack

    @property
    def _is_godot_3(self) -> bool:
        return self._file.sections[0].text("format") in ("1", "2")

    def _kinds(self, occupant: Occupant) -> Sequence[TileKind]:
        key = self._legend.key(occupant)
        return self._legend.settings[key].kinds if key else ()

    def _is_the_player(self, node: SceneNode) -> bool:
        return node.type in _ACTORS and TileKind.START in self._kinds(_occupant(node, ""))

    def _visit(self, node: SceneNode, outer: _Surroundings, path: str) -> None:
        """A node that a key matches is one thing, and its parts are not looked at."""
        if len(outer.groups) > _DEEPEST:
            raise UnreadableError(TOO_LARGE, node.head, f"nodes are nested more than {_DEEPEST} deep")
        self._stops |= stops_under(node)
        own = self._surroundings_of(node, outer)
        if node.type in TILE_MAPS:
            self._add_tiles(node, own, path)
        elif outer.groups and _is_a_thing(node):
            occupant = _occupant(node, path)._replace(layers=outer.groups)
            outer.groups[0].objects += self._objects(node, occupant, own, path)
            if self._legend.key(occupant):
                return
        if node.unread:
            key = node.scenes[-1]
            advice = f"it may hold walls; put the file there, or list {quote(key)} among the tiles"
            self._unread.setdefault(
                key, Violation(MISSING_TILESET, Finding(node.head, node.unread, help=advice))
            )
        if node.children:
            self._folders.append(folder := MapLayer(node.name, node.head, node.span, outer.groups))
            for child in node.children.values():
                if not _OFF_THE_MAP.fullmatch(child.type):
                    self._visit(child, own._replace(groups=folder.lineage), posixpath.join(path, child.name))

    def _surroundings_of(self, node: SceneNode, outer: _Surroundings) -> _Surroundings:
        transform, stops = outer.transform.inside(node), self._stops.get(node, ())
        if len(set(stops)) < 2:
            return outer._replace(transform=transform)
        left, top = transform.origin
        sway = [(x - left, y - top) for x, y in map(outer.transform.of, stops)]
        return outer._replace(transform=transform, sway=sway)

    def _add_tiles(self, node: SceneNode, own: _Surroundings, path: str) -> None:
        for tiles in tile_layers(node, own.transform, own.groups, self._files, self._legend, self._player):
            self._tiles.append(tiles)
            for tile, transform in tiles.bodies:
                if tile.scene:
                    root = instance_of(tile.scene, self._file, self._nodes, node.head)
                    self._visit(root, _Surroundings(transform, tiles.layer.lineage), path)
                for outline in tile.outlines:
                    shape = partial(self._footprint, transformed(outline, transform))
                    wall = Occupant(collision=tile.occupant.collision)
                    tiles.layer.objects.append(MapObject(wall, node.head, node.span, shape))

    def _objects(
        self, node: SceneNode, occupant: Occupant, own: _Surroundings, path: str
    ) -> Iterator[MapObject]:
        """Yields one for each collision shape of a wall or an area, and else only one."""
        transform, kinds = own.transform, self._kinds(occupant)
        colliders = list(colliders_of(node, transform))
        is_a_body = node.type in _FIXED_BODIES or node.flag("motion/sync_to_physics")
        is_fixed = is_a_body and bool(colliders) and self._player.meet(node)
        is_a_lift = bool(own.sway) and (TileKind.TRACK in kinds or (is_fixed and not kinds))
        if not colliders:
            inner = (colliders_of(each, transform.inside(each)) for each in node.children.values())
            colliders = [collider for each in inner for collider in each]
        if not colliders:
            point = partial(self._footprint, ("point", [transform.origin]))
            yield MapObject(occupant, node.head, node.span, point, path)
        for collider in colliders if is_fixed or node.type == "Area2D" else colliders[:1]:
            kind: TileKind | None = (
                TileKind.PLATFORM if collider.node.flag("one_way_collision") else TileKind.SOLID
            )
            shapes = [partial(self._shape, collider)]
            if is_a_lift:
                kind, shapes = (
                    TileKind.TRACK,
                    [partial(self._track, collider, *each) for each in pairwise(own.sway)],
                )
            self._files.budget.spend(Cost.ELEMENTS, len(shapes) - 1, node.head)
            thing = occupant._replace(collision=kind if is_fixed else None)
            yield from (MapObject(thing, node.head, node.span, shape, path) for shape in shapes)

    def _shape(self, collider: Collider) -> Footprint:
        form, corners = collider.outline(is_godot_3=self._is_godot_3)
        self._files.budget.spend(Cost.CORNERS, len(corners), collider.node.head)
        return self._footprint((form, corners))

    def _track(self, collider: Collider, start: Pixel, end: Pixel) -> Footprint:
        """Returns what the top row of a shape sweeps between two stops."""
        import shapely

        left, top, right, _ = self._shape(collider).bounds
        width, height = cell = self._lattice.cell
        row = rectangle((left * width, top * height), (max(right - left, 1) * width, height))
        swept = shapely.MultiPoint([(x + across, y + down) for x, y in row for across, down in (start, end)])
        corners = shapely.get_coordinates(swept.convex_hull).tolist()
        return Footprint("polygon", (0, 0), 0, [(x, y) for x, y in corners], cell)

    def _footprint(self, outline: Outline) -> Footprint:
        (left, top), cell = self._lattice
        return Footprint(outline[0], (-left, -top), 0, outline[1], cell)


def _occupant(node: SceneNode, path: str) -> Occupant:
    names = list(dict.fromkeys([*node.scenes, node.name, *node.groups]))
    return Occupant(names, node.name, None, [_properties(node, path)])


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
