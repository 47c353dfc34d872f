"""The checks of a written map, the quick ones first."""

from levelsmith.kit.game.rules import counts, locks, puzzles, reach, unreadable

CHECKS = (
    unreadable.unknown_tile,
    unreadable.wrong_row_length,
    unreadable.wrong_room_size,
    counts.tile_count,
    locks.unmatched_key,
    reach.missing_start,
    puzzles.unpaired_teleport,
    puzzles.box_count,
    puzzles.dead_box,
    reach.unreachable_item,
    reach.unplayable,
    reach.dead_start,
    puzzles.soft_lock,
    puzzles.tight_jump,
    puzzles.needless_lock,
    puzzles.open_border,
    puzzles.sealed_area,
    puzzles.undecided,
)
