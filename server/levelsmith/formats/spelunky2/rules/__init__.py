"""The checks of Spelunky 2 files."""

from levelsmith.formats.spelunky2.rules import route, saving, structure, unreadable

CHECKS = (
    unreadable.syntax_error,
    unreadable.invalid_value,
    unreadable.too_large,
    unreadable.unknown_flag,
    unreadable.wrong_room_size,
    unreadable.dual_mismatch,
    unreadable.unknown_tile,
    structure.unknown_setting,
    structure.dangling_flag,
    structure.duplicate_section,
    structure.empty_section,
    structure.split_room,
    structure.duplicate_tile_code,
    structure.missing_parent_file,
    route.missing_door,
    route.blocked_opening,
    saving.wrong_encoding,
    saving.not_portable,
)
