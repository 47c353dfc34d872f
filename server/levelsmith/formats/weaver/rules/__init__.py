"""WeaverMap's checks."""

from levelsmith.formats.weaver.rules import layout, links, unreadable
from levelsmith.lint.check import checks_in

CHECKS = checks_in(unreadable, layout, links)
LEVEL_CHECKS = (
    layout.missing_start,
    layout.duplicate_start,
    links.unknown_level,
    links.unknown_npc,
    layout.unreachable_item,
    layout.too_many_plants,
)
"""The checks that give a level its problems."""
