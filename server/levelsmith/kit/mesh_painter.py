"""The painter of a level that is made of points and triangles, and not of tiles."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from levelsmith.kit.painter import Painter
from levelsmith.play.route import Point
from levelsmith.text.edits import Edit


class MeshPainter(Painter, ABC):
    handles: Mapping[str, Point]
    """The named points."""
    triangles: Sequence[tuple[str, str, str]]
    """The names of the corners of each triangle."""

    @abstractmethod
    def move_point(self, name: str, to: Point) -> Sequence[Edit]: ...

    @abstractmethod
    def toggle_triangle(self, corners: tuple[str, str, str]) -> Sequence[Edit]:
        """Returns the edits that remove the triangle with these corners, or add it if there is none."""
