"""These are the checks of a written map, the quick ones first."""

from levelsmith.formats.game.rules import counts, reach, unreadable

CHECKS = (
    unreadable.unknown_tile,
    unreadable.wrong_row_length,
    unreadable.wrong_room_size,
    counts.tile_count,
    reach.missing_start,
    reach.unreachable_item,
    reach.unplayable,
)
