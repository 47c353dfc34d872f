"""The checks of Spelunky 2 files."""

from levelsmith.formats.spelunky2.rules import route, saving, structure, unreadable
from levelsmith.lint.check import checks_in

CHECKS = checks_in(unreadable, structure, route, saving)
