"""What can be wrong with a generated map, as far as the count of each block shows it."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from levelsmith.formats.pathery import catalogue, tiles
from levelsmith.formats.pathery.tiles import CHECKPOINTS, OTHER_END, Block
from levelsmith.lint.shared import MISSING_START


class FlawKind(Enum):
    SHORTAGE = catalogue.NOT_ENOUGH_BLOCKS.name
    OVERFLOW = catalogue.TOO_MANY_WAYPOINTS.name
    NO_START = MISSING_START.name
    NO_FINISH = catalogue.MISSING_FINISH.name
    GAP = catalogue.CHECKPOINT_GAP.name
    UNPAIRED = catalogue.UNPAIRED_TELEPORT.name


class Flaw(NamedTuple):
    kind: FlawKind
    subject: int = 0
    """The offset of the command that failed, or the teleport end that lacks its other end."""


NO_START, NO_FINISH, GAP = Flaw(FlawKind.NO_START), Flaw(FlawKind.NO_FINISH), Flaw(FlawKind.GAP)

RESULT_FLAWS: dict[Flaw, tuple[Block, ...]] = {
    NO_START: (tiles.START, tiles.RED_START),
    NO_FINISH: (tiles.FINISH,),
    GAP: CHECKPOINTS,
    **{Flaw(FlawKind.UNPAIRED, end): (end, other) for end, other in OTHER_END.items()},
}
"""Each flaw of a finished map, with the blocks whose counts decide it."""


def highest_checkpoint(counts: Sequence[int], at_most: int = len(CHECKPOINTS)) -> int:
    """Counting from 1; 0 if there is none."""
    number = at_most
    while number and not counts[CHECKPOINTS[number - 1]]:
        number -= 1
    return number


def skipped_checkpoint(absent_if_zero: Sequence[int], present_if_any: Sequence[int]) -> Block | None:
    below = CHECKPOINTS[: highest_checkpoint(present_if_any)]
    return next((block for block in below[:-1] if not absent_if_zero[block]), None)


def result_flaws(counts: Sequence[int]) -> list[Flaw]:
    return flaws_between(counts, counts)


def flaws_between(absent_if_zero: Sequence[int], present_if_any: Sequence[int]) -> list[Flaw]:
    """Given least and greatest counts, the flaws that may occur; the other way round, those that must."""
    flaws = []
    if not absent_if_zero[tiles.START] and not absent_if_zero[tiles.RED_START]:
        flaws.append(NO_START)
    if not absent_if_zero[tiles.FINISH]:
        flaws.append(NO_FINISH)
    if skipped_checkpoint(absent_if_zero, present_if_any) is not None:
        flaws.append(GAP)
    for end, other in OTHER_END.items():
        if present_if_any[end] and not absent_if_zero[other]:
            flaws.append(Flaw(FlawKind.UNPAIRED, end))
    return flaws
