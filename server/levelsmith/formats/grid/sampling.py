"""How a player fares over many seeds, or in the one level that a file without dice has."""

from collections import Counter
from dataclasses import dataclass, field

from levelsmith.formats.grid.generate import Outcome, World
from levelsmith.lint.context import Context

_BUDGET = 2_000_000
"""In cells searched."""


@dataclass
class Survey:
    seeds: int = 0
    unplayable: int = 0
    first_unplayable: tuple[int, Outcome] | None = None
    """With its seed."""
    seen: Counter[int] = field(default_factory=Counter)
    """For each item's place, the levels that have both it and a start."""
    missed: Counter[int] = field(default_factory=Counter)
    """Those of them in which the player cannot get to it."""
    first_miss: dict[int, int] = field(default_factory=dict)
    """A seed that shows it."""
    missed_alone: dict[int, int] = field(default_factory=dict)
    """The same, among the levels that `unplayable` does not speak of."""
    absences: dict[bool, Counter[int]] = field(default_factory=lambda: {True: Counter(), False: Counter()})
    """In playable levels and in the others, how often each chance tile's place was empty."""

    def culprit(self, world: World) -> tuple[int, bool] | None:
        """The chance tile that best tells the failures from the rest, and whether they all lack it."""
        playable = self.seeds - self.unplayable
        suspects = []
        for place, _ in world.gambles:
            in_failures, in_others = self.absences[False][place], self.absences[True][place]
            if in_failures in (0, self.unplayable):
                alike = in_others if in_failures else playable - in_others
                # Among many tiles, one will be the same in a few failures by luck alone.
                luck = ((alike + self.unplayable) / self.seeds) ** self.unplayable * len(world.gambles)
                suspects.append((luck, place, bool(in_failures)))
        luck, place, is_absent = min(suspects, default=(1, 0, False))
        return (place, is_absent) if luck < 0.01 else None


def survey(world: World, context: Context, *, has_dice: bool) -> Survey:
    result = Survey()
    seeds = context.sample(max(_BUDGET // len(world.board.cells), 1)) if has_dice else iter([0])
    latest: dict[bytes, Outcome] = {}
    # Both count from 0, so a place in the order is a seed.
    for seed, rolled in enumerate(world.outcomes(seeds)):
        context.cancel.check()
        # A few chance tiles make the same few maps again and again.
        if len(latest) * len(world.board.cells) > _BUDGET // 10:
            latest.clear()
        outcome = latest.setdefault(rolled.absent, rolled)
        result.seeds += 1
        result.absences[outcome.playable].update(outcome.missing)
        if not outcome.playable:
            result.unplayable += 1
            result.first_unplayable = result.first_unplayable or (seed, outcome)
        if outcome.crossing.starts:
            result.seen.update(outcome.items)
        result.missed.update(outcome.unreached)
        for place in outcome.unreached:
            result.first_miss.setdefault(place, seed)
            if outcome.playable or not world.has_goal:
                result.missed_alone.setdefault(place, seed)
    return result
