"""The rules whose names mean the same in every format."""

from levelsmith.lint.rule import Rule, Severity

SYNTAX_ERROR = Rule("syntax-error", "Text that the format does not allow there", Severity.ERROR, blocks=True)
INVALID_VALUE = Rule("invalid-value", "A value outside its range", Severity.ERROR, blocks=True)
TOO_LARGE = Rule("too-large", "A file or map past a limit", Severity.ERROR, blocks=True)
UNKNOWN_TILE = Rule("unknown-tile", "The map holds something that is no tile", Severity.ERROR, blocks=True)
WRONG_ROW_LENGTH = Rule(
    "wrong-row-length", "A row is longer or shorter than the others", Severity.ERROR, blocks=True
)
MISSING_START = Rule("missing-start", "The level has no start", Severity.ERROR)
UNREACHABLE_ITEM = Rule("unreachable-item", "The player cannot get to something", Severity.ERROR)
DUPLICATE_ID = Rule("duplicate-id", "Two things have the same name or number", Severity.ERROR)
NOT_PORTABLE = Rule("not-portable", "Levelsmith reads this, but the game may not", Severity.INFO)
UNPLAYABLE = Rule("unplayable", "The level cannot be finished", Severity.WARNING)
WRONG_ROOM_SIZE = Rule(
    "wrong-room-size", "A room or one of its rows has the wrong size", Severity.ERROR, blocks=True
)
TILE_COUNT = Rule("tile-count", "A level has too many or too few of a tile", Severity.ERROR)
DUPLICATE_ROOM = Rule("duplicate-room", "The same room or level is there twice", Severity.INFO)
UNDECIDED = Rule("undecided", "A search met its limit before it knew the answer", Severity.WARNING)
SOFT_LOCK = Rule("soft-lock", "Some moves leave the level impossible to win", Severity.WARNING)
TIGHT_JUMP = Rule("tight-jump", "The level needs a jump that can only just be made", Severity.WARNING)
SEALED_AREA = Rule("sealed-area", "No play gets to some free cells", Severity.ERROR)
OPEN_BORDER = Rule("open-border", "The player can walk off the map", Severity.WARNING)
UNPAIRED_TELEPORT = Rule("unpaired-teleport", "A teleport has only one of its ends", Severity.WARNING)
BOX_COUNT = Rule("box-count", "The boxes do not match the targets in number", Severity.ERROR)
DEAD_BOX = Rule("dead-box", "No push can bring a box to a target", Severity.ERROR)
DEAD_START = Rule("dead-start", "The level cannot be won from one of its starts", Severity.WARNING)
INSIDE_WALL = Rule("inside-wall", "A start, an item or an arrival lies in solid cells", Severity.ERROR)
UNMATCHED_KEY = Rule("unmatched-key", "A key of the table matches nothing", Severity.WARNING)
NEEDLESS_LOCK = Rule("needless-lock", "The player can go round a lock or a gate", Severity.INFO)
BROKEN_LINK = Rule("broken-link", "A link leads to a map or a place that is not there", Severity.ERROR)
UNREACHABLE_MAP = Rule("unreachable-map", "The player cannot get to a map of the world", Severity.WARNING)
MISPLACED_MAP = Rule("misplaced-map", "Two maps overlap, or it is not known where they lie", Severity.ERROR)
DEAD_END_MAP = Rule("dead-end-map", "A map can be entered, and never left", Severity.INFO)
