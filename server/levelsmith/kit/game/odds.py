"""Turns the faults of a sample of levels into findings, with odds, a seed and blame where dice decide.

The levels may share one map with chance tiles, or each have a map of its own from a generator.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto

from levelsmith.generators.level import Ingredient
from levelsmith.generators.sampler import Odds, Sample
from levelsmith.kit.game.faults import Fault, faults_of
from levelsmith.kit.game.level import GameLevel
from levelsmith.lint.context import DEFAULT_SEEDS, Context
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import UNDECIDED, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.effort import STATES_TO_CHECK, Effort
from levelsmith.text.phrases import count, percentage

_SEARCHES_AFFORDED = 5
"""Unless the user named a number of seeds, a sample may take as many states as this many undecided levels."""


class _Event(Enum):
    LOST = auto()
    """The level is proved not to be playable."""
    OPEN = auto()
    """It is not known whether the level is playable."""
    ABSENT = auto()
    """The dice left out an item, or the start."""
    MISSED_ALONE = auto()
    """An item is out of reach in a level of which `unplayable` says nothing."""


class FaultSample(Sample[GameLevel]):
    """A format makes a level of each of `seeds()` with this sample's `effort`, and passes it to `judge`."""

    shares_a_map = True
    """Where each seed makes another map, places cannot be compared: only items then get a finding each."""

    def __init__(self, context: Context, *, has_dice: bool = True, affordable: int = DEFAULT_SEEDS) -> None:
        super().__init__(context, has_dice=has_dice, affordable=affordable)
        self.effort = Effort.of(context)
        self._faults: dict[Rule, dict[Hashable, Fault]] = {}
        self._wanted: dict[Rule, bool] = {}
        self._states = 0.0

    @property
    def is_spent(self) -> bool:
        """This says whether the levels took so much search that no more should be judged."""
        affordable = _SEARCHES_AFFORDED * max(self.effort.states, STATES_TO_CHECK)
        return self.context.seeds is None and self._states > affordable

    def judge(
        self, level: GameLevel, ingredients: Iterable[Ingredient] = (), also: Iterable[Hashable] = ()
    ) -> None:
        """Counts a level. Its ingredients may be blamed for its faults. An unwanted rule costs no search.

        `also` holds the caller's own events.
        """
        faults = list(faults_of(level.blueprint, level.proof, self._wants))
        if self.has_dice and not self.shares_a_map:
            faults = [each if each.rule is UNREACHABLE_ITEM else each._replace(topic=None) for each in faults]
        for fault in faults:
            self._faults.setdefault(fault.rule, {}).setdefault(fault.topic, fault)
        failures: set[Hashable] = {(fault.rule.name, fault.topic) for fault in faults}
        events = set(also)
        if self.has_dice and level.proof:
            if not level.playable:
                failures.add(_Event.OPEN if level.playable is None else _Event.LOST)
            events.update((_Event.ABSENT, topic) for topic in level.absent_items)
            if not any(fault.rule is UNPLAYABLE for fault in faults):
                missed = (fault for fault in faults if fault.rule is UNREACHABLE_ITEM)
                events.update((_Event.MISSED_ALONE, fault.topic) for fault in missed)
        self._states += level.proof.solver.budget.total if level.proof and not level.proof.is_crossing else 0
        self.add(level.seed, level, failures, events=events, ingredients=ingredients)

    def findings(self, rule: Rule) -> Iterator[Finding]:
        """Each is an error if every level has it, and else a warning with its odds."""
        for topic, fault in self._faults.get(rule, {}).items():
            odds = self.odds((rule.name, topic))
            assert odds is not None
            if rule is UNDECIDED:
                # An editor's first pass gives up early, and leaves the note to the second.
                if self.context.sampling:
                    yield replace(self._with_odds(odds, fault.describe()), severity=None)
            elif not self.has_dice:
                yield replace(fault.describe(), severity=Severity.ERROR)
            elif rule is UNPLAYABLE:
                yield from self._unplayable(odds, fault)
                return
            elif rule is UNREACHABLE_ITEM:
                yield from self._out_of_reach(odds, fault)
            else:
                finding = fault.describe()
                related = (*finding.related, *self.blame((rule.name, topic)))
                yield replace(self._with_odds(odds, finding), related=related)

    def _wants(self, rule: Rule) -> bool:
        if rule not in self._wanted:
            # With dice, `unplayable` decides whether an item that is out of reach is worth its own finding.
            decides = self.has_dice and rule is UNPLAYABLE and self.context.wants(UNREACHABLE_ITEM)
            self._wanted[rule] = decides or self.context.wants(rule)
        return self._wanted[rule]

    def _with_odds(self, odds: Odds[GameLevel], finding: Finding) -> Finding:
        return odds.introduce(finding) if self.has_dice else finding

    def _unplayable(self, first: Odds[GameLevel], fault: Fault) -> Iterator[Finding]:
        if self.accepts(_Event.LOST):
            return
        finding = fault.describe()
        finding = replace(finding, related=(*finding.related, *self.blame(_Event.LOST)))
        finding = self.unplayable(replace(first, count=self.counts[_Event.LOST]), finding)
        if undecided := self.counts[_Event.OPEN]:
            won = percentage(1 - (undecided + self.counts[_Event.LOST]) / self.size)
            note = f"of {count(self.size, 'seed')}, {won} can be finished, and {undecided:,} are undecided"
            finding = replace(finding, note=note)
        yield finding

    def _out_of_reach(self, odds: Odds[GameLevel], fault: Fault) -> Iterator[Finding]:
        is_accepted = not odds.example.blueprint.has_goal and self.accepts(_Event.LOST)
        if odds.count + self.counts[_Event.ABSENT, fault.topic] == self.size:
            yield replace(odds.attach(fault.describe()), severity=Severity.ERROR)
        elif (alone := self.odds((_Event.MISSED_ALONE, fault.topic))) and not is_accepted:
            level, odds = alone.example, replace(odds, seed=alone.seed)
            missed = faults_of(level.blueprint, level.proof, lambda rule: rule is UNREACHABLE_ITEM)
            finding = next(each for each in missed if each.topic == fault.topic).describe()
            if level.blueprint.chance_tiles and ":" not in finding.message:
                yield replace(odds.attach(finding), message=odds.describe(finding.message))
            else:
                yield self._with_odds(odds, finding)
