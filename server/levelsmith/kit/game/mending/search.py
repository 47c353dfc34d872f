"""The plain search for mends, which tries every change. Only the judge says that one works."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from levelsmith.caching import cached_property
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.mending.changes import Allowed
from levelsmith.kit.game.mending.locks import can_skip, meant_locks
from levelsmith.kit.mend import CellChange, Mend, Mending
from levelsmith.lint.shared import UNDECIDED
from levelsmith.play.effort import Budget, Effort, PastLimitError
from levelsmith.play.faults import Wants
from levelsmith.play.judge import Verdict
from levelsmith.tilemap.grid import Cell

Changes = tuple[CellChange, ...]

MOST_MENDS = 5
_NEAR = 2
"""Two mends whose cells lie this near to each other's are the same idea."""
_STATES_FOR_OTHERS = 3_000
"""Once a good mend is found, others are sought for this long, or for as long again as that took."""
_FEWEST_TRIALS = 4
"""No one map may take more than such a part of the budget."""


class PlainMender:
    def __init__(
        self,
        level: GameLevel,
        wants: Wants,
        effort: Effort,
        finish: Callable[[Mend, Budget], Mend | None] = lambda mend, budget: mend,
        may_change: Callable[[Cell], bool] | None = None,
    ) -> None:
        """`finish` adds to a mend what the document knows of it, or turns it down."""
        self.level, self.wants, self.budget = level, wants, Budget(effort)
        self.verdict = verdict_of(level)
        self.allowed = Allowed(level.blueprint, self.verdict, may_change)
        self._finish = finish
        self._effort = Effort(max(effort.states // _FEWEST_TRIALS, 1), effort.cancel)
        self._found: list[Mend] = []
        self._is_thorough = True
        """Whether every candidate so far has been proved to work or to fail."""

    def search(self, most_changes: int, most_mends: int = MOST_MENDS) -> Mending:
        """Try one change, then two, and so on. It goes on past a number whose mends all skip a lock."""
        is_fewest = True
        for size in range(1, most_changes + 1):
            left = self.budget.effort.states - self.budget.total
            if left <= 0:
                break
            if not self._found:
                is_fewest = self._is_thorough
            self.budget.renew(left if size == most_changes else left / 2)
            try:
                self._try_size(size, most_mends)
            except PastLimitError:
                self._is_thorough = False
            if self._keeping_locks:
                break
        mends = sorted(self._found, key=lambda mend: bool(mend.skipped))[:most_mends]
        return Mending(mends, is_fewest if mends else self._is_thorough)

    def candidates(self, size: int) -> Iterator[Changes]:
        """Yield sets of so many changes, among them one that works if any does."""
        for changes in combinations(self.allowed, size):
            self.budget.spend_steps(size)
            if are_apart(changes):
                yield changes

    def changed(self, changes: Changes) -> GameLevel:
        tiles = {swap.cell: swap.new for change in changes for swap in change.swaps}
        return self.level.with_tiles(tiles, self._effort)

    def is_known(self, changes: Changes) -> bool:
        """Say whether some changes hold all those of a mend that has been found."""
        return any(set(mend.changes).issubset(changes) for mend in self._found)

    @property
    def _keeping_locks(self) -> list[Mend]:
        return [mend for mend in self._found if not mend.skipped]

    def _try_size(self, size: int, most_mends: int) -> None:
        for changes in self.candidates(size):
            good = self._keeping_locks
            if self.is_known(changes) or any(_are_alike(changes, mend.changes) for mend in good):
                continue
            mend = self._judged(changes)
            if mend is None:
                continue
            self._found.append(mend)
            if len(self._keeping_locks) == most_mends:
                return
            if not good and not mend.skipped:
                left = self.budget.effort.states - self.budget.total
                self.budget.renew(min(max(self.budget.total, _STATES_FOR_OTHERS), left))

    def _judged(self, changes: Changes) -> Mend | None:
        level = self.changed(changes)
        fault = next(level.faults(lambda rule: rule is UNDECIDED or self.wants(rule)), None)
        if fault or level.playable is False:
            self._is_thorough &= fault is None or fault.rule is not UNDECIDED
            self.budget.spend(level.work)
            return None
        with suppress(PastLimitError):  # What has been proved is worth keeping.
            self.budget.spend(level.work)
        locks = (lock for lock in self._locks if can_skip(verdict_of(level), lock, self.budget))
        mend = Mend(changes, level)
        if skipped := [self.level.blueprint.name_of(lock[0]) for lock in locks]:
            others = [each.changes for each in self._found if each.skipped]
            is_longer = any(len(each) < len(changes) for each in others)
            if is_longer or len(others) == MOST_MENDS or any(_are_alike(changes, each) for each in others):
                return None
            mend = replace(mend, skipped=skipped)
        return self._finish(mend, self.budget)

    @cached_property
    def _locks(self) -> Sequence[Sequence[int]]:
        return list(meant_locks(verdict_of(self.changed(())), self.budget))


def verdict_of(level: GameLevel) -> Verdict:
    if level.verdict is None:
        raise TypeError("a level that is not judged cannot be mended")
    return level.verdict


def are_apart(changes: Changes) -> bool:
    cells = [swap.cell for change in changes for swap in change.swaps]
    return len(cells) == len(set(cells))


def _are_alike(these: Sequence[CellChange], those: Sequence[CellChange]) -> bool:
    return all(any(_is_like(this, that) for that in those) for this in these)


def _is_like(this: CellChange, that: CellChange) -> bool:
    """Two moves are alike if they move the same thing, wherever to."""
    one, other = this.swaps[0], that.swaps[0]
    if len(this.swaps) > 1 or len(that.swaps) > 1:
        return one == other
    distance = max(abs(one.cell[0] - other.cell[0]), abs(one.cell[1] - other.cell[1]))
    return distance <= _NEAR and one.old.traits == other.old.traits
