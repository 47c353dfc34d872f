"""The rules of grids that `lint/shared.py` does not have. `rules/` binds a check to each."""

from levelsmith.lint.rule import Rule, Severity

WRONG_ROOM_SIZE = Rule(
    "wrong-room-size", "A room or one of its rows has the wrong size", Severity.ERROR, blocks=True
)
TILE_COUNT = Rule("tile-count", "A level has too many or too few of a tile", Severity.ERROR)
