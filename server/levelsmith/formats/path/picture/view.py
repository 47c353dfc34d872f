"""How much of the plane a picture shows, and how large."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from levelsmith.formats.path.mesh import Mesh
from levelsmith.play.route import Point
from levelsmith.scene.shapes import Image, Rulers

_WIDEST, _TALLEST = 840, 600
_MARGIN = 60
_BETWEEN_MARKS = 70
_TALLEST_FIGURE = 3
"""In full sizes. A giant is drawn smaller than it is, so that the floor still shows."""


@dataclass(frozen=True)
class View:
    rulers: Rulers
    width: int
    height: int
    scale: float
    """The picture's pixels to one of the game's."""
    full_size: float
    """The height of the figure at scale 1000. A path does not say how tall its characters are."""

    def figure_height(self, scale: float) -> float:
        return self.full_size * min(scale / 1000, _TALLEST_FIGURE)


def view_of(mesh: Mesh, art: Image | None, ends: Sequence[Point]) -> View:
    """It does not depend on the seed, so that the picture keeps still from one walk to the next."""
    points = [*mesh.spots.values(), *(((0, 0), art.size) if art else ())] or [(0, 0), (320, 200)]
    xs, ys = zip(*points, *ends, strict=True)
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    # A mesh of many triangles is most likely a wide view, with small people in it.
    full_size = (
        art.size[1] / 4 if art else max(right - left, bottom - top, 1) / (7 + len(mesh.shapes) ** 0.35)
    )
    for name, (_, y) in mesh.spots.items():
        top = min(top, y - full_size * min(mesh.reading.point(name).look.scale / 1000, _TALLEST_FIGURE))
    scale = float(f"{min(_WIDEST / max(right - left, 1), _TALLEST / max(bottom - top, 1), 80):.3g}")
    margin = _MARGIN / scale
    x, y = floor(left - margin), floor(top - margin)
    rulers = Rulers((x, y), _round_step(_BETWEEN_MARKS / scale))
    return View(rulers, ceil(right + margin) - x, ceil(bottom + margin) - y, scale, full_size)


def _round_step(least: float) -> int:
    power: int = 10 ** max(floor(log10(least)), 0)
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)
