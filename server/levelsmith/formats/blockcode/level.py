"""A generated level is made by a program, and judged as any level of its game is."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from levelsmith.formats.blockcode.dialect import TableDialect
from levelsmith.generators.blockcode.generator import Generator, Plan
from levelsmith.generators.level import Ingredient, Problem
from levelsmith.kit.blockcode.document import BlockCodeDocument
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.level import GameLevel
from levelsmith.limits import MAX_SEED
from levelsmith.play.flood import LARGEST_FLOOD
from levelsmith.play.proof import prove_together

_AT_ONCE = 32
_BATCH_BUDGET = 50_000
"""Nothing can cancel a batch, so it may cost only this much `Generator.cost`."""


class GeneratedLevel(GameLevel):
    def __init__(self, document: BlockCodeDocument["GeneratedLevel"], seed: int, plan: Plan) -> None:
        generator, dialect = document.generator, document.program.dialect
        assert generator is not None
        assert isinstance(dialect, TableDialect)
        self._document, self._generator, self.plan = document, generator, plan
        grid, origins = dialect.grid(plan.cells, generator.base.width), generator.origins(plan)
        blueprint = Blueprint(
            document.name, dialect.definition, dialect.tileset, grid, origins, generator.base.heading
        )
        # The commands have used the seed's own rolls, so the chance tiles take those of a seed no level has.
        absent = blueprint.roll(seed + MAX_SEED + 1) if blueprint.chance_tiles else b""
        super().__init__(blueprint, seed, absent, blueprint.proof(absent, document.effort))

    @property
    def problems(self) -> Sequence[Problem]:
        return [*self._document.failures(self.plan), *super().problems]

    @property
    def ingredients(self) -> list[Ingredient]:
        return self._generator.ingredients(self.plan)


def generated_levels(
    document: BlockCodeDocument[GeneratedLevel], generator: Generator, seeds: Iterable[int]
) -> Iterator[GeneratedLevel]:
    """Yields the seeds' levels in order. Small maps are proved together."""
    is_small = len(generator.base.cells) <= LARGEST_FLOOD
    remaining, at_once = iter(seeds), min(_AT_ONCE, 1 + _BATCH_BUDGET // generator.cost) if is_small else 1
    while levels := [
        GeneratedLevel(document, seed, generator.plan(seed)) for seed in islice(remaining, at_once)
    ]:
        prove_together([level.proof for level in levels if level.proof])
        yield from levels
