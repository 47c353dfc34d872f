"""What the checks of a written map look at."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from levelsmith.caching import cached_property
from levelsmith.generators.sampler import Sample
from levelsmith.kit.game.chances import ChanceGenerator
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.wording import OPEN_A_WAY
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

    def on_its_mend(self, finding: Finding) -> Finding:
        """Moves a loss whose cause is not known to the cell that mends it, if that is quick to find."""
        level, advice = self.sample.sole_level, finding.help or ""
        if level is None or not self.context.sampling or not advice.startswith(OPEN_A_WAY):
            return finding
        from levelsmith.kit.game.mending.offers import at_a_glance

        mend = at_a_glance(level, self.context)
        if mend is None:
            return finding
        return replace(
            finding,
            span=level.blueprint.span(level.blueprint.board.place(mend.swaps[0].cell)),
            message=f"{finding.message}; to mend that, {mend.title}",
            help=advice.replace(OPEN_A_WAY, "`levelsmith mend` looks for other ways"),
        )

    def needless_locks(self) -> Iterator[Finding]:
        level = self.sample.sole_level if self.context.sampling else None
        if level and level.verdict:
            yield from map(level.describe, level.verdict.needless_locks())
