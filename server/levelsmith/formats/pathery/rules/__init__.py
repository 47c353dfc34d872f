"""Pathery's checks, the quick ones first."""

from levelsmith.formats.pathery.rules import finished_map, idle, soft_failures, unreadable
from levelsmith.formats.pathery.rules.unknown_from_block import unknown_from_block
from levelsmith.formats.pathery.rules.unplayable import unplayable

CHECKS = (
    unreadable.too_large,
    unreadable.missing_map,
    unreadable.syntax_error,
    unreadable.unknown_tile,
    unreadable.unknown_block,
    unreadable.invalid_value,
    unreadable.missing_end_of_line,
    unreadable.wrong_arguments,
    unreadable.wrong_row_length,
    unreadable.tile_outside_map,
    idle.no_effect,
    idle.ignored_block,
    idle.unused_selector,
    unknown_from_block,
    soft_failures.not_enough_blocks,
    soft_failures.too_many_waypoints,
    finished_map.missing_start,
    finished_map.missing_finish,
    finished_map.checkpoint_gap,
    finished_map.unpaired_teleport,
    unplayable,
)
