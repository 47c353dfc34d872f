"""A level is one generated Pathery map."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from levelsmith.caching import cached_property
from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.converter import map_code
from levelsmith.formats.pathery.dialect import GAP, NO_FINISH, NO_START, PATHERY_DIALECT
from levelsmith.formats.pathery.scoring import Score
from levelsmith.formats.pathery.solution import check_walls, read_solution
from levelsmith.generators.blockcode.dialect import FailureEvent
from levelsmith.generators.level import ROUTE_LENGTH, Metric, Problem
from levelsmith.kit.blockcode.document import BlockCodeDocument, ProgramLevel
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.play.walls import EFFORT_TO_ANALYZE, PAR, WallSearch
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid

METRICS = (
    ROUTE_LENGTH._replace(meaning="The score without walls"),
    Metric("rocks", "The cells of Rock and Rock2"),
    Metric("checkpoints", "The different checkpoints"),
    Metric("teleports", "The different teleport entrances"),
    Metric("walls", "The walls that the player may build"),
    Metric(PAR, "The best score found with walls. It is measured only when it is asked for"),
)


class PatheryLevel(ProgramLevel):
    def __init__(self, document: BlockCodeDocument["PatheryLevel"], seed: int) -> None:
        assert document.interpreter is not None
        self.name, self.seed = document.name, seed
        self._document, self.interpreter = document, document.interpreter
        self._base = self.interpreter.base
        self.plan = self.interpreter.plan(seed)

    @property
    def size(self) -> tuple[int, int]:
        return self._base.width, self._base.height

    @property
    def grid(self) -> Grid:
        return Grid(*self.size, tiles.TILES, self.plan.cells)

    @cached_property
    def origins(self) -> Sequence[Span | None]:
        return self.interpreter.origins(self.plan)

    @cached_property
    def score(self) -> Score:
        """The score without walls."""
        return Score(self.plan.cells, self._base.width)

    def build(self, solution: str | Sequence[Cell] | None) -> tuple[Sequence[Cell], Score]:
        """Returns the player's walls, checked, and the score with them."""
        walls = read_solution(solution) if isinstance(solution, str) else solution or ()
        check_walls(walls, self.plan.cells, self._base.width, self.plan.walls)
        return walls, Score(self.plan.cells, self._base.width, walls, traced=True)

    @property
    def wall_search(self) -> WallSearch:
        from levelsmith.formats.pathery.par.attempts import ParSearch  # NumPy is slow to import.

        return ParSearch(self.plan.cells, self._base.width, self.plan.walls)

    @cached_property
    def par(self) -> int:
        search, effort = self.wall_search, self._document.effort
        attempts = range(effort.par or EFFORT_TO_ANALYZE)
        return max(search.attempt(number, effort.cancel).score for number in attempts)

    @property
    def playable(self) -> bool:
        return self.score.blocked is None

    @property
    def problems(self) -> Sequence[Problem]:
        return list(self._problems())

    @property
    def metrics(self) -> Mapping[str, float]:
        counts = self.plan.counts
        metrics = {
            "route_length": self.score.moves,
            "rocks": counts[tiles.ROCK] + counts[tiles.ROCK2],
            "checkpoints": _kinds_present(counts, tiles.CHECKPOINTS),
            "teleports": _kinds_present(counts, tiles.TELEPORTS_IN),
            "walls": self.plan.walls,
        }
        if self._document.effort.par:
            metrics[PAR] = self.par
        return metrics

    @property
    def details(self) -> Mapping[str, object]:
        return {"walls": self.plan.walls, "code": self.code}

    @property
    def code(self) -> str:
        codes = [tiles.TILES[block].spelling for block in self.plan.cells]
        return map_code(
            replace(self.interpreter.program.header, walls=self.plan.walls), self._base.width, codes
        )

    def _problems(self) -> Iterator[Problem]:
        yield from self._document.failures(self.plan)
        for event in PATHERY_DIALECT.events_between(self.plan.counts, self.plan.counts):
            yield Problem(event.rule, self._describe(event))
        if reason := self.score.blocked:
            yield Problem(UNPLAYABLE.name, reason)

    def _describe(self, event: FailureEvent) -> str:
        if event in (NO_START, NO_FINISH):
            return f"the map has no {'Start' if event == NO_START else 'Finish'}"
        if event == GAP:
            skipped = PATHERY_DIALECT.skipped_checkpoint(self.plan.counts, self.plan.counts)
            return f"the checkpoints skip {tiles.name(skipped or tiles.EMPTY)}"
        return f"{tiles.name(event.subject)} has no {tiles.name(tiles.OTHER_END[event.subject])}"


def _kinds_present(counts: Sequence[int], consecutive: Sequence[int]) -> int:
    return len(consecutive) - counts[consecutive[0] : consecutive[-1] + 1].count(0)
