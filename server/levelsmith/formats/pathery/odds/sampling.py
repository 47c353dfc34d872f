"""What takes real seeds: a seed that shows a flaw, and the chances that cannot be worked out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from levelsmith.formats.pathery.flaws import Flaw
from levelsmith.formats.pathery.generate import Generator
from levelsmith.formats.pathery.scoring import Score
from levelsmith.lint.context import Context
from levelsmith.lint.shared import UNPLAYABLE

# Budgets are in the units of `Generator.cost`, about a microsecond each.
_SEARCH_BUDGET = 3_000_000
_QUICK_SEARCH_BUDGET = 3_000
_SURVEY_BUDGET = 10_000_000
_FEWEST_SEEDS = 3


@dataclass
class Survey:
    seeds: int = 0
    flaws: Counter[Flaw] = field(default_factory=Counter)
    first_seeds: dict[Flaw, int] = field(default_factory=dict)
    found: dict[Flaw, tuple[int, int]] = field(default_factory=dict)
    """The least and the most From cells that a failing command found."""
    unplayable: int = 0
    first_unplayable: tuple[int, str] | None = None
    """The seed, and why."""


def survey(generator: Generator, context: Context) -> Survey:
    """A program without dice has one map, which even the quick pass looks at."""
    result = Survey()
    affordable = max(_SURVEY_BUDGET // (generator.cost + 3 * len(generator.base.cells)), _FEWEST_SEEDS)
    for seed in context.sample(affordable) if generator.has_dice else [0]:
        plan = generator.plan(seed)
        result.seeds += 1
        for flaw in plan.flaws():
            result.flaws[flaw] += 1
            result.first_seeds.setdefault(flaw, seed)
        for flaw, (_, found) in plan.mishaps.items():
            least, most = result.found.get(flaw, (found, found))
            result.found[flaw] = min(least, found), max(most, found)
        if context.wants(UNPLAYABLE) and (reason := Score(plan.cells, generator.base.width).blocked):
            result.unplayable += 1
            result.first_unplayable = result.first_unplayable or (seed, reason)
    return result


def find_seeds(generator: Generator, chances: Mapping[Flaw, float], context: Context) -> dict[Flaw, int]:
    """The first seed that shows each flaw, as far as the budget goes."""
    if context.sampling:
        limit = max(_SEARCH_BUDGET // generator.cost, 10 * _FEWEST_SEEDS)
    else:
        limit = _QUICK_SEARCH_BUDGET // generator.cost
    pending = {flaw for flaw, chance in chances.items() if chance * limit >= 0.05}
    seeds: dict[Flaw, int] = {}
    for seed in range(limit):
        if not pending:
            break
        context.cancel.check()
        shown = pending.intersection(generator.plan(seed).flaws())
        seeds |= dict.fromkeys(shown, seed)
        pending -= shown
    return seeds
