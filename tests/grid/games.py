"""A format for the tests. Levels are written on one line, with a space between rows."""

import tomllib

from levelsmith.config.tables import fill
from levelsmith.formats.grid.document import GridDocument
from levelsmith.formats.grid.options import GridOptions
from levelsmith.kit.own import Definition
from levelsmith.lint.context import Context
from levelsmith.project.neighbours import Folder
from levelsmith.text.source import Source

TILES = """
"." = { name = "air" }
"#" = { name = "wall", kind = "solid" }
"=" = { name = "plank", kind = "platform" }
"H" = { name = "ladder", kind = "ladder" }
"^" = { name = "spikes", kind = "hazard" }
"@" = { name = "player", kind = "start", max = 1 }
">" = { name = "door", kind = "exit" }
"$" = { name = "gold", kind = "item" }
"?" = { name = "loose rock", kind = "solid", chance = 0.25 }
"*" = { name = "gem", kind = "item", chance = 0.5 }
"""
WALK = 'movement = "walk"'
JUMP = 'movement = "platformer"'
RUNNER = f'{JUMP}\npits = true\ngoal = "right-edge"'


def config(keys="", tiles=TILES, name="cave"):
    return f'[formats.{name}]\nkind = "grid"\nfiles = ["*.txt"]\n{keys}\n[formats.{name}.tiles]{tiles}'


def lines(level):
    return level if "\n" in level else "".join(f"{row}\n" for row in level.split())


def document(level, keys="", tiles=TILES):
    options = fill(GridOptions, tomllib.loads(config(keys, tiles))["formats"]["cave"])
    return GridDocument(Source("level.txt", lines(level)), Folder(None, {}), Definition("cave", options))


def violations(level, keys="", tiles=TILES, **context):
    return sorted(document(level, keys, tiles).check(Context(**context)), key=lambda each: each.finding.span)


def found(level, keys="", tiles=TILES, **context):
    """Each finding's rule, line and column."""
    position = Source("", lines(level)).position
    places = ((each, position(each.finding.span.start)) for each in violations(level, keys, tiles, **context))
    return [(each.rule.name, at.line, at.column) for each, at in places]
