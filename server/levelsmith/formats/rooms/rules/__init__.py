"""The checks of room templates, the quick ones first."""

from levelsmith.formats.rooms.rules import route, sizes, style, tiles, unreadable
from levelsmith.kit.game.rules import puzzles
from levelsmith.lint.check import checks_in

CHECKS = (*checks_in(unreadable, sizes, style, tiles, route), *puzzles.WITHOUT_BOXES)
