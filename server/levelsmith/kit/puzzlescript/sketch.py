"""Lays out rooms that a game with PuzzleScript rules may let the player win."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, permutations

from levelsmith.kit.game.sketch import Rows, Size, room
from levelsmith.kit.puzzlescript.options import PuzzleOptions, objects_of

_MOST_ORDERS = 24


def sketches(
    options: PuzzleOptions, uses: Counter[str], size: Size | None, wall: str | None
) -> Iterator[Rows]:
    """Yields the player in a line with the objects that the win conditions name, in each order."""
    game = options.game
    objects = {each: objects_of(game, options.entries[key]) for each, key in options.keys_of(uses).items()}
    plainest = sorted(objects, key=lambda each: objects[each].bit_count())

    def holding(mask: int) -> list[str]:
        return [each for each in plainest if objects[each] & mask][:1]

    floor = options.own_tiles(uses).empty.spelling
    player = holding(game.player.mask)
    named = (each for condition in game.conditions for each in (condition.subject, condition.ground) if each)
    pieces = dict.fromkeys(tile for each in named for tile in holding(each.mask) if tile not in player)
    if wall is None and "wall" in game.meanings:
        wall = next(iter(holding(game.meanings["wall"].mask)), None)
    for order in islice(permutations(pieces), _MOST_ORDERS):
        for on_the_ground in (False, True):
            if rows := room(options, size, floor, wall, [*player, *order], on_the_ground=on_the_ground):
                yield rows
