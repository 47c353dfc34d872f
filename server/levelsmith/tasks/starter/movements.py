"""Finds how the player probably moves: the way, and the smallest jump, that win every level."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.options import MovementKind
from levelsmith.tasks.starter.scanner import FoundGame
from levelsmith.text.phrases import count
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.tile import Trait

_JUMPS = sorted(((up, side) for up in range(7) for side in range(1, 7) if up + side <= 8), key=sum)
"""The usual jumps, the smallest first. A level that needs more has a spring, a lift or a mistake."""
_LIKELY_JUMPS = [(1, 2), (2, 3), (2, 4), (3, 4), (3, 5), (4, 5), (4, 6), (5, 7), (6, 8)]
"""Each reaches all that those before it do."""
_HIGHEST_INDOORS = 4
"""A walled level that needs a higher jump is taken to be seen from above."""
_MOST_CELLS = 300_000
_FOOTING = Trait.SOLID | Trait.PLATFORM | Trait.LADDER


@dataclass(frozen=True)
class Suggestion:
    reason: str
    """A sentence that says what was found, or why nothing was."""
    movement: MovementKind = MovementKind.NONE
    jump: tuple[int, int] | None = None
    pits: bool | None = None
    is_side_on: bool = False
    is_in_force: bool = False
    """Otherwise it is written as a comment."""
    is_a_world: bool = False


def suggest_movement(
    game: FoundGame, tiles: Mapping[str, TileSetting], *, has_gravity: bool = False
) -> Suggestion:
    """`has_gravity` is what the game's code says."""

    def wins(**keys: object) -> bool:
        maps = game.maps_under(tiles=tiles, **keys)
        verdicts = (each.blueprint.verdict() for each in maps if each.blueprint)
        return all(verdict and verdict.playable for verdict in verdicts)

    if sum(each.width * len(each.rows) for each in game.maps) > _MOST_CELLS:
        return Suggestion("The levels are too large to try out how the player moves.")
    maps = [each for each in game.maps_under(tiles=tiles) if each.is_readable]
    if game.is_layered:
        return _for_layers(game, tiles, maps, has_gravity)
    if not maps or not all(_cells(each, Trait.START) and _cells(each, Trait.EXIT) for each in maps):
        return _unknown("Not every level shows a start and an exit")
    if not any(_cells(each, Trait.SOLID) for each in maps):
        return _unknown("No tile looks like a wall")
    is_side_on = any(map(_is_side_on, maps))
    if is_side_on or all(map(_has_doors_on_the_ground, maps)):
        pits = False if any(map(_starts_on_the_lower_edge, maps)) else None
        for jump in _JUMPS:
            is_likely = is_side_on or jump[0] <= _HIGHEST_INDOORS
            if is_likely and wins(movement=MovementKind.PLATFORMER, jump=jump, pits=pits):
                reason = _smallest_jump(jump).format("every level")
                return Suggestion(reason, MovementKind.PLATFORMER, jump, pits)
    if not is_side_on and wins(movement=MovementKind.WALK):
        return Suggestion("A player who walks can finish every level.", MovementKind.WALK)
    return replace(_unknown("No usual movement finishes every level"), is_side_on=is_side_on)


def _smallest_jump(jump: tuple[int, int]) -> str:
    """The sentence has a gap for the levels that are finished."""
    size = f"{count(jump[0], 'cell')} up and {jump[1]} sideways"
    return f"The smallest jump with which the player can finish {{}} is {size}."


def _for_layers(
    game: FoundGame, tiles: Mapping[str, TileSetting], maps: Sequence[WrittenMap], has_gravity: bool
) -> Suggestion:
    """An editor's names say more than characters do, so the likeliest movement is put in force."""
    goal = Trait.EXIT if any(_cells(each, Trait.EXIT) for each in maps) else Trait.ITEM
    for traits, what in ((Trait.SOLID, "a wall"), (Trait.START, "a start"), (goal, "an exit or an item")):
        if not any(_cells(each, traits) for each in maps):
            return _unknown(f"Nothing looks like {what}")
    started = [each for each in maps if _cells(each, Trait.START)]
    if game.trial.notation.cells is Cells.LDTK and len(started) == 1 < len(maps):
        reason = "Only one level has a start, so they are taken for one world. The movement is a guess."
        is_side_on = _has_doors_on_the_ground(started[0]) or any(
            _cells(each, _FOOTING & ~Trait.SOLID) for each in maps
        )
        way = Suggestion(reason, MovementKind.WALK, is_in_force=True, is_a_world=True)
        return replace(way, movement=MovementKind.PLATFORMER, jump=(3, 5)) if is_side_on else way
    has_gravity |= 2 * sum(_is_side_on(each) or _starts_on_a_ledge(each) for each in started) > len(started)

    def wins(way: Suggestion) -> tuple[int, int]:
        """Counts the levels that can be won, and the items of those that can be reached."""
        keys = {"movement": way.movement, "pits": way.pits} | ({"jump": way.jump} if way.jump else {})
        blueprints = (each.blueprint for each in game.maps_under(tiles=tiles, **keys))
        verdicts = (each.verdict() for each in blueprints if each and each.starts)
        won = [verdict for verdict in verdicts if verdict and verdict.can_win]
        return len(won), sum(len(each.map.items) - len(each.unreached) for each in won)

    best = Suggestion("A player who walks can finish {}.", MovementKind.WALK)
    if has_gravity:
        jumps = [
            Suggestion(_smallest_jump(jump), MovementKind.PLATFORMER, jump, True) for jump in _LIKELY_JUMPS
        ]
        most = wins(jumps[-1])
        best = jumps[bisect_left(jumps, True, hi=len(jumps) - 1, key=lambda way: wins(way) >= most)]
    won, _ = wins(best)
    levels = "every level" if won == len(maps) else f"{won:,} of {count(len(maps), 'level')}"
    reason = best.reason.format(levels) if won else "The movement is a guess, and finishes no level yet."
    return replace(best, reason=reason, is_in_force=True)


def _starts_on_a_ledge(written: WrittenMap) -> bool:
    """From the side, the start stands on the ground, or else an exit does under an open sky."""

    def has_footing(x: int, *rows: int) -> bool:
        spellings = (written.text.spelling_at((x, y)) for y in rows)
        return any(each is not None and written.tiles[each].traits & _FOOTING for each in spellings)

    def stands(traits: Trait) -> bool:
        return any(
            has_footing(x, y + 1, y + 2) and not has_footing(x, y - 1) for x, y in _cells(written, traits)
        )

    has_sky = 10 * sum(has_footing(x, 0) for x in range(written.width)) < written.width
    is_enclosed_side = stands(Trait.START) and (stands(Trait.EXIT) or not _cells(written, Trait.EXIT))
    return len(written.rows) > 5 and (stands(Trait.START | Trait.EXIT) if has_sky else is_enclosed_side)


def _unknown(cause: str) -> Suggestion:
    return Suggestion(f"{cause}, so it is not known how the player moves.")


def _starts_on_the_lower_edge(written: WrittenMap) -> bool:
    return any(y == len(written.rows) - 1 for _, y in _cells(written, Trait.START))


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
