"""The sampler tries seeds within a budget, and gives the odds, a seed and the blame for what goes wrong."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import Generic, TypeVar

from levelsmith.generators.blame import Evidence, Seeds, Suspect, suspects
from levelsmith.generators.level import Ingredient
from levelsmith.lint.context import DEFAULT_SEEDS, Context
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Severity
from levelsmith.text.phrases import count, percentage

Made = TypeVar("Made")

_MOST_BLAMED_SEEDS = 2_000
_MOST_RELATED = 3


@dataclass(frozen=True)
class Odds(Generic[Made]):
    """Odds say how often something happened in a sample, and where it first did."""

    count: int
    seeds: int
    seed: int
    example: Made

    @property
    def share(self) -> float:
        return self.count / self.seeds

    @property
    def is_certain(self) -> bool:
        return self.count == self.seeds

    def attach(self, finding: Finding) -> Finding:
        """Gives a finding its chance and seed. It is an error only if every sampled level has it."""
        severity = Severity.ERROR if self.is_certain else Severity.WARNING
        return replace(finding, chance=self.share, seed=self.seed, severity=severity)

    def introduce(self, finding: Finding) -> Finding:
        """Attaches itself to the finding of its example, and opens the message with the odds and the seed."""
        share = f"about {percentage(self.share)} of levels"
        extent = f"all {count(self.seeds, 'seed')}" if self.is_certain else share
        return replace(
            self.attach(finding), message=f"in {extent}, as in seed {self.seed}, {finding.message}"
        )

    def describe(self, message: str, levels: str = "levels") -> str:
        """Adds to a message how often it holds, and a seed that shows it."""
        extent = f"all {count(self.seeds, 'seed')}" if self.is_certain else f"about {percentage(self.share)}"
        return f"{message} in {extent}{'' if self.is_certain else f' of {levels}'} (see seed {self.seed})"


class Sample(Generic[Made]):
    """A format makes a level of each of `seeds()`, and reports each with `add`.

    An event is anything hashable that can happen in a level, such as a rule or the place of a lost item.
    Budgets count work and never time, so a slow machine gives the same findings.
    """

    def __init__(self, context: Context, *, has_dice: bool = True, affordable: int = DEFAULT_SEEDS) -> None:
        """Unless the user named a number of seeds, a huge level gets only the `affordable` ones."""
        self.context = context
        self.has_dice = has_dice
        self.size = 0
        self.counts: Counter[Hashable] = Counter()
        """This counts the levels in which each event happened, in the order in which they first did."""
        self._affordable = affordable
        self._firsts: dict[Hashable, tuple[int, Made]] = {}
        self._failures: defaultdict[Hashable, Seeds] = defaultdict(int)
        self._ingredients: defaultdict[Ingredient, Seeds] = defaultdict(int)

    def seeds(self) -> Iterator[int]:
        """Yields seeds from 0. A file without dice has one level, which even the quick first pass sees."""
        context = self.context
        wanted = min(DEFAULT_SEEDS, max(self._affordable, 1)) if context.seeds is None else context.seeds
        for seed in range((wanted if context.sampling else 0) if self.has_dice else 1):
            context.cancel.check()
            yield seed

    def add(
        self,
        seed: int,
        made: Made,
        failures: Collection[Hashable] = (),
        *,
        events: Collection[Hashable] = (),
        ingredients: Iterable[Ingredient] = (),
    ) -> None:
        """Counts a level. `failures` are the events for which its ingredients may be blamed."""
        self.context.cancel.check()
        for happened in (failures, events):
            self.counts.update(iter(happened))
            self._firsts |= dict.fromkeys(filterfalse(self._firsts.__contains__, happened), (seed, made))
        if self.has_dice and self.size < _MOST_BLAMED_SEEDS:
            bit = 1 << self.size
            for failure in failures:
                self._failures[failure] |= bit
            for ingredient in ingredients:
                self._ingredients[ingredient] |= bit
        self.size += 1

    def odds(self, event: Hashable) -> Odds[Made] | None:
        """Returns None for an event that never happened."""
        first = self._firsts.get(event)
        return None if first is None else Odds(self.counts[event], self.size, *first)

    def accepts(self, failure: Hashable) -> bool:
        """Says whether a failure is rare enough for `min-playable`. One that always happens never is."""
        spared = self.size - self.counts[failure]
        return spared > 0 and spared / self.size >= self.context.min_playable

    def suspects(self, failure: Hashable) -> list[Suspect]:
        size = min(self.size, _MOST_BLAMED_SEEDS)
        return suspects(Evidence(size, self._failures.get(failure, 0), self._ingredients))

    def blame(self, failure: Hashable) -> tuple[Related, ...]:
        """Returns the likeliest causes of a failure, as the related places of its finding."""
        related = []
        for each in self.suspects(failure)[:_MOST_RELATED]:
            risk, having = percentage(each.table.risk), "without" if each.lacked else "with"
            related.append(
                Related(each.ingredient.span, f"{risk} of levels fail {having} {each.ingredient.label}")
            )
        return tuple(related)

    def unplayable(self, odds: Odds[Made], finding: Finding) -> Finding:
        """Turns the finding of one level that cannot be finished into that of the whole sample."""
        if not self.has_dice:
            return replace(finding, severity=Severity.ERROR)
        extent = (
            "no level sampled can" if odds.is_certain else f"about {percentage(odds.share)} of levels cannot"
        )
        note = f"of {count(self.size, 'seed')}, {percentage(1 - odds.share)} can be finished"
        return replace(
            odds.attach(finding),
            message=f"{extent} be finished: in seed {odds.seed}, {finding.message}",
            note=f"{note}, and {finding.note}" if finding.note else note,
        )
