"""Lists WeaverMap's checks."""

from levelsmith.formats.weaver.rules import layout, links, unreadable
from levelsmith.formats.weaver.rules.invalid_value import invalid_value
from levelsmith.formats.weaver.rules.unknown_tile import unknown_tile

_BLOCKING_CHECKS = (
    unreadable.too_large,
    unreadable.syntax_error,
    unreadable.no_levels,
    unknown_tile,
    invalid_value,
)
LEVEL_CHECKS = (
    layout.missing_start,
    layout.duplicate_start,
    links.unknown_level,
    links.unknown_npc,
    layout.unreachable_item,
    layout.too_many_plants,
)
"""What these checks find is among a generated level's problems."""
CHECKS = (*_BLOCKING_CHECKS, *LEVEL_CHECKS, links.duplicate_id, links.unreachable_level, links.unused_npc)
