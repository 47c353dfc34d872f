"""A likely name and kind for each character."""

from collections import Counter

from levelsmith.project.starter.scanner import Game
from levelsmith.tilemap.kinds import TileKind

_CUSTOMS = (
    (" .0_-\u00b7", "empty", TileKind.OPEN),
    ("#1XW\u2588\u2593", "wall", TileKind.SOLID),
    ("=", "platform", TileKind.PLATFORM),
    ("HL", "ladder", TileKind.LADDER),
    ("^~", "hazard", TileKind.HAZARD),
    ("@PS", "start", TileKind.START),
    (">E", "exit", TileKind.EXIT),
    ("$*o", "item", TileKind.ITEM),
)
"""What designers tend to mean by a character."""
_MOST_DOORS = 4
"""In a level, on average. More than this are no starts or exits, whatever they look like."""


def guess_tiles(game: Game) -> dict[str, tuple[str | None, TileKind]]:
    """The commonest first. The name is None where there is nothing to go by."""
    guesses = {spelling: _guess(game, spelling) for spelling, _ in game.uses.most_common()}
    if game.legend is None and all(kind is not TileKind.SOLID for _, kind in guesses.values()):
        floors = Counter("".join(row for draft in game.drafts for row in draft.rows(game.blanks)[-1:]))
        [(floor, _)] = floors.most_common(1)
        if guesses[floor][0] is None:
            guesses[floor] = "wall", TileKind.SOLID
    return guesses


def _guess(game: Game, spelling: str) -> tuple[str | None, TileKind]:
    if game.legend and spelling in game.legend.tags:
        return game.legend.name(spelling), game.legend.kind(spelling)
    for characters, name, kind in _CUSTOMS:
        is_door = kind in (TileKind.START, TileKind.EXIT)
        if spelling in characters and not (is_door and game.uses[spelling] > _MOST_DOORS * len(game.drafts)):
            return name, kind
    return None, TileKind.OPEN
