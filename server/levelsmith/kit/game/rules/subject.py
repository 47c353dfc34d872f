"""The subject is what the checks look at: a written map, and how a player fares in its levels."""

from dataclasses import dataclass

from levelsmith.kit.game import faults
from levelsmith.kit.game.level import levels_of
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.odds import FaultSample
from levelsmith.lint.context import Context

_BUDGET = 2_000_000
"""A sample searches at most this many cells."""


@dataclass
class Subject:
    map: WrittenMap
    context: Context
    _sample: FaultSample | None = None

    # Python 3.11 shares a `cached_property`'s lock among instances, so a first pass would wait for sampling.
    @property
    def sample(self) -> FaultSample:
        """The sample is empty without a level, movement or a start, and in a first pass over dice."""
        if self._sample is None:
            self._sample = _sample_of(self.map, self.context)
        return self._sample


def _sample_of(map: WrittenMap, context: Context) -> FaultSample:
    blueprint = map.blueprint
    if blueprint is None or blueprint.player is None or faults.lacks_start(blueprint):
        return FaultSample(context)
    sample = FaultSample(context, has_dice=map.has_dice, affordable=_BUDGET // len(blueprint.board.cells))
    for level in levels_of(blueprint, sample.seeds(), sample.effort):
        sample.judge(level, level.ingredients)
        if sample.is_spent:
            break
    return sample
