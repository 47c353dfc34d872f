"""Tries a generator's levels within a budget, and gives the odds, a seed and the blame for each fault."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from math import fsum
from typing import Generic

from levelsmith.generators.blame import Evidence, Seeds, suspects
from levelsmith.generators.generator import Generator, Outcome, OwnLevel
from levelsmith.generators.level import Ingredient
from levelsmith.generators.odds import Odds
from levelsmith.lint.context import DEFAULT_SEEDS, Context
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import UNDECIDED, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.effort import STATES_TO_SOLVE, Effort
from levelsmith.play.faults import Doubt, Fault
from levelsmith.text.phrases import count, percentage
from levelsmith.tilemap import bitboard

_MOST_BLAMED_LEVELS = 5_000
MOST_BLAMED = 3
_OUTCOMES_TO_ESTIMATE = 32
_FEW_SEEDS, _MANY_SEEDS = 500, 20_000


class Sample(Generic[OwnLevel]):
    """Every outcome of the dice where those are few, and else seeds from 0 with the worst cases.

    An event is anything hashable that can happen in a level: `UNPLAYABLE` if it is lost, a rule with the
    topic of a fault, or whatever `observe` returns. The budget counts work, and never time.
    """

    def __init__(
        self,
        generator: Generator[OwnLevel] | None,
        context: Context,
        observe: Callable[[OwnLevel], Iterable[Hashable]] = lambda level: (),
    ) -> None:
        """Without a generator, and with dice in an editor's first pass, the sample stays empty."""
        self.context = context
        self.has_dice = generator is not None and generator.has_dice
        self.is_exact = False
        self._shortfall: Finding | None = None
        self._observe = observe
        self._effort = Effort.of(context)
        self._budget: float = max(self._effort.states, STATES_TO_SOLVE)
        self._wanted: dict[Rule, bool] = {}
        self.sole_level: OwnLevel | None = None
        """The level of a generator without dice."""
        self._clear()
        if generator is None or (self.has_dice and not context.sampling):
            return
        self.is_exact = self.has_dice and self._try_every_outcome(generator)
        if not self.is_exact:
            self._try_seeds(generator)

    def count(self, event: Hashable) -> int:
        """Return the number of levels in which an event happened."""
        return len(self._chances.get(event, ()))

    @property
    def events(self) -> Iterable[Hashable]:
        """All that happened, in the order in which it first did."""
        return self._firsts.keys()

    def share(self, event: Hashable) -> float:
        chances = self._chances.get(event, ())
        if len(chances) == self.size:
            return 1 if chances else 0
        return fsum(chances) if self.is_exact else len(chances) / self.size

    def odds(self, event: Hashable) -> Odds[OwnLevel] | None:
        """Return None for an event that never happened."""
        if (first := self._firsts.get(event)) is None:
            return None
        return Odds(
            self.share(event), None if self.is_exact else self.size, first.seed, first.level, first.when
        )

    def accepts(self, failure: Hashable) -> bool:
        """Say whether a failure is rare enough for `min-playable`. One that always happens never is."""
        if failure in self._firsts and self.context.min_playable == 1:
            return False
        return self.share(failure) < 1 and round(1 - self.share(failure), 12) >= self.context.min_playable

    def findings(self, rule: Rule, levels: str = "levels") -> Iterator[Finding]:
        """Yield a finding for each topic of a rule's faults, with its odds where the dice decide."""
        if rule is UNDECIDED and not self.context.sampling:
            return  # An editor's first pass gives up early, and leaves the answer to the second.
        if rule is UNDECIDED and self._shortfall:
            yield self._shortfall
        for event, fault in self._faults[rule].items():
            level = self._firsts[event].level
            if not self.has_dice:
                yield level.describe(fault)
            elif rule is UNPLAYABLE:
                yield from self._lost_levels(event, level.describe(fault))
                return
            elif not self._is_excused(event, fault) and (odds := self.odds(event)):
                finding = level.describe(fault)
                if rule is UNREACHABLE_ITEM and self._is_whenever_it_appears(event, finding):
                    yield replace(odds.attach(finding), severity=finding.severity)
                else:
                    yield odds.introduce(self._blamed(finding, event), levels)

    def blame(self, failure: Hashable) -> tuple[Related, ...]:
        """Return the likeliest causes of a failure, as the related places of its finding."""
        if self.is_exact:
            risks = self._exact_risks(failure)
        else:
            evidence = Evidence(min(self.size, _MOST_BLAMED_LEVELS), self._levels[failure], self._ingredients)
            risks = [(each.table.risk, each.lacked, each.ingredient) for each in suspects(evidence)]
        return tuple(
            Related(span, f"{percentage(risk)} of levels fail {'without' if lacked else 'with'} {label}")
            for risk, lacked, (span, label) in risks[:MOST_BLAMED]
        )

    # Trying levels

    def _clear(self) -> None:
        self.size = 0
        self.work = 0.0
        """What its levels took, in states."""
        self._firsts: dict[Hashable, Outcome[OwnLevel]] = {}
        self._faults: defaultdict[Rule, dict[Hashable, Fault]] = defaultdict(dict)
        self._chances: defaultdict[Hashable, list[float]] = defaultdict(list)
        self._weights: list[float] = []
        self._levels: defaultdict[Hashable, Seeds] = defaultdict(int)
        self._ingredients: defaultdict[Ingredient, Seeds] = defaultdict(int)

    def _try_every_outcome(self, generator: Generator[OwnLevel], seeds: int = _FEW_SEEDS) -> bool:
        """Return False, with the sample empty again, if there are too many or they take too much work.

        Seeds are slow to roll, so many are sought only once something happens that the few do not show.
        """
        total = generator.outcome_count
        if total is None:
            return False
        for outcome in generator.outcomes(self._effort, seeds):
            known = len(self._firsts)
            self._add(outcome)
            if outcome.seed is None and len(self._firsts) > known and seeds < _MANY_SEEDS:
                self._clear()
                return self._try_every_outcome(generator, _MANY_SEEDS)
            expected = self.work * total / min(max(self.size, _OUTCOMES_TO_ESTIMATE), total)
            if expected > self._budget and self.size < total:
                self._budget -= min(self.work, self._budget / 2)
                self._clear()
                return False
        return True

    def _try_seeds(self, generator: Generator[OwnLevel]) -> None:
        """Unless the user named a number of seeds, stop before the level that may pass the budget."""
        asked = self.context.seeds
        wanted = (DEFAULT_SEEDS if asked is None else asked) if self.has_dice else 1
        most_work = 0.0
        for level in generator.levels(range(wanted), self._effort):
            most_work = max(most_work, self._add(Outcome(level, 0, level.seed)))
            if asked is None and self.work + most_work > self._budget and self.size < wanted:
                self._shortfall = Finding(
                    generator.heading,
                    f"only {count(self.size, 'seed')} of the usual {DEFAULT_SEEDS} fit in the limit of work",
                    help="--seeds N, or seeds under [check] in levelsmith.toml, tries that many at any cost",
                    severity=Severity.INFO,
                )
                break
        if self.size and most_work < self._budget / 2:
            for outcome in generator.worst_cases(self._effort):
                self._note(outcome)

    def _add(self, outcome: Outcome[OwnLevel]) -> float:
        """Count a level, and return its work."""
        level, events = outcome.level, self._note(outcome)
        self.sole_level = None if self.has_dice else level
        for event in events:
            self._chances[event].append(outcome.chance)
        if self.has_dice and self.size < _MOST_BLAMED_LEVELS:
            self._weights.append(outcome.chance)
            for event in events:
                self._levels[event] |= 1 << self.size
            for ingredient in level.ingredients:
                self._ingredients[ingredient] |= 1 << self.size
        self.size += 1
        self.work += level.work
        return level.work

    def _note(self, outcome: Outcome[OwnLevel]) -> Iterable[Hashable]:
        """Judge a level, and keep it if it is the first example of any of its events, which are returned."""
        self.context.cancel.check()
        level = outcome.level
        events: dict[Hashable, None] = dict.fromkeys(self._observe(level))
        for fault in level.faults(self._wants):
            event = fault.rule, level.topic(fault, among_others=self.has_dice)
            self._faults[fault.rule].setdefault(event, fault)
            events[event] = None
        may_excuse = self._wants(UNPLAYABLE) or (self.has_dice and self._wants(UNREACHABLE_ITEM))
        if may_excuse and level.playable is False:
            events[UNPLAYABLE] = None
        for each in events:
            self._firsts.setdefault(each, outcome)
        return events

    def _wants(self, rule: Rule) -> bool:
        if rule not in self._wanted:
            self._wanted[rule] = self.context.wants(rule)
        return self._wanted[rule]

    # Wording

    def _is_excused(self, event: Hashable, fault: Fault) -> bool:
        """Say whether an item is missed only in lost levels, which have a finding or are accepted."""
        level = self._firsts[event].level
        if fault.rule is not UNREACHABLE_ITEM or level.playable is not False:
            return False
        if not any(level.faults(lambda rule: rule is UNPLAYABLE)):
            return self.accepts(UNPLAYABLE)
        return self.share(event) < 1 and not self._levels[event] & ~self._levels[UNPLAYABLE]

    def _is_whenever_it_appears(self, event: Hashable, finding: Finding) -> bool:
        """Say whether a finding stands on an ingredient, and holds in just the levels that have that."""
        own = (having for each, having in self._ingredients.items() if each.span == finding.span)
        return self.share(event) < 1 and self._levels[event] in own

    def _blamed(self, finding: Finding, failure: Hashable) -> Finding:
        return replace(finding, related=(*finding.related, *self.blame(failure)))

    def _lost_levels(self, event: Hashable, finding: Finding) -> Iterator[Finding]:
        odds = self.odds(event)
        if odds is None or self.accepts(UNPLAYABLE):
            return
        odds = replace(odds, share=self.share(UNPLAYABLE))
        finding = odds.cannot_be_finished(self._blamed(finding, UNPLAYABLE))
        if undecided := self.share((UNDECIDED, Doubt.WINNING)):
            won = percentage(max(round(1 - odds.share - undecided, 12), 0))
            finding = replace(
                finding,
                note=f"{odds.basis}, {won} can be finished, and {percentage(undecided)} are undecided",
            )
        yield finding

    def _exact_risks(self, failure: Hashable) -> list[tuple[float, bool, Ingredient]]:
        """Return the ingredients with or without which more levels fail, the greatest risk first."""

        def risk_among(levels: Seeds) -> float:
            failed, tried = (bitboard.members(each) for each in (levels & self._levels[failure], levels))
            return fsum(self._weights[n] for n in failed) / fsum(self._weights[n] for n in tried)

        everything, risks = (1 << self.size) - 1, []
        for ingredient, having in self._ingredients.items():
            if having != everything:
                present, absent = round(risk_among(having), 12), round(risk_among(everything ^ having), 12)
                if present != absent:
                    risks.append((max(present, absent), absent > present, ingredient))
        return sorted(risks, key=lambda each: -each[0])
