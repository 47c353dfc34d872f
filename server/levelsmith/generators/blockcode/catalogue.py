"""The rules of the language itself. `kit/blockcode/rules/` binds a check to each."""

from levelsmith.lint.rule import Rule, Severity

_ERROR, _WARNING, _INFO = Severity.ERROR, Severity.WARNING, Severity.INFO

MISSING_MAP = Rule("missing-map", "There is no base map", _ERROR, blocks=True)
UNKNOWN_BLOCK = Rule("unknown-block", "A word is neither a command nor a block", _ERROR, blocks=True)
MISSING_END_OF_LINE = Rule("missing-end-of-line", "A command is not closed", _ERROR, blocks=True)
WRONG_ARGUMENTS = Rule("wrong-arguments", "A command has too few or too many ToBlocks", _ERROR, blocks=True)
UNKNOWN_FROM_BLOCK = Rule(
    "unknown-from-block", "A command's FromBlock is never on the map when it runs", _ERROR, blocks=True
)
BAD_EXAMPLE = Rule("bad-example", "Learn names a file that it cannot learn from", _ERROR, blocks=True)
CANNOT_LEARN = Rule("cannot-learn", "The examples give no new level of this size", _ERROR)
NOT_ENOUGH_BLOCKS = Rule("not-enough-blocks", "A command can run out of From cells", _WARNING)
TOO_MANY_WAYPOINTS = Rule("too-many-waypoints", "NextWaypoint runs past the last checkpoint", _WARNING)
NO_EFFECT = Rule("no-effect", "A command cannot change the map", _WARNING)
IGNORED_BLOCK = Rule("ignored-block", "A block stands before a command word", _INFO)
UNUSED_SELECTOR = Rule("unused-selector", "No command takes a selector as its FromBlock", _INFO)
