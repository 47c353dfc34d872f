"""The words of BlockCode that are not tiles, with their map codes."""

from enum import Enum


class Keyword(Enum):
    REPLACE_POINT = "ReplacePoint"
    FILL = "Fill"
    SURROUND_POINT = "SurroundPoint"
    SURROUND_BLOCK = "SurroundBlock"
    WALL_COUNT = "WallCount"
    NEXT_WAYPOINT = "NextWaypoint"
    SAME_WAYPOINT = "SameWaypoint"
    OR = "OR"
    TO = "To"
    PERCENT = "Percent"
    LAST_PERCENT = "LastPercent"
    NOT_LAST_PERCENT = "NotLastPercent"
    END_OF_LINE = "EndOfLine"
    NAME = "Name"
    WALLS = "Walls"
    EXTRA = "Extra"
    MAP = "Map"
    END_OF_MAP = "EndOfMap"

    def __str__(self) -> str:
        return self.value


VERBS = (
    Keyword.REPLACE_POINT,
    Keyword.FILL,
    Keyword.SURROUND_POINT,
    Keyword.SURROUND_BLOCK,
    Keyword.WALL_COUNT,
)
SURROUNDS = (Keyword.SURROUND_POINT, Keyword.SURROUND_BLOCK)
WAYPOINTS = (Keyword.NEXT_WAYPOINT, Keyword.SAME_WAYPOINT)
CONDITIONS = (Keyword.PERCENT, Keyword.LAST_PERCENT, Keyword.NOT_LAST_PERCENT)
HEADINGS = (Keyword.NAME, Keyword.WALLS, Keyword.EXTRA, Keyword.MAP, Keyword.END_OF_MAP)

CODES = {
    Keyword.WALL_COUNT: "y11",
    Keyword.REPLACE_POINT: "y12",
    Keyword.FILL: "y13",
    Keyword.SURROUND_POINT: "y14",
    Keyword.NEXT_WAYPOINT: "y15",
    Keyword.SAME_WAYPOINT: "y16",
    Keyword.OR: "y17",
    Keyword.PERCENT: "y18",
    Keyword.TO: "y19",
    Keyword.SURROUND_BLOCK: "y20",
    Keyword.END_OF_LINE: "y21",
    Keyword.LAST_PERCENT: "y22",
    Keyword.NOT_LAST_PERCENT: "y23",
}
OUR_CODES = (*SURROUNDS, Keyword.LAST_PERCENT, Keyword.NOT_LAST_PERCENT)
"""No published sample shows these, so the site may number them otherwise."""

BY_CODE = {code: keyword for keyword, code in CODES.items()}
BY_WORD = {keyword.value.lower(): keyword for keyword in Keyword}
