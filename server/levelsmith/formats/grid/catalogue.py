"""The rules of grids that `lint/shared.py` does not have. `rules/` binds a check to each."""

from levelsmith.lint.rule import Rule, Severity

TILE_COUNT = Rule("tile-count", "A level has too many or too few of a tile", Severity.ERROR)
