"""One seed's level. All but its rolls is worked out on demand."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from operator import not_

from levelsmith.engine.level import Ingredient, Level, Problem
from levelsmith.formats.grid import wording
from levelsmith.formats.grid.catalogue import TILE_COUNT
from levelsmith.formats.grid.generate import Outcome
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.shared import MISSING_START, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.route import Point, Route, exact_cell, no_route
from levelsmith.play.search import Search
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid


class GridLevel(Level):
    def __init__(self, seed: int, outcome: Outcome) -> None:
        self.outcome = outcome
        self.world = outcome.world
        self.reading = outcome.world.reading
        self.name = self.reading.source.stem
        self.seed = seed

    @property
    def size(self) -> tuple[int, int]:
        return self.reading.width, len(self.reading.rows)

    @cached_property
    def grid(self) -> Grid:
        legend = self.reading.legend
        numbers = {spelling: number for number, spelling in enumerate(legend.tiles)}
        cells = list(map(numbers.__getitem__, self.reading.cells))
        for x, y in map(self.world.cell, self.outcome.missing):
            cells[y * self.reading.width + x] = numbers[legend.empty]
        return Grid(*self.size, list(legend.tiles.values()), cells)

    @cached_property
    def origins(self) -> Sequence[Span]:
        name, width = self.reading.source.id, self.reading.width
        return [Span(name, at, at + 1) for start in self.reading.starts for at in range(start, start + width)]

    @property
    def playable(self) -> bool | None:
        return self.outcome.playable if self.world.player else None

    @cached_property
    def problems(self) -> Sequence[Problem]:
        miscounts = (Problem(TILE_COUNT.name, message) for _, message in wording.miscounts(self.reading))
        return [*(self._problems_of_movement() if self.world.player else ()), *miscounts]

    @property
    def metrics(self) -> Mapping[str, float]:
        metrics: dict[str, float] = {}
        if self.world.player and self.world.has_goal:
            metrics["route_length"] = self.outcome.moves or 0
        if self.world.gambles:
            metrics["appeared"] = len(self.world.gambles) - len(self.outcome.missing)
        return metrics

    @property
    def details(self) -> Mapping[str, object]:
        if self.world.player is None:
            return {}
        return {
            "route": [list(point) for point in self.route.points],
            "unreachable": [list(self.world.cell(place)) for place in self.outcome.unreached],
        }

    @property
    def ingredients(self) -> Collection[Ingredient]:
        """The chance tiles that appeared."""
        return list(compress(self.world.ingredients, map(not_, self.outcome.absent)))

    @cached_property
    def route(self) -> Route:
        """For a format with movement, as is `route_between`."""
        if not self.world.has_goal:
            return no_route("no tile is an exit, so name the two ends with --from and --to")
        search = self.outcome.search
        if search.moves is None:
            return no_route(wording.why_unplayable(self.outcome))
        return Route(True, search.moves, list(search.route()))

    def route_between(self, start: Point, goal: Point) -> tuple[Route, Collection[int]]:
        """With the places that the player reaches, if the goal is not one of them."""
        assert self.world.player is not None
        board, ends = self.outcome.board, (exact_cell(start, self.size), exact_cell(goal, self.size))
        places = [board.place(cell) for cell in ends]
        search = Search(board, self.world.player, places[:1], places[1:])
        if search.moves is not None:
            return Route(True, search.moves, list(search.route())), ()
        reason = "the player cannot get from {},{} to {},{}".format(*ends[0], *ends[1])
        if blocked := [place for place in places if not board.is_free(place)]:
            reason = f"the player cannot be in the {self.world.name_of(blocked[0])}"
        return no_route(reason), search.reached

    def _problems_of_movement(self) -> Iterator[Problem]:
        world, outcome = self.world, self.outcome
        if not world.starts and not world.to_right_edge:
            yield Problem(MISSING_START.name, wording.NO_START)
        elif not outcome.crossing.starts or (world.has_goal and outcome.moves is None):
            yield Problem(UNPLAYABLE.name, wording.why_unplayable(outcome))
        for place in outcome.unreached[:MAX_FINDINGS_PER_RULE]:
            yield Problem(UNREACHABLE_ITEM.name, wording.out_of_reach(world, place))
        if (rest := len(outcome.unreached) - MAX_FINDINGS_PER_RULE) > 0:
            yield Problem(UNREACHABLE_ITEM.name, f"the player cannot get to {count(rest, 'more item')}")
