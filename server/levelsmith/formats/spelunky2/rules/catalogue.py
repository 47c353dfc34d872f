"""The rules of Spelunky 2 files."""

from levelsmith.lint.rule import Rule, Severity

_ERROR, _WARNING, _INFO = Severity.ERROR, Severity.WARNING, Severity.INFO

UNKNOWN_FLAG = Rule("unknown-flag", "The game has no such flag", _ERROR, blocks=True)
DUAL_MISMATCH = Rule("dual-mismatch", "A room's dual flag and its layers disagree", _ERROR, blocks=True)
WRONG_ENCODING = Rule(
    "wrong-encoding", "A tile code is not saved as the one byte that the game reads", _ERROR
)
SPLIT_ROOM = Rule("split-room", "A stray line cuts a room in parts", _WARNING)
DUPLICATE_TILE_CODE = Rule("duplicate-tile-code", "A file declares one character twice", _WARNING)
DUPLICATE_SECTION = Rule("duplicate-section", "A section has two headers", _WARNING)
UNKNOWN_SETTING = Rule("unknown-setting", "The game has no such setting", _WARNING)
DANGLING_FLAG = Rule("dangling-flag", "A flag has no rows below it", _WARNING)
MISSING_DOOR = Rule("missing-door", "An entrance or exit room has no door", _WARNING)
BLOCKED_OPENING = Rule("blocked-opening", "A room is walled where the route must pass", _WARNING)
EMPTY_SECTION = Rule("empty-section", "A section has no rooms", _INFO)
MISSING_PARENT_FILE = Rule(
    "missing-parent-file", "A file that this one takes tile codes from is absent", _INFO
)
