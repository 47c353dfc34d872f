"""Turns what a designer does to the floor into edits of the text, and refuses what would break the path."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from levelsmith.errors import UsageError
from levelsmith.formats.path.art import background, background_name
from levelsmith.formats.path.attributes import PLAIN, Appearance
from levelsmith.formats.path.editor import writer
from levelsmith.formats.path.editor.perspective import perspective_of, scale_at
from levelsmith.formats.path.geometry import Spot
from levelsmith.formats.path.mesh import Mesh, side
from levelsmith.formats.path.model import PathFile
from levelsmith.formats.path.picture import figure
from levelsmith.formats.path.picture.view import view_of
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.mesh_painter import MeshPainter, Perspective
from levelsmith.limits import MAX_DIGITS
from levelsmith.play.route import Point
from levelsmith.scene.shapes import Image
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.tilemap.look import Stroke

if TYPE_CHECKING:
    from levelsmith.formats.path.editor.floor import Floor

_MOST_CORNERS = 1000
_TRACING = "To trace more floor or an obstacle, click each corner, and then the first corner again."
_TOO_FINE = "triangles would overlap or be flat there. Try it a little to one side"
_CUT_IN_TWO = "that would cut the floor in two, and a path must be one piece"
_APART = "new floor must overlap the floor that is there, or share a side with it"


class PathPainter(MeshPainter):
    def __init__(self, mesh: Mesh, room: str, neighbours: Neighbours) -> None:
        super().__init__(_TRACING if mesh.file.triangles else _invitation(mesh.file, room, neighbours))
        self._mesh, self._room, self._neighbours = mesh, room, neighbours
        self._file = file = mesh.file
        self.handles = mesh.spots
        self.triangles = [
            (a, b, c) for a, b, c in (file.statements[index].corners for index in file.triangles)
        ]

    @cached_property
    def perspective(self) -> Perspective | None:
        return perspective_of(self._mesh)

    @property
    def figure(self) -> tuple[Sequence[Stroke], float]:
        art = background(self._room, self._neighbours)
        view = view_of(self._mesh, art if isinstance(art, Image) else None, ())
        return figure(PLAIN, leftwards=False), view.full_size

    def add_floor(self, outline: Sequence[Point]) -> Sequence[Edit]:
        corners = _corners(outline)
        return self._sound(self._written(self._floor.traced(corners, is_obstacle=False), corners), _APART)

    def cut_obstacle(self, outline: Sequence[Point]) -> Sequence[Edit]:
        corners = _corners(outline)
        return self._sound(self._written(self._floor.traced(corners, is_obstacle=True), corners))

    def add_point(self, at: Point) -> Sequence[Edit]:
        if not self.triangles:
            raise UsageError("trace the floor first")
        return self._sound(self._written(self._floor.with_point(self._vacant(at))))

    def split_side(self, ends: tuple[str, str], at: Point) -> Sequence[Edit]:
        if side(*ends) not in self._mesh.sides:
            raise UsageError(f"no side runs from {quote(ends[0])} to {quote(ends[1])}")
        return self._sound(self._written(self._floor.with_point_in(side(*ends), self._vacant(at))))

    def move_point(self, name: str, to: Point) -> Sequence[Edit]:
        """A broken path takes any move, since that may be the way to mend it."""
        self._require_points(name)
        x, y = spot = _spot(to)
        numbers = {"x": x, "y": y}
        depth = self.perspective
        if depth and depth.is_even and depth.far.scale != depth.near.scale and y != self.handles[name][1]:
            numbers["scale"] = scale_at(depth, y)
        edits = writer.set_numbers(self._file, name, numbers)
        if not edits or name not in self._file.used or _is_broken(self._mesh) or not self._harm(edits):
            return edits
        patch = self._floor.with_point_moved(name, self._vacant(spot))
        return self._sound(edits + self._written(patch, moved={name: spot}))

    def delete_point(self, name: str) -> Sequence[Edit]:
        self._require_points(name)
        if name not in self._file.used:
            return [writer.removal(self._file, self._file.points[name])]
        return self._sound(self._written(self._floor.without_point(name)))

    def toggle_triangle(self, corners: tuple[str, str, str]) -> Sequence[Edit]:
        self._require_points(*corners)
        file = self._file
        for index in reversed(file.users.get(corners[0], [])):
            if sorted(file.statements[index].corners) == sorted(corners):
                return [writer.removal(file, index)]
        if len(set(corners)) < 3:
            raise UsageError("a triangle needs three different points")
        return writer.additions(file, [], [corners])

    def set_perspective(self, far: int, near: int) -> Sequence[Edit]:
        if not (old := self.perspective):
            raise UsageError("trace the floor first")
        if not (0 <= far < 10**MAX_DIGITS and 0 <= near < 10**MAX_DIGITS):
            raise UsageError(f"a scale is a whole number from 0 up, of at most {MAX_DIGITS} digits")
        new = Perspective(replace(old.far, scale=far), replace(old.near, scale=near), is_even=True)
        edits = []
        for name, (_, y) in self.handles.items():
            edits += writer.set_numbers(self._file, name, {"scale": scale_at(new, y)})
        return edits

    @cached_property
    def _floor(self) -> "Floor":
        from levelsmith.formats.path.editor.floor import Floor

        if _is_broken(self._mesh):
            raise UsageError("first mend the errors under Findings: with Move, with Triangle or in the text")
        return Floor(self._mesh)

    def _written(
        self, patch: writer.Patch, order: Sequence[Spot] = (), moved: Mapping[str, Spot] | None = None
    ) -> list[Edit]:
        spots = {**self._mesh.spots, **(moved or {})}
        return writer.patched(self._mesh, patch, spots, order, self._look_at)

    def _look_at(self, spot: Spot) -> Appearance:
        """An even perspective goes on past the floor's edge."""
        look = self._floor.look_at(spot)
        if self.perspective and self.perspective.is_even:
            return look._replace(scale=scale_at(self.perspective, spot[1]))
        return look

    def _sound(self, edits: Sequence[Edit], if_apart: str = _CUT_IN_TWO) -> Sequence[Edit]:
        if harm := self._harm(edits, if_apart):
            raise UsageError(harm)
        return sorted(edits, key=lambda edit: edit.span)

    def _harm(self, edits: Sequence[Edit], if_apart: str = _CUT_IN_TWO) -> str | None:
        """Reads the text as it would be, and says what `check` would find that it does not find now."""
        source, before = self._file.source, self._mesh
        after = Mesh(PathFile(replace(source, text=apply_edits(source.text, edits))))
        if not after.file.triangles:
            return "that would leave no floor"
        if _is_broken(after) or len(after.junctions) > len(before.junctions):
            return _TOO_FINE
        return if_apart if len(after.pieces) > max(len(before.pieces), 1) else None

    def _vacant(self, at: Point) -> Spot:
        spot = _spot(at)
        for name, taken in self.handles.items():
            if taken == spot and name in self._file.used:
                raise UsageError(f"point {quote(name)} is there already")
        return spot

    def _require_points(self, *names: str) -> None:
        for name in names:
            if name not in self.handles:
                raise UsageError(f"no point is named {quote(name)}")


def _is_broken(mesh: Mesh) -> bool:
    return bool(mesh.file.repeats or mesh.doubtful or mesh.overlaps)


def _spot(point: Point) -> Spot:
    if not all(abs(number) < 10**MAX_DIGITS - 0.5 for number in point):
        raise UsageError(f"a point's x and y have at most {MAX_DIGITS} digits")
    return round(point[0]), round(point[1])


def _corners(outline: Sequence[Point]) -> list[Spot]:
    if len(outline) > _MOST_CORNERS:
        raise UsageError(f"an outline has at most {_MOST_CORNERS:,} corners")
    return [_spot(point) for point in outline]


def _invitation(file: PathFile, room: str, neighbours: Neighbours) -> str:
    steps = "Click each corner of the floor, and then the first corner again."
    picture = background_name(room, neighbours)
    if picture is None:
        return (
            f"This path has no floor yet. {steps} To trace a picture, save it beside this file as {room}.png."
        )
    if file.source.id not in neighbours.list():
        return f"Start {file.source.id} by tracing {picture}. {steps} Nothing is saved before that."
    return f"This path has no floor yet. {steps}"
