"""What each keyword means, and what its completion inserts."""

import re
from typing import NamedTuple

from levelsmith.generators.blockcode.dialect import Dialect
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.program import MOST_ROUNDS, MOST_TIMES
from levelsmith.kit.tile_editor import snippet_text
from levelsmith.tilemap.tile import Trait


class KeywordHelp(NamedTuple):
    usage: str
    meaning: str


MANUAL = {
    Keyword.REPLACE_POINT: KeywordHelp(
        "ReplacePoint FromBlock ToBlock... EndOfLine",
        "For each ToBlock in turn, replaces one random From cell, never the same cell twice.",
    ),
    Keyword.FILL: KeywordHelp("Fill FromBlock ToBlock EndOfLine", "Replaces every From cell."),
    Keyword.SURROUND_POINT: KeywordHelp(
        "SurroundPoint FromBlock ToBlock EndOfLine",
        "Puts the ToBlock on the four neighbors of one random From cell, over whatever is there.",
    ),
    Keyword.SURROUND_BLOCK: KeywordHelp(
        "SurroundBlock FromBlock ToBlock EndOfLine",
        "Puts the ToBlock on every neighbor of a From cell that is not itself a From cell.",
    ),
    Keyword.SCATTER: KeywordHelp(
        "Scatter FromBlock ToBlock 45 EndOfLine", "Each From cell becomes the ToBlock, so many times in 100."
    ),
    Keyword.SMOOTH: KeywordHelp(
        "Smooth BlockA BlockB 4 EndOfLine",
        "In each round, a cell of A or B becomes A if five or more of the nine cells round it and itself are "
        f"A, and else B. Outside the map counts as A. It takes up to {MOST_ROUNDS} rounds.",
    ),
    Keyword.BORDER: KeywordHelp("Border ToBlock EndOfLine", "Puts the ToBlock on the outermost cells."),
    Keyword.KEEP_LARGEST: KeywordHelp(
        "KeepLargest FromBlock ToBlock EndOfLine",
        "Replaces every connected area of From cells but the largest. Of equals, the first stays.",
    ),
    Keyword.MAZE: KeywordHelp(
        "Maze FromBlock ToBlock EndOfLine",
        "Carves a random maze of the ToBlock into the From cells, with one way between any two places. It "
        "joins the cells whose x and y are odd, and leaves the outermost cells alone.",
    ),
    Keyword.ON_GROUND: KeywordHelp(
        "OnGround FromBlock ToBlock EndOfLine",
        "Replaces every From cell that has a solid tile or a platform right under it.",
    ),
    Keyword.LEARN: KeywordHelp(
        'Learn [FromBlock] "levels/1.txt" "levels/2.txt" EndOfLine',
        "Fills the map, or the From cells, with terrain whose small windows are all found in the examples. "
        "A level that is nearly a copy, nearly empty or unplayable is rolled again.",
    ),
    Keyword.WALL_COUNT: KeywordHelp(
        "WallCount 15 To 22 EndOfLine",
        "Gives the player a number of walls, or a random one from a range. Several add up, and their sum "
        "replaces Walls.",
    ),
    Keyword.NEXT_WAYPOINT: KeywordHelp(
        "ReplacePoint 1 NextWaypoint EndOfLine", "As a ToBlock: the checkpoint after the highest on the map."
    ),
    Keyword.SAME_WAYPOINT: KeywordHelp(
        "ReplacePoint 1 SameWaypoint EndOfLine",
        "As a ToBlock: the highest checkpoint on the map again, or the first if there is none.",
    ),
    Keyword.OR: KeywordHelp(
        "Command OR Command... EndOfLine", "Picks one of the commands, each equally likely."
    ),
    Keyword.TIMES: KeywordHelp(
        "Command Times 3 To 6 EndOfLine",
        f"Runs the command so many times, up to {MOST_TIMES:,}. A condition after it is rolled once for all.",
    ),
    Keyword.TO: KeywordHelp(
        "Command Times 3 To 6 EndOfLine", "Picks a number from a range, with both ends included."
    ),
    Keyword.PERCENT: KeywordHelp(
        "Command Percent 80 EndOfLine", "After the last ToBlock: the command runs so many times in 100."
    ),
    Keyword.LAST_PERCENT: KeywordHelp(
        "Command LastPercent EndOfLine", "The command runs only if the latest Percent that was rolled fired."
    ),
    Keyword.NOT_LAST_PERCENT: KeywordHelp(
        "Command NotLastPercent EndOfLine",
        "The command runs only if the latest Percent that was rolled did not fire, or none was rolled.",
    ),
    Keyword.END_OF_LINE: KeywordHelp("Command EndOfLine", "Ends a command, which may span several lines."),
    Keyword.FORMAT: KeywordHelp(
        'Format "cave"',
        "Takes the tiles and rules of a grid format of levelsmith.toml, in place of Pathery's.",
    ),
    **dict.fromkeys(
        (Keyword.SIZE, Keyword.BY, Keyword.OF),
        KeywordHelp("Size 40 By 24 Of floor", "Makes a base map of a width and a height, all of one tile."),
    ),
    Keyword.NAME: KeywordHelp('Name "Castle"', "The map's name."),
    Keyword.WALLS: KeywordHelp(
        "Walls 12", "The walls that the player may build; 999 is unlimited. WallCount commands replace it."
    ),
    Keyword.EXTRA: KeywordHelp(
        'Extra "A.B.C"', "The three fields after the name in a map code, kept as they are."
    ),
    Keyword.MAP: KeywordHelp("Map ... EndOfMap", "The base map: a row a line."),
    Keyword.END_OF_MAP: KeywordHelp("Map ... EndOfMap", "Ends the base map."),
}

_SNIPPETS = {
    Keyword.REPLACE_POINT: "ReplacePoint ${1:SELECTOR} ${2:SOLID} EndOfLine",
    Keyword.FILL: "Fill ${1:SELECTOR} ${2:SOLID} EndOfLine",
    Keyword.SURROUND_POINT: "SurroundPoint ${1:SELECTOR} ${2:SOLID} EndOfLine",
    Keyword.SURROUND_BLOCK: "SurroundBlock ${1:SELECTOR} ${2:SOLID} EndOfLine",
    Keyword.SCATTER: "Scatter ${1:OPEN} ${2:SOLID} ${3:45} EndOfLine",
    Keyword.SMOOTH: "Smooth ${1:SOLID} ${2:OPEN} ${3:4} EndOfLine",
    Keyword.BORDER: "Border ${1:SOLID} EndOfLine",
    Keyword.KEEP_LARGEST: "KeepLargest ${1:OPEN} ${2:SOLID} EndOfLine",
    Keyword.MAZE: "Maze ${1:SOLID} ${2:OPEN} EndOfLine",
    Keyword.ON_GROUND: "OnGround ${1:OPEN} ${2:SELECTOR} EndOfLine",
    Keyword.LEARN: 'Learn "$1" EndOfLine',
    Keyword.WALL_COUNT: "WallCount ${1:10} To ${2:15} EndOfLine",
    Keyword.FORMAT: 'Format "$1"',
    Keyword.NAME: 'Name "${1:My map}"',
    Keyword.WALLS: "Walls ${1:10}",
    Keyword.SIZE: "Size ${1:21} By ${2:13} Of ${3:OPEN}",
}


def snippet(dialect: Dialect, keyword: Keyword) -> str:
    floor, mark = dialect.open, dialect.selectors[0] if dialect.selectors else dialect.open
    if keyword is Keyword.MAP:
        inside = [floor, mark, mark, mark, floor]
        ends = (
            (floor, floor),
            (dialect.first_with(Trait.START), dialect.first_with(Trait.EXIT)),
            (floor, floor),
        )
        rows = (dialect.write_row([left, *inside, right]) for left, right in ends)
        return "\n".join(["Map", *map(snippet_text, rows), "EndOfMap"])
    examples = {"OPEN": floor, "SELECTOR": mark, "SOLID": dialect.first_with(Trait.SOLID)}
    names = {role: snippet_text(dialect.name(block)) for role, block in examples.items()}
    return re.sub("|".join(names), lambda each: names[each[0]], _SNIPPETS[keyword])
