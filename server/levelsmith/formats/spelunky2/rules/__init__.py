"""The checks of Spelunky 2 files."""

from levelsmith.formats.spelunky2.rules import codes, directives, route, saving, shapes

CHECKS = (
    directives.syntax_error,
    directives.invalid_value,
    directives.too_large,
    directives.unknown_setting,
    directives.unknown_flag,
    directives.dangling_flag,
    directives.duplicate_section,
    directives.empty_section,
    shapes.wrong_room_size,
    shapes.dual_mismatch,
    shapes.split_room,
    codes.unknown_tile,
    codes.duplicate_tile_code,
    codes.missing_parent_file,
    route.missing_door,
    route.blocked_opening,
    saving.wrong_encoding,
    saving.not_portable,
)
