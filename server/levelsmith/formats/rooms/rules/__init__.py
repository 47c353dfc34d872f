"""These are the checks of room templates, the quick ones first."""

from levelsmith.formats.rooms.rules import route, sizes, style, tiles, unreadable

CHECKS = (
    unreadable.syntax_error,
    unreadable.invalid_value,
    unreadable.unknown_set,
    unreadable.missing_set,
    unreadable.empty_set,
    unreadable.room_outside_set,
    sizes.wrong_room_size,
    style.duplicate_set,
    style.extra_blank_line,
    style.not_portable,
    style.duplicate_room,
    tiles.unknown_tile,
    tiles.guessed_kind,
    route.sealed_room,
    route.needs_repair,
    route.unplayable,
)
