"""The painter of a level that is made of points and triangles, and not of tiles."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from levelsmith.kit.painter import Painter
from levelsmith.play.route import Point
from levelsmith.text.edits import Edit
from levelsmith.tilemap.look import Stroke


@dataclass(frozen=True)
class Gauge:
    """The scale of a character who stands at some y. 1000 is full size."""

    y: int
    scale: int


@dataclass(frozen=True)
class Perspective:
    far: Gauge
    near: Gauge
    is_even: bool
    """Whether every point's scale follows from these two by its y."""


class MeshPainter(Painter, ABC):
    """Each method returns the edits that do what its name says."""

    handles: Mapping[str, Point]
    """The named points."""
    triangles: Sequence[tuple[str, str, str]]
    """The names of the corners of each triangle."""

    @property
    @abstractmethod
    def perspective(self) -> Perspective | None:
        """None until there are points at two depths."""

    @property
    @abstractmethod
    def figure(self) -> tuple[Sequence[Stroke], float]:
        """A character, drawn in a square of 32, and its height at full size."""

    @abstractmethod
    def add_floor(self, outline: Sequence[Point]) -> Sequence[Edit]: ...

    @abstractmethod
    def cut_obstacle(self, outline: Sequence[Point]) -> Sequence[Edit]: ...

    @abstractmethod
    def add_point(self, at: Point) -> Sequence[Edit]:
        """A point outside the floor is joined to the nearest edge."""

    @abstractmethod
    def split_side(self, ends: tuple[str, str], at: Point) -> Sequence[Edit]: ...

    @abstractmethod
    def move_point(self, name: str, to: Point) -> Sequence[Edit]: ...

    @abstractmethod
    def delete_point(self, name: str) -> Sequence[Edit]: ...

    @abstractmethod
    def toggle_triangle(self, corners: tuple[str, str, str]) -> Sequence[Edit]:
        """Removes the triangle with these corners, or adds it if there is none."""

    @abstractmethod
    def set_perspective(self, far: int, near: int) -> Sequence[Edit]:
        """Gives every point a scale by its y, from `far` at the top of the floor to `near` at its foot."""
