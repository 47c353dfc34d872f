"""A game in real time for the tests. Levels are written on one line, with a space between rows."""

from tests.grid import games

TILES = """
"." = { name = "air" }
"#" = { name = "wall", kind = "solid" }
"=" = { name = "plank", kind = "platform" }
"H" = { name = "ladder", kind = "ladder" }
"^" = { name = "spikes", kind = "hazard" }
"@" = { name = "player", kind = "start" }
">" = { name = "flag", kind = "exit" }
"$" = { name = "gold", kind = "item" }
"%" = { name = "loose rock", kind = "crumbling" }
"-" = { name = "lift", kind = "track" }
"b" = { name = "boots", gives = "boots" }
"k" = { name = "key", gives = "key" }
"D" = { name = "door", uses = "key" }
"T" = { name = "pad", teleport = "T" }
"/" = { name = "lever", toggles = "power" }
"G" = { name = "gate", open-when = "power" }
"""
SPRING = '"S" = { name = "spring", spring = 20 }\n'
NUMBERS = {"speed": 6, "gravity": 40, "jump-height": 2.3}
"""A jump goes about 4 cells sideways, so with the body's width it clears a gap of 4 but not of 5."""


def physics(keys="", **numbers):
    """Returns the keys of a format. A number of None is left out."""
    given = NUMBERS | {name.replace("_", "-"): value for name, value in numbers.items()}
    table = "\n".join(f"{name} = {value}" for name, value in given.items() if value is not None)
    return f"{games.JUMP}\n{keys}\n[formats.cave.physics]\n{table}"


def tiles_for(keys):
    return TILES + SPRING if "physics" in keys else TILES


def level(rows, keys=None):
    keys = keys or physics()
    return games.document(rows, keys, tiles_for(keys)).generate(0)


def problems(rows, keys=None):
    return [(each.rule, each.message) for each in level(rows, keys).problems]


def broken(rows, keys=None):
    return [rule for rule, _ in problems(rows, keys)]
