"""The checks of a generator's levels by its format's table. They run after those of the language."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from levelsmith.generators.blockcode.catalogue import BAD_EXAMPLE, CANNOT_LEARN
from levelsmith.lint.check import Check, check, parse_error
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import MISSING_START, TILE_COUNT, UNMATCHED_KEY, UNREACHABLE_ITEM, WRONG_ROOM_SIZE

if TYPE_CHECKING:  # A program for Pathery lists these checks too, and need not load a table's game.
    from levelsmith.formats.blockcode.subject import GeneratorSubject

_TABLE = {
    "levelsmith.toml": """
    [formats.cave]
    kind = "grid"
    size = [5, 3]
    movement = "walk"

    [formats.cave.tiles]
    "." = { name = "floor" }
    "#" = { name = "rock", kind = "solid" }
    "@" = { name = "player", kind = "start" }
    ">" = { name = "stairs", kind = "exit" }
    "k" = { name = "key", kind = "item", min = 1 }
    """
}


def _program(*commands: str, size: str = "5 By 3") -> str:
    lines = (f"{command} EndOfLine" for command in commands)
    return "\n".join(['Format "cave"', f"Size {size} Of floor", *lines])


_ALL_THREE = "ReplacePoint floor player stairs key"
_SEALED_KEY = ("ReplacePoint floor key", "SurroundPoint key rock", "KeepLargest floor rock")


@check(WRONG_ROOM_SIZE, wrong=_program(_ALL_THREE, size="6 By 3"), right=_program(_ALL_THREE), beside=_TABLE)
def wrong_room_size(subject: "GeneratorSubject") -> Iterator[Finding]:
    """With a `Format` that has a `size`, the program's `Size` or `Map` must be of that size."""
    return subject.wrong_size()


@check(
    TILE_COUNT,
    wrong=_program("ReplacePoint floor player stairs", "ReplacePoint floor key Percent 80"),
    right=_program("ReplacePoint floor player stairs", "ReplacePoint floor key"),
    beside=_TABLE,
)
def tile_count(subject: "GeneratorSubject") -> Iterator[Finding]:
    """With a `Format`, a finished level has fewer of a tile than its `min`, or more than its `max`. It is an
    error if that is so for every level, and a warning with the chance and a seed if only for some.
    """
    return subject.miscounts()


@check(
    UNREACHABLE_ITEM,
    wrong=_program(*_SEALED_KEY, "ReplacePoint floor player stairs"),
    right=_program(_ALL_THREE),
    beside=_TABLE,
)
def unreachable_item(subject: "GeneratorSubject") -> Iterator[Finding]:
    """With a `Format` that has `movement`, the player must be able to get to every item. The finding points
    at the word that placed the item. It says in what share of the sampled levels the item is cut off, and
    gives a seed.
    """
    return subject.faults(UNREACHABLE_ITEM)


_EXAMPLES = {
    "levelsmith.toml": _TABLE["levelsmith.toml"].replace("    size = [5, 3]\n", ""),
    "hall.txt": "#########\n#@..#..k#\n#...#...#\n#.......#\n#.##...>#\n#########",
}


def _learning(path: str, size: str = "9 By 6") -> str:
    return _program(f'Learn "{path}"', _ALL_THREE, size=size)


bad_example = parse_error(
    BAD_EXAMPLE,
    """A file that `Learn` names is missing, is not in the program's `Format`, or has a level smaller than 3x3
    cells. Or the examples together are too large. Paths count from the program's folder.""",
    wrong=_learning("hal.txt"),
    right=_learning("hall.txt"),
    beside=_EXAMPLES,
)


@check(CANNOT_LEARN, wrong=_learning("hall.txt", "9 By 1"), right=_learning("hall.txt"), beside=_EXAMPLES)
def cannot_learn(subject: "GeneratorSubject") -> Iterator[Finding]:
    """`Learn` could not make a level from its examples. Their pieces do not fit together in a map of this
    size, or they give only near copies and nearly empty levels. It is an error if every seed that was tried
    fails, and a warning if only some do.
    """
    return subject.unlearnt()


DOCUMENTED_CHECKS = (bad_example, cannot_learn, wrong_room_size, tile_count, unreachable_item)


def checks_for(game_rules: Iterable[Rule]) -> Iterator[Check["GeneratorSubject"]]:
    """Yields a check for each rule by which a game judges a level. The game's own checks document them."""
    yield from DOCUMENTED_CHECKS
    for rule in game_rules:
        if not rule.blocks and all(rule is not each.rule for each in DOCUMENTED_CHECKS):
            yield _judged_by_the_game(rule)


def _judged_by_the_game(rule: Rule) -> Check["GeneratorSubject"]:
    def find(subject: "GeneratorSubject") -> Iterator[Finding]:
        if rule is UNMATCHED_KEY:
            return subject.keyless_locks()
        return subject.missing_start() if rule is MISSING_START else subject.faults(rule)

    return check(rule, wrong="", right="")(find)
