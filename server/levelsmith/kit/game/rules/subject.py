"""What the checks of a written map look at."""

from collections.abc import Iterator
from dataclasses import dataclass

from levelsmith.caching import cached_property
from levelsmith.generators.sampler import Sample
from levelsmith.kit.game.chances import ChanceGenerator
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.model import WrittenMap
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding


@dataclass
class Subject:
    map: WrittenMap
    context: Context

    @cached_property
    def sample(self) -> Sample[GameLevel]:
        """Empty without a level or a start, and where no rule looks at its levels."""
        blueprint = self.map.blueprint
        options = self.map.options
        if blueprint is None or blueprint.lacks_start or not (options.is_played or options.has_allowances):
            return Sample(None, self.context)
        return Sample(ChanceGenerator(blueprint), self.context)

    def needless_locks(self) -> Iterator[Finding]:
        level = self.sample.sole_level if self.context.sampling else None
        if level and level.verdict:
            yield from map(level.describe, level.verdict.needless_locks())
