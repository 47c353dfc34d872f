"""The checks of a grid, the quick ones first."""

from levelsmith.formats.grid.rules import reach, sizes, tiles

CHECKS = (
    tiles.unknown_tile,
    sizes.wrong_row_length,
    sizes.wrong_room_size,
    tiles.tile_count,
    reach.missing_start,
    reach.unreachable_item,
    reach.unplayable,
)
