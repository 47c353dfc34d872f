"""The checks of a path, the quick ones first."""

from levelsmith.formats.path.rules import names, shape, unreadable
from levelsmith.lint.check import checks_in

FLOOR_CHECKS = (
    names.duplicate_id,
    shape.no_triangles,
    shape.degenerate_triangle,
    shape.overlapping_triangles,
    shape.disconnected_path,
    shape.t_junction,
)
"""The checks that give a level its problems."""

CHECKS = checks_in(unreadable, names, shape)
