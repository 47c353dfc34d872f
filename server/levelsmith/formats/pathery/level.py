"""A generated Pathery map."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle

from levelsmith.engine.level import Ingredient, Level, Problem
from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.catalogue import UNKNOWN_FROM_BLOCK
from levelsmith.formats.pathery.flaws import Flaw, FlawKind, skipped_checkpoint
from levelsmith.formats.pathery.generate import Generator
from levelsmith.formats.pathery.odds.risks import Odds
from levelsmith.formats.pathery.scoring import Score
from levelsmith.formats.pathery.solution import check_walls, read_solution
from levelsmith.formats.pathery.writing import command_words, map_code
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.text.characters import quote
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid


class PatheryLevel(Level):
    def __init__(self, name: str, seed: int, generator: Generator, odds: Odds) -> None:
        self.name, self.seed = name, seed
        self.plan = generator.plan(seed)
        self._base, self._header = generator.base, generator.program.header
        self._generator, self._odds = generator, odds

    @property
    def size(self) -> tuple[int, int]:
        return self._base.width, self._base.height

    @property
    def grid(self) -> Grid:
        return Grid(*self.size, tiles.TILES, self.plan.cells)

    @cached_property
    def origins(self) -> Sequence[Span | None]:
        origins = [self._base.span(cell) for cell in range(len(self.plan.cells))]
        for command, cells in self.plan.writes:
            for cell, to_block in zip(cells, cycle(command.arguments[1:])):
                origins[cell] = to_block
        return origins

    @cached_property
    def score(self) -> Score:
        """Without walls."""
        return Score(self.plan.cells, self._base.width)

    def build(
        self, solution: str | Sequence[Cell] | None, *, traced: bool = True
    ) -> tuple[Sequence[Cell], Score]:
        """The player's walls, checked, and the score with them."""
        walls = read_solution(solution) if isinstance(solution, str) else solution or ()
        check_walls(walls, self.plan.cells, self._base.width, self.plan.walls)
        return walls, Score(self.plan.cells, self._base.width, walls, traced=traced)

    @property
    def playable(self) -> bool:
        return self.score.blocked is None

    @property
    def problems(self) -> Sequence[Problem]:
        return list(self._problems())

    @property
    def metrics(self) -> Mapping[str, float]:
        counts = self.plan.counts
        return {
            "route_length": self.score.moves,
            "rocks": counts[tiles.ROCK] + counts[tiles.ROCK2],
            "checkpoints": sum(counts[block] > 0 for block in tiles.CHECKPOINTS),
            "teleports": sum(counts[block] > 0 for block in tiles.TELEPORTS_IN),
            "walls": self.plan.walls,
        }

    @property
    def details(self) -> Mapping[str, object]:
        return {"walls": self.plan.walls, "code": self.code}

    @property
    def code(self) -> str:
        codes = [tiles.TILES[block].spelling for block in self.plan.cells]
        return map_code(replace(self._header, walls=self.plan.walls), self._base.width, codes)

    @property
    def ingredients(self) -> list[Ingredient]:
        return [self._generator.ingredients[command.span.start] for command in self.plan.fired]

    def _problems(self) -> Iterator[Problem]:
        yield from map(self._problem, self.plan.flaws())
        if reason := self.score.blocked:
            yield Problem(UNPLAYABLE.name, reason)

    def _problem(self, flaw: Flaw) -> Problem:
        rule = flaw.kind.value
        match flaw.kind:
            case FlawKind.SHORTAGE:
                command, found = self.plan.mishaps[flaw]
                need = tiles.amount(str(command.need), command.source or tiles.EMPTY)
                message = f"{quote(command_words(command))} needs {need}, but found {found or 'none'}"
                return Problem(UNKNOWN_FROM_BLOCK.name if self._odds.never_finds(flaw) else rule, message)
            case FlawKind.OVERFLOW:
                words = quote(command_words(self.plan.mishaps[flaw][0]))
                return Problem(rule, f"{words} ran out of letters, and placed CheckpointO again")
            case FlawKind.NO_START:
                return Problem(rule, "the map has no Start")
            case FlawKind.NO_FINISH:
                return Problem(rule, "the map has no Finish")
            case FlawKind.GAP:
                skipped = skipped_checkpoint(self.plan.counts, self.plan.counts) or tiles.EMPTY
                return Problem(rule, f"the checkpoints skip {tiles.name(skipped)}")
            case FlawKind.UNPAIRED:
                end, other = tiles.name(flaw.subject), tiles.name(tiles.OTHER_END[flaw.subject])
                return Problem(rule, f"{end} has no {other}")
