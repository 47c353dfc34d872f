"""What each keyword means, as hover says it."""

from typing import NamedTuple

from levelsmith.formats.pathery.keywords import Keyword


class Entry(NamedTuple):
    usage: str
    meaning: str


MANUAL = {
    Keyword.REPLACE_POINT: Entry(
        "ReplacePoint FromBlock ToBlock... EndOfLine",
        "For each ToBlock in turn, replaces one random From cell, never the same cell twice.",
    ),
    Keyword.FILL: Entry("Fill FromBlock ToBlock EndOfLine", "Replaces every From cell."),
    Keyword.SURROUND_POINT: Entry(
        "SurroundPoint FromBlock ToBlock EndOfLine",
        "Puts the ToBlock on the four neighbours of one random From cell, over whatever is there.",
    ),
    Keyword.SURROUND_BLOCK: Entry(
        "SurroundBlock FromBlock ToBlock EndOfLine",
        "Puts the ToBlock on every neighbour of a From cell that is not itself a From cell.",
    ),
    Keyword.WALL_COUNT: Entry(
        "WallCount 15 To 22 EndOfLine",
        "Gives the player a number of walls, or a random one from a range. Several add up, and their sum "
        "replaces Walls.",
    ),
    Keyword.NEXT_WAYPOINT: Entry(
        "ReplacePoint 1 NextWaypoint EndOfLine", "As a ToBlock: the checkpoint after the highest on the map."
    ),
    Keyword.SAME_WAYPOINT: Entry(
        "ReplacePoint 1 SameWaypoint EndOfLine",
        "As a ToBlock: the highest checkpoint on the map again, or the first if there is none.",
    ),
    Keyword.OR: Entry("Command OR Command... EndOfLine", "Picks one of the commands, each equally likely."),
    Keyword.TO: Entry("WallCount 15 To 22 EndOfLine", "A range of walls, with both ends included."),
    Keyword.PERCENT: Entry(
        "Command Percent 80 EndOfLine", "After the last ToBlock: the command runs so many times in 100."
    ),
    Keyword.LAST_PERCENT: Entry(
        "Command LastPercent EndOfLine", "The command runs only if the latest Percent that was rolled fired."
    ),
    Keyword.NOT_LAST_PERCENT: Entry(
        "Command NotLastPercent EndOfLine",
        "The command runs only if the latest Percent that was rolled did not fire, or none was rolled.",
    ),
    Keyword.END_OF_LINE: Entry("Command EndOfLine", "Ends a command, which may span several lines."),
    Keyword.NAME: Entry('Name "Castle"', "The map's name."),
    Keyword.WALLS: Entry(
        "Walls 12", "The walls that the player may build; 999 is unlimited. WallCount commands replace it."
    ),
    Keyword.EXTRA: Entry('Extra "A.B.C"', "The three fields after the name in a map code, kept as they are."),
    Keyword.MAP: Entry("Map ... EndOfMap", "The base map: a row a line, with spaces between the tiles."),
    Keyword.END_OF_MAP: Entry("Map ... EndOfMap", "Ends the base map."),
}
