"""A level that a program made, judged as any level of its game is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from levelsmith.caching import cached_property
from levelsmith.formats.blockcode.dialect import TableDialect
from levelsmith.generators.blockcode.drafts import Grade, Review
from levelsmith.generators.blockcode.interpreter import Interpreter, ProgramPlan
from levelsmith.generators.learning.patterns import Terrain
from levelsmith.generators.level import Metric, Problem
from levelsmith.kit.blockcode.document import BlockCodeDocument, ProgramLevel
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.level import GameLevel
from levelsmith.limits import MAX_SEED
from levelsmith.play.effort import STATES_TO_SAMPLE, Effort
from levelsmith.play.judge import Verdict, judge_together
from levelsmith.play.regions import free_places
from levelsmith.tilemap.bitboard import LARGEST_FLOOD
from levelsmith.tilemap.grid import Cell

NOVELTY = Metric(
    "novelty", "The share of its filled cells that differ from the nearest stretch of any example"
)
_MOST_OUT_OF_REACH = 0.1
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
        cells = Terrain(self.interpreter.base.width, self.plan.cells)
        return {**super().metrics, NOVELTY.name: round(min(each.novelty(cells) for each in lessons), 3)}


def review(document: BlockCodeDocument[GeneratedLevel], seed: int, plan: ProgramPlan) -> Review:
    """Grades a draft. The effort is fixed, so that no option changes a seed's level."""
    if any(fill.flaw for fill in plan.fills.values()):
        return Review(Grade.UNLEARNT)
    draft = GeneratedLevel(document.with_effort(Effort(STATES_TO_SAMPLE)), seed, plan)
    if draft.verdict and draft.is_judged and draft.playable is None:
        return Review(Grade.UNDECIDED)
    if draft.verdict and draft.playable is False:
        return Review(Grade.UNPLAYABLE, _where_it_stops(draft.verdict))
    if plan.failures or any(draft.faults()):
        return Review(Grade.FLAWED)
    return Review(Grade.WALLED_OFF if _is_walled_off(draft) else Grade.SOUND)


def _is_walled_off(draft: GeneratedLevel) -> bool:
    """Says whether a player who walks cannot get to a large part of the floor."""
    verdict, player = draft.verdict, draft.blueprint.options.player
    if verdict is None or not verdict.map.starts or player is None or player.has_gravity:
        return False
    free = free_places(verdict.map.board)
    return len(verdict.reach.beyond(free)) > _MOST_OUT_OF_REACH * len(free)


def _where_it_stops(verdict: Verdict) -> Cell | None:
    """Returns the cell in reach that is nearest to a goal, if the player gets to no goal."""
    board, goals = verdict.map.board, verdict.map.goals
    if not goals or not verdict.map.starts or any(verdict.reach.reaches(goal) is not False for goal in goals):
        return None
    cells = list(map(board.cell, goals))
    (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*cells, strict=True))

    def distance(cell: Cell) -> tuple[int, Cell]:
        x, y = cell
        return max(left - x, x - right, 0) + max(top - y, y - bottom, 0), cell

    free = free_places(board)
    reached = set(free).difference(verdict.reach.beyond(free))
    return min(map(board.cell, reached), key=distance, default=None)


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
