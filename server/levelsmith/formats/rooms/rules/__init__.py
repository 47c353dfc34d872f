"""The checks of room templates, the quick ones first."""

from levelsmith.formats.rooms.rules import headings, layout, rooms, sampled, sizes, tiles

READABILITY = (
    layout.syntax_error,
    tiles.invalid_value,
    headings.unknown_set,
    headings.missing_set,
    headings.empty_set,
    headings.room_outside_set,
    sizes.wrong_room_size,
)
"""Any finding of these blocks the level."""

CHECKS = (
    *READABILITY,
    headings.duplicate_set,
    layout.extra_blank_line,
    layout.not_portable,
    tiles.unknown_tile,
    tiles.guessed_kind,
    rooms.duplicate_room,
    rooms.sealed_room,
    sampled.needs_repair,
    sampled.unplayable,
)
