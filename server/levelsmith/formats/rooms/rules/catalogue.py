"""Only room templates have these rules."""

from levelsmith.lint.rule import Rule, Severity

_ERROR, _WARNING, _INFO = Severity.ERROR, Severity.WARNING, Severity.INFO

MISSING_SET = Rule("missing-set", "A set of rooms has no heading", _ERROR, blocks=True)
EMPTY_SET = Rule("empty-set", "A set has no rooms", _ERROR, blocks=True)
UNKNOWN_SET = Rule("unknown-set", "A heading names no set", _ERROR, blocks=True)
ROOM_OUTSIDE_SET = Rule("room-outside-set", "A room stands above the first heading", _ERROR, blocks=True)
DUPLICATE_SET = Rule("duplicate-set", "A set has two headings", _WARNING)
EXTRA_BLANK_LINE = Rule("extra-blank-line", "More than one blank line parts two rooms", _WARNING)
SEALED_ROOM = Rule("sealed-room", "A room does not join the edges that its set needs", _WARNING)
NEEDS_REPAIR = Rule("needs-repair", "The player usually gets stuck in a room", _WARNING)
GUESSED_KIND = Rule("guessed-kind", "A tile takes its kind from a word that only describes it", _INFO)
