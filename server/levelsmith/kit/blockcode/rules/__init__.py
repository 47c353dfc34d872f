"""The checks of the language, the quick ones first. Each dialect adds its own after them."""

from levelsmith.kit.blockcode.rules import idle, shortages, unreadable
from levelsmith.lint.check import checks_in

CHECKS = (*unreadable.PARSE_ERRORS, *checks_in(unreadable, idle, shortages))
