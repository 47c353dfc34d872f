"""The scales of a floor that is seen in perspective: they change evenly from its far edge to its near one."""

from dataclasses import replace

from levelsmith.formats.path.mesh import Mesh
from levelsmith.kit.mesh_painter import Gauge, Perspective
from levelsmith.limits import MAX_DIGITS

_TOLERANCE = 5
"""Scales are whole, so they stray a little from the line as points come and go."""


def perspective_of(mesh: Mesh) -> Perspective | None:
    gauges = [Gauge(y, round(mesh.file.point(name).look.scale)) for name, (_, y) in mesh.spots.items()]
    if len({gauge.y for gauge in gauges}) < 2:
        return None
    far = min(gauges, key=lambda gauge: gauge.y)
    near = max(gauges, key=lambda gauge: gauge.y)
    even = Perspective(far, near, is_even=True)
    is_even = all(abs(gauge.scale - scale_at(even, gauge.y)) <= _TOLERANCE for gauge in gauges)
    return replace(even, is_even=is_even)


def scale_at(perspective: Perspective, y: float) -> int:
    far, near = perspective.far, perspective.near
    share = (y - far.y) / (near.y - far.y)
    scale = round(far.scale + share * (near.scale - far.scale))
    return min(max(scale, 0), int("9" * MAX_DIGITS))
