"""The checks of a path, the quick ones first."""

from levelsmith.formats.path.rules import names, shape, unreadable

FLOOR_CHECKS = (
    names.duplicate_id,
    shape.no_triangles,
    shape.degenerate_triangle,
    shape.overlapping_triangles,
    shape.disconnected_path,
    shape.t_junction,
)
"""The checks of a path that could be read, which give a level its problems."""

CHECKS = (
    unreadable.syntax_error,
    unreadable.unknown_attribute,
    unreadable.missing_attribute,
    unreadable.duplicate_attribute,
    unreadable.invalid_value,
    names.unknown_point,
    names.unused_point,
    names.not_portable,
    *FLOOR_CHECKS,
)
