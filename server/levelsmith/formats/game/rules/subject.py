"""The subject is what the checks look at: a written map, and how a player fares in its levels."""

from dataclasses import dataclass
from enum import IntEnum, auto

from levelsmith.engine.sampler import Sample
from levelsmith.formats.game import faults
from levelsmith.formats.game.level import GameLevel, levels_of
from levelsmith.formats.game.model import WrittenMap
from levelsmith.lint.context import Context
from levelsmith.lint.shared import UNPLAYABLE

_BUDGET = 2_000_000
"""A sample searches at most this many cells."""


class ItemEvent(IntEnum):
    """The sample counts each of these together with an item's place."""

    ABSENT = auto()
    """The level lacks the item, or a start."""
    MISSED = auto()
    """The player cannot get to the item."""
    MISSED_ALONE = auto()
    """The item is missed in a level of which `unplayable` says nothing."""


@dataclass
class Subject:
    map: WrittenMap
    context: Context
    _sample: Sample[GameLevel] | None = None

    # Python 3.11 shares a `cached_property`'s lock among instances, so a first pass would wait for sampling.
    @property
    def sample(self) -> Sample[GameLevel]:
        """The sample is empty without a level, movement or a start, and in a first pass over dice."""
        if self._sample is None:
            self._sample = _sample_of(self.map, self.context)
        return self._sample


def _sample_of(map: WrittenMap, context: Context) -> Sample[GameLevel]:
    blueprint = map.blueprint
    if blueprint is None or blueprint.player is None or faults.lacks_start(blueprint):
        return Sample(context)
    sample = Sample[GameLevel](
        context, has_dice=map.has_dice, affordable=_BUDGET // len(blueprint.board.cells)
    )
    wanted = {*blueprint.items, *blueprint.exits}
    for level in levels_of(blueprint, sample.seeds()):
        proof = level.proof
        assert proof is not None
        absent = wanted.intersection(blueprint.missing(level.absent)) if proof.game.starts else wanted
        events = [(ItemEvent.ABSENT, place) for place in absent]
        events += ((ItemEvent.MISSED, place) for place in proof.unreached)
        if map.has_dice and not faults.misses_goal(proof):
            events += ((ItemEvent.MISSED_ALONE, place) for place in proof.unreached)
        failures = () if proof.playable else (UNPLAYABLE,)
        sample.add(level.seed, level, failures, events=events, ingredients=level.ingredients)
    return sample
