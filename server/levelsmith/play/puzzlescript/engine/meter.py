"""Counts the work of a move, so that rules which never settle cannot hang anything."""

from typing import NamedTuple

from levelsmith.text.source import Source, Word

MOST_PASSES = 200
"""The original engine gives up on a group or a loop after this many, and goes on with the turn."""
_WORK_A_MOVE = 1_000_000
_CELLS_A_WEIGHT = 2_000


class Endless(NamedTuple):
    origin: Word | None
    """The rule or the loop at fault, if one is."""
    problem: str
    is_circle: bool = False
    """Whether its turns were seen to repeat, which proves that they never end."""

    def message(self, source: Source) -> str:
        where = f"line {source.position(self.origin.start).line} of " if self.origin else ""
        return f"the rules never settle: {where}{source.id} {self.problem}"


class RunawayError(Exception):
    """A move was given up."""

    def __init__(self, endless: Endless) -> None:
        self.endless = endless


class Meter:
    """A unit of work is about one try of a plain rule on a small level."""

    def __init__(self, cells: int, *, is_strict: bool = False) -> None:
        """A strict meter also gives up a move that the original engine would cut short."""
        self.work = 0
        self.endless: Endless | None = None
        self.checkpoints: set[tuple[int, ...]] = set()
        """The boards that the moves have saved, to which the player can restart."""
        self._weight = 1 + cells // _CELLS_A_WEIGHT
        self._is_strict = is_strict
        self.limit = _WORK_A_MOVE

    def renew(self) -> None:
        self.limit = self.work + _WORK_A_MOVE

    def spend(self, work: int, origin: Word | None = None) -> None:
        self.work += work * self._weight
        if self.work > self.limit:
            raise RunawayError(self.endless or Endless(origin, "takes more work than one move may"))

    def is_past(self, passes: int, work: int, origin: Word) -> bool:
        """Count a pass that changed something, and say whether it must be the last."""
        self.spend(work, origin)
        if passes < MOST_PASSES:
            return False
        self.endless = self.endless or Endless(origin, f"still changes the level after {MOST_PASSES} passes")
        if self._is_strict:
            raise RunawayError(self.endless)
        return True
