"""These are the games and the programs that the tests of generators share."""

from pathlib import Path

from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter
from levelsmith.text.source import Source

TABLES = """
[formats.cave]
kind = "grid"
files = ["caves/*.txt"]
movement = "walk"

[formats.cave.tiles]
"." = { name = "floor" }
"#" = { name = "rock", kind = "solid" }
"^" = { name = "spikes", kind = "hazard" }
"@" = { name = "player", kind = "start" }
">" = { name = "stairs", kind = "exit" }
"k" = { name = "key", kind = "item" }
"$" = { name = "gold", kind = "item" }
"b" = { name = "border", kind = "solid" }
"?" = { name = "loose rock", kind = "solid", chance = 0.5 }

[formats.sheet]
kind = "grid"
files = ["sheets/*.csv"]
cells = "csv"

[formats.sheet.tiles]
"-1" = { name = "air" }
"0..999" = { name = "ground", kind = "solid" }
"15" = { name = "coin", kind = "item", min = 2, max = 3 }

[formats.loose]
kind = "grid"
pad = " "
after = "map"
prefix = "D:"

[formats.loose.tiles]
" " = { name = "air" }
"/" = { name = "slope", kind = "solid" }

[formats.tomb]
kind = "rooms"
"""

CAVE = """Format "cave"
Size 40 By 24 Of floor

Scatter floor rock 45 EndOfLine
Smooth rock floor 4 EndOfLine
Border rock EndOfLine
KeepLargest floor rock EndOfLine
ReplacePoint floor player stairs key EndOfLine
ReplacePoint floor gold Times 3 To 6 EndOfLine
SurroundPoint gold "^" Percent 30 EndOfLine
"""

_FOLDER = Path("game").absolute()


def loaded(text):
    """Returns a program as a file beside a `levelsmith.toml` that holds the tables."""
    workspace = Workspace(buffers={_FOLDER / "levelsmith.toml": Source("levelsmith.toml", TABLES)})
    return workspace.from_bytes(text.encode(), _FOLDER / "level.blockcode")


def program(rows, commands="", game="cave"):
    """A bar parts the rows of the map, and a semicolon the commands."""
    statements = (f"{command.strip()} EndOfLine" for command in commands.split(";") if command)
    base = [rows] if rows.startswith("Size") else ["Map", *rows.split("|"), "EndOfMap"]
    return "\n".join([f'Format "{game}"', *base, *statements]) + "\n"


def rows_of(level):
    return [[tile.spelling for tile in row] for row in level.grid.rows()]


def made(text, seed=0, separator=""):
    document = loaded(text).document
    assert not list(document.blockers())
    return "|".join(map(separator.join, rows_of(document.generate(seed))))


def findings(text):
    """Returns each finding with its rule and its severity, and the text on which it stands."""
    file = loaded(text)
    return [(each, file.document.source.read(each.finding.span)) for each in linter.check(file)]
