"""The words of BlockCode that are not tiles."""

from enum import Enum


class Keyword(Enum):
    REPLACE_POINT = "ReplacePoint"
    FILL = "Fill"
    SURROUND_POINT = "SurroundPoint"
    SURROUND_BLOCK = "SurroundBlock"
    SCATTER = "Scatter"
    SMOOTH = "Smooth"
    BORDER = "Border"
    KEEP_LARGEST = "KeepLargest"
    MAZE = "Maze"
    ON_GROUND = "OnGround"
    LEARN = "Learn"
    WALL_COUNT = "WallCount"
    NEXT_WAYPOINT = "NextWaypoint"
    SAME_WAYPOINT = "SameWaypoint"
    OR = "OR"
    TIMES = "Times"
    TO = "To"
    PERCENT = "Percent"
    LAST_PERCENT = "LastPercent"
    NOT_LAST_PERCENT = "NotLastPercent"
    END_OF_LINE = "EndOfLine"
    FORMAT = "Format"
    NAME = "Name"
    WALLS = "Walls"
    EXTRA = "Extra"
    SIZE = "Size"
    BY = "By"
    OF = "Of"
    MAP = "Map"
    END_OF_MAP = "EndOfMap"

    def __str__(self) -> str:
        return self.value


PARAMETERS = {
    Keyword.REPLACE_POINT: ("FromBlock", "ToBlock..."),
    Keyword.FILL: ("FromBlock", "ToBlock"),
    Keyword.SURROUND_POINT: ("FromBlock", "ToBlock"),
    Keyword.SURROUND_BLOCK: ("FromBlock", "ToBlock"),
    Keyword.SCATTER: ("FromBlock", "ToBlock", "Chance"),
    Keyword.SMOOTH: ("BlockA", "BlockB", "Rounds"),
    Keyword.BORDER: ("ToBlock",),
    Keyword.KEEP_LARGEST: ("FromBlock", "ToBlock"),
    Keyword.MAZE: ("FromBlock", "ToBlock"),
    Keyword.ON_GROUND: ("FromBlock", "ToBlock"),
    Keyword.LEARN: ('[FromBlock] "Example"...',),
    Keyword.WALL_COUNT: ("Least", "[To Most]"),
}
"""The names of each command word's arguments."""

VERBS = tuple(PARAMETERS)
SURROUNDS = (Keyword.SURROUND_POINT, Keyword.SURROUND_BLOCK)
POINT_VERBS = (Keyword.REPLACE_POINT, Keyword.SURROUND_POINT)
"""The commands that pick single cells. The others sweep the whole map."""
NEED_A_FORMAT = (Keyword.ON_GROUND, Keyword.LEARN)
SHAPE_VERBS = (
    Keyword.SCATTER,
    Keyword.SMOOTH,
    Keyword.BORDER,
    Keyword.KEEP_LARGEST,
    Keyword.MAZE,
    *NEED_A_FORMAT,
)
"""Levelsmith's additions to the language, as is `Times`."""
COUNTABLE_VERBS = (Keyword.REPLACE_POINT, Keyword.FILL, Keyword.SCATTER)
"""The commands that change the counts of blocks in the same way wherever the cells lie."""
WAYPOINTS = (Keyword.NEXT_WAYPOINT, Keyword.SAME_WAYPOINT)
CONDITIONS = (Keyword.PERCENT, Keyword.LAST_PERCENT, Keyword.NOT_LAST_PERCENT)
BEFORE_NUMBER = (Keyword.PERCENT, Keyword.WALL_COUNT, Keyword.TIMES, Keyword.TO, Keyword.SIZE, Keyword.BY)
TEXT_SETTINGS = (Keyword.FORMAT, Keyword.NAME, Keyword.EXTRA)
HEADINGS = (*TEXT_SETTINGS, Keyword.WALLS, Keyword.SIZE, Keyword.MAP, Keyword.END_OF_MAP)
PATHERY_ONLY = (Keyword.WALL_COUNT, *WAYPOINTS, Keyword.WALLS, Keyword.EXTRA)

_BY_WORD = {keyword.value.lower(): keyword for keyword in Keyword}


def keyword_of(word: str) -> Keyword | None:
    return _BY_WORD.get(word.lower())
