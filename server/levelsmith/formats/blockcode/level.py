"""A level that a program made, judged as any level of its game is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from levelsmith.caching import cached_property
from levelsmith.formats.blockcode.dialect import TableDialect
from levelsmith.generators.blockcode.interpreter import Interpreter, ProgramPlan
from levelsmith.generators.level import Metric, Problem
from levelsmith.kit.blockcode.document import BlockCodeDocument, ProgramLevel
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.level import GameLevel
from levelsmith.limits import MAX_SEED
from levelsmith.play.judge import judge_together
from levelsmith.tilemap.bitboard import LARGEST_FLOOD

NOVELTY = Metric(
    "novelty", "The share of its filled cells that differ from the nearest stretch of any example"
)
_AT_ONCE = 32
_BATCH_BUDGET = 50_000
"""Nothing can cancel a batch, so it may cost only this much `Interpreter.cost`."""


class GeneratedLevel(ProgramLevel, GameLevel):
    shares_its_map = False

    def __init__(self, document: BlockCodeDocument["GeneratedLevel"], seed: int, plan: ProgramPlan) -> None:
        interpreter, dialect = document.interpreter, document.program.dialect
        assert interpreter is not None
        assert isinstance(dialect, TableDialect)
        self._document, self.interpreter, self.plan = document, interpreter, plan
        grid, origins = dialect.grid(plan.cells, interpreter.base.width), interpreter.origins(plan)
        blueprint = Blueprint(
            document.name, dialect.definition, dialect.tileset, grid, origins, interpreter.base.heading
        )
        # The commands have used the seed's own rolls, so the chance tiles take those of a seed no level has.
        absent = blueprint.roll(seed + MAX_SEED + 1) if blueprint.chance_tiles else b""
        super().__init__(blueprint, seed, absent, blueprint.verdict(absent, document.effort))

    @cached_property
    def written_problems(self) -> Sequence[Problem]:
        return list(self._document.failures(self.plan))

    @property
    def metrics(self) -> Mapping[str, float]:
        lessons = [command.lesson for command in self.plan.fired if command.lesson]
        if not lessons:
            return super().metrics
        from levelsmith.generators.learning.patterns import Terrain

        cells = Terrain(self.interpreter.base.width, self.plan.cells)
        return {**super().metrics, NOVELTY.name: round(min(each.novelty(cells) for each in lessons), 3)}


def generated_levels(
    document: BlockCodeDocument[GeneratedLevel], interpreter: Interpreter, seeds: Iterable[int]
) -> Iterator[GeneratedLevel]:
    """Yields the seeds' levels in order. Small maps are proved together."""
    is_small = len(interpreter.base.cells) <= LARGEST_FLOOD
    remaining, at_once = iter(seeds), min(_AT_ONCE, 1 + _BATCH_BUDGET // interpreter.cost) if is_small else 1
    while levels := [
        GeneratedLevel(document, seed, interpreter.plan(seed)) for seed in islice(remaining, at_once)
    ]:
        judge_together([level.verdict for level in levels if level.verdict])
        yield from levels
