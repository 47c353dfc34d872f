"""This is a format for the tests, with every mechanic. A level is one line, with `/` between rows."""

from levelsmith.lint.context import Context
from levelsmith.play.effort import Effort
from tests.grid import games

SHARED = """
"." = { name = "floor" }
"#" = { name = "wall", kind = "solid" }
"^" = { name = "spikes", kind = "hazard" }
"=" = { name = "plank", kind = "platform" }
"H" = { name = "ladder", kind = "ladder" }
"@" = { name = "player", kind = "start" }
"E" = { name = "stairs", kind = "exit" }
"X" = { name = "portal", kind = "exit", needs = "key" }
"$" = { name = "gold", kind = "item" }
"c" = { name = "chip", kind = "item", gives = "chip" }
"C" = { name = "socket", needs = { chip = 2 } }
"k" = { name = "key", gives = "key" }
"D" = { name = "door", uses = "key" }
"J" = { name = "wide door", uses = "key", joined = true }
"b" = { name = "boots", gives = "boots" }
"F" = { name = "fire", needs = "boots" }
"T" = { name = "pad", teleport = "T" }
"t" = { name = "well", teleport = "F" }
"3" = { name = "key ring", gives = { key = 3 } }
"s" = { name = "lever", toggles = "red" }
"+" = { name = "button", sets = "red" }
"-" = { name = "reset", clears = "red" }
"_" = { name = "plate", holds = "red" }
"G" = { name = "gate", open-when = "red" }
"g" = { name = "trap", shut-when = "red" }
"z" = { name = "blue lever", toggles = "blue" }
"Z" = { name = "blue gate", open-when = "blue" }
"o" = { name = "crank", opens = "grate" }
"O" = { name = "grate", kind = "solid" }
"?" = { name = "loose rock", kind = "solid", chance = 0.25 }
"%" = { name = "lucky key", gives = "key", chance = 0.5 }
"""
WALKING = """
"~" = { name = "ice", kind = "ice" }
"i" = { name = "frozen key", kind = "ice", gives = "key" }
">" = { name = "ledge", one-way = "right" }
"v" = { name = "drop", one-way = "down" }
"B" = { name = "crate", kind = "box" }
"x" = { name = "mark", kind = "target" }
"*" = { name = "placed crate", kind = ["box", "target"] }
"""
WALK, JUMP = games.WALK, games.JUMP
NO_SOFT_LOCK = 'require = ["no-soft-lock"]'


def tiles(keys):
    return SHARED if JUMP in keys else SHARED + WALKING


def table(*keys):
    """Returns the keys of the table, in which the player walks unless they say otherwise."""
    return "\n".join(keys if JUMP in keys else (WALK, *keys))


def document(rows, *keys):
    return games.document(rows.replace("/", "\n") + "\n", table(*keys), tiles(keys))


def level(rows, *keys, states=200_000):
    return document(rows, *keys).with_effort(Effort(states)).generate(0)


def findings(rows, *keys, **context):
    """Returns each rule that is broken, with its first finding."""
    found = list(document(rows, *keys).check(Context(**context)))
    return {each.rule.name: each.finding for each in reversed(found)}


def project(folder, rows, *keys, more=""):
    """Writes a level and its table into a folder, and returns the level's path."""
    (folder / "levelsmith.toml").write_text(games.config(table(*keys), tiles(keys)) + more)
    (folder / "level.txt").write_text(rows.replace("/", "\n") + "\n")
    return folder / "level.txt"
