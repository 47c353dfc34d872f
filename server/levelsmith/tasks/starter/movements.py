"""Finds how the player probably moves: the way, and the smallest jump, that win every level."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.options import MovementKind
from levelsmith.tasks.starter.scanner import Game
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.tile import Trait

_LARGEST_JUMP = 8, 12
_LARGEST_INDOORS = 4, 6
"""A walled level that needs more than this jump is taken to be seen from above."""
_MOST_CELLS = 300_000
_FOOTING = Trait.SOLID | Trait.PLATFORM | Trait.LADDER


@dataclass(frozen=True)
class Suggestion:
    reason: str
    """This sentence says what was found, or why nothing was."""
    movement: MovementKind = MovementKind.NONE
    jump: tuple[int, int] | None = None
    pits: bool = False


def suggest_movement(game: Game, tiles: Mapping[str, TileSetting]) -> Suggestion:
    def levels(**keys: object) -> list[WrittenMap]:
        trial = replace(game.trial, keys={"tiles": tiles, "headroom": True, **keys})
        return [each for document in game.documents(trial) for each in document.maps() if each.is_readable]

    def wins(**keys: object) -> bool:
        blueprints = (each.blueprint for each in levels(**keys) if each.blueprint)
        return all((proof := each.proof(b"")) and proof.playable for each in blueprints)

    if sum(each.width * len(each.rows) for each in game.maps) > _MOST_CELLS:
        return Suggestion("The levels are too large to try out how the player moves.")
    maps = levels()
    if not maps or not all(_cells(each, Trait.START) and _cells(each, Trait.EXIT) for each in maps):
        return Suggestion(
            "Not every level shows a start and an exit, so it is not known how the player moves."
        )
    is_side_on = any(map(_is_side_on, maps))
    if is_side_on or all(map(_has_doors_on_the_ground, maps)):
        pits = any(not each.tiles[cell].traits for each in maps for cell in each.rows[-1])
        up, side = _LARGEST_JUMP if is_side_on else _LARGEST_INDOORS
        jumps = []
        for height in range(up + 1):  # A higher jump never needs to be a wider one.
            while side and wins(movement=MovementKind.PLATFORMER, jump=(height, side), pits=pits):
                jumps.append((height, side))
                side -= 1
        if jumps:
            reason = "This is the smallest jump with which a platformer's player can finish every level."
            return Suggestion(reason, MovementKind.PLATFORMER, min(jumps, key=sum), pits)
    if not is_side_on and wins(movement=MovementKind.WALK):
        return Suggestion("A player who walks can finish every level.", MovementKind.WALK)
    return Suggestion("No movement finishes every level, so it is not known how the player moves.")


def _cells(written: WrittenMap, traits: Trait) -> list[tuple[int, int]]:
    return list(written.text.cells_of(*(tile.spelling for tile in written.tiles.having(traits))))


def _is_side_on(written: WrittenMap) -> bool:
    """A level is seen from the side if it has platforms or ladders, or ground below and sky above."""
    top, bottom = (
        sum(Trait.SOLID in written.tiles[cell].traits for cell in written.rows[y]) / written.width
        for y in (0, -1)
    )
    return bottom - top > 0.3 or bool(_cells(written, Trait.PLATFORM | Trait.LADDER))


def _has_doors_on_the_ground(written: WrittenMap) -> bool:
    """In a maze, the start and the exit may stand on a wall by chance, but there is little room to fall."""
    below = (written.text.spelling_at((x, y + 1)) for x, y in _cells(written, Trait.START | Trait.EXIT))
    is_roomy = len(written.rows) > 5 and 2 * len(_cells(written, Trait.SOLID)) < written.uses.total()
    return is_roomy and all(each is not None and written.tiles[each].traits & _FOOTING for each in below)
