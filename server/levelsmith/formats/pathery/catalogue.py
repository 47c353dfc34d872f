"""The rules that only Pathery has. `rules.py` binds a check to each."""

from levelsmith.lint.rule import Rule, Severity

MISSING_FINISH = Rule("missing-finish", "The map has no finish", Severity.ERROR)
CHECKPOINT_GAP = Rule("checkpoint-gap", "The checkpoints skip a letter", Severity.ERROR)
TILE_OUTSIDE_MAP = Rule("tile-outside-map", "A map code goes on past its last cell", Severity.WARNING)
