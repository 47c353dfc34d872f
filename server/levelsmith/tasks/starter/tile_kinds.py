"""Guesses a name and a kind for each tile, and folds runs of numbers into ranges."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from levelsmith.tasks.starter.scanner import FoundGame
from levelsmith.tilemap.kinds import TileKind, TileSetting

_CUSTOMS = (
    (" ._-\u00b7", "empty air floor", TileKind.OPEN),
    ("#XW\u2588\u2593", "wall solid block collision collider obstacle blocker", TileKind.SOLID),
    ("=", "platform", TileKind.PLATFORM),
    ("HL", "ladder", TileKind.LADDER),
    ("^~", "hazard spike lava", TileKind.HAZARD),
    ("@PS", "start player hero playerstart playerspawn spawnpoint startpoint", TileKind.START),
    (">E", "exit goal finish", TileKind.EXIT),
    ("$*o", "item coin gem pickup collectible", TileKind.ITEM),
)
"""What designers tend to mean by some characters and words. The first word names a character."""
_DOORS = {TileKind.START: "Aps1", TileKind.EXIT: "GgFeX"}
"""For want of a better, one of these is a start or an exit if each level has it exactly once."""
MOST_DOORS = 4
"""A tile that a level has more often than this, on average, is no start or exit, whatever it looks like."""
_SHORTEST_RANGE = 3
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
UNKNOWN = TileSetting(kind=TileKind.OPEN)


class Guess(NamedTuple):
    key: str
    setting: TileSetting
    uses: int
    is_in_force: bool = True
    """A guess that is not in force is written as a comment."""


def guess_tiles(game: FoundGame) -> list[Guess]:
    """Returns the commonest first."""
    guesses = {spelling: by_custom(game, spelling, game.uses) for spelling in game.uses}
    if game.legend is None:
        guesses |= dict.fromkeys(spare_doors(game, guesses), UNKNOWN)
        guesses |= _by_place(game, guesses)
    return sorted(_folded(guesses, game.uses), key=lambda guess: -guess.uses)


def by_custom(game: FoundGame, spelling: str, uses: Counter[str]) -> TileSetting:
    if game.legend and spelling in game.legend.tags:
        return TileSetting(game.legend.name(spelling), game.legend.kind(spelling))
    if spelling in ("", "-1") or (spelling in ("0", "1") and _is_numbered(uses) and "-1" not in uses):
        return TileSetting("wall", TileKind.SOLID) if spelling == "1" else TileSetting("empty", TileKind.OPEN)
    for characters, words, _ in _CUSTOMS:
        if len(spelling) == 1 and spelling in characters:
            return by_word(game, words.split()[0], uses[spelling])
    return by_word(game, spelling, uses[spelling])


def by_word(game: FoundGame, name: str, uses: int) -> TileSetting:
    """Returns what designers tend to mean by a name, in any case and in the plural too."""
    word = re.sub(r"[\W_]", "", name.lower()).removesuffix("s")
    kind = next((kind for _, words, kind in _CUSTOMS if word in words.split()), None)
    if kind is None or (kind in _DOORS and uses > MOST_DOORS * len(game.maps)):
        return UNKNOWN
    return TileSetting(name, kind)


def _is_numbered(uses: Counter[str]) -> bool:
    """Among letters and signs, a digit is more often a monster than a wall."""
    return 5 * sum(number for spelling, number in uses.items() if spelling.isdigit()) > uses.total()


def spare_doors(game: FoundGame, guesses: Mapping[str, TileSetting]) -> Iterator[str]:
    """Where every level has an `@`, an `S` is no start. The same goes for `>` and `E`."""
    for characters, _, kind in _CUSTOMS:
        if kind in _DOORS:
            doors = [each for each in guesses if guesses[each].kind is kind]
            doors.sort(key=lambda each: (each not in characters, characters.find(each)))
            everywhere = [each for each in doors if all(written.uses[each] for written in game.maps)]
            if everywhere:
                yield from doors[doors.index(everywhere[0]) + 1 :]


def _by_place(game: FoundGame, guesses: Mapping[str, TileSetting]) -> dict[str, TileSetting]:
    """Finds a wall, a start and an exit among the tiles that custom says nothing of."""
    found, kinds = {}, {each.kind for each in guesses.values()}
    floors = Counter(cell for each in game.maps for row in each.text.rows[-1:] for cell in row)
    unknown = [cell for cell, number in floors.most_common() if guesses[cell] is UNKNOWN and number > 1]
    if unknown and TileKind.SOLID not in kinds:
        found[unknown[0]] = TileSetting("wall", TileKind.SOLID)
    for kind, characters in _DOORS.items():
        single = [each for each in characters if all(written.uses[each] == 1 for written in game.maps)]
        if single and kind not in kinds and game.maps:
            found[single[0]] = TileSetting(kind.value, kind)
    return found


def _folded(guesses: Mapping[str, TileSetting], uses: Counter[str]) -> Iterator[Guess]:
    numbers = sorted(int(each) for each in guesses if _NUMBER.fullmatch(each) and guesses[each] is UNKNOWN)
    runs: Sequence[list[str]] = [
        [str(number) for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])
    ]
    ranges = [run for run in runs if len(run) >= _SHORTEST_RANGE]
    for run in ranges:
        yield Guess(f"{run[0]}..{run[-1]}", UNKNOWN, sum(map(uses.__getitem__, run)))
    folded = set().union(*ranges)
    yield from (Guess(key, setting, uses[key]) for key, setting in guesses.items() if key not in folded)
