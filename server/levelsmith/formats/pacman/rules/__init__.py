"""JMaPacman's checks, the quick ones first."""

from levelsmith.formats.pacman.rules import header, layout, links, unreadable
from levelsmith.lint.check import checks_in

CHECKS = checks_in(unreadable, header, links, layout)
PROBLEMS = (
    layout.missing_respawn,
    layout.unreachable_item,
    layout.sealed_area,
    layout.open_border,
    links.zone_without_mapchange,
)
"""The checks of the level itself, not of its text or its folder."""
