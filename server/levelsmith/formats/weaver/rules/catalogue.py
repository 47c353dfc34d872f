"""Names the rules that only WeaverMap has."""

from levelsmith.lint.rule import Rule, Severity

_ERROR, _WARNING = Severity.ERROR, Severity.WARNING

NO_LEVELS = Rule("no-levels", "The world has no level", _ERROR, blocks=True)
DUPLICATE_START = Rule("duplicate-start", "The level has more than one start", _ERROR)
UNKNOWN_LEVEL = Rule("unknown-level", "An exit leads to a level that the world lacks", _ERROR)
UNKNOWN_NPC = Rule("unknown-npc", "A cell names a character that the world lacks", _ERROR)
UNREACHABLE_LEVEL = Rule("unreachable-level", "No exits lead from the first level to this one", _WARNING)
UNUSED_NPC = Rule("unused-npc", "A character stands in no level", _WARNING)
TOO_MANY_PLANTS = Rule("too-many-plants", "A cell has more plants than it has room for", _WARNING)
