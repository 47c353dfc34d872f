"""The lint rules that only PuzzleScript has."""

from levelsmith.lint.rule import Rule, Severity

UNKNOWN_OBJECT = Rule("unknown-object", "A name that the game does not define", Severity.ERROR, blocks=True)
INVALID_OBJECT = Rule(
    "invalid-object", "An object's name, sprite or layer is not allowed", Severity.ERROR, blocks=True
)
INVALID_RULE = Rule("invalid-rule", "A game's rule cannot be carried out", Severity.ERROR, blocks=True)
IGNORED_TEXT = Rule("ignored-text", "The game's engine passes over some text", Severity.WARNING)
UNUSED_RULE = Rule("unused-rule", "A game's rule can never fire", Severity.INFO)
ENDLESS_RULES = Rule("endless-rules", "A game's rules never settle", Severity.WARNING)
