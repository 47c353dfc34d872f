"""Builds the level that a map file describes. It has no dice, so every seed gives the same."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from levelsmith.formats.pacman import settings
from levelsmith.formats.pacman.folder import map_name
from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.rules import PROBLEMS
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.tiles import FOODS, GHOSTS, TILES, Food
from levelsmith.generators.level import Level, Metric, Problem, problems_of
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid

if TYPE_CHECKING:
    from levelsmith.play.judge import Verdict

METRICS = (
    *(Metric(f"{food.value}s", f"The number of {food.noun}s") for food in Food),
    Metric("ghosts", "The number of ghosts"),
    Metric("dead_ends", "The cells within reach that have one way out"),
    Metric("score", "The points for eating everything once"),
)

_TO_PALETTE = bytes.maketrans(bytes(ord(tile.spelling) for tile in TILES.palette), bytes(range(len(TILES))))


class PacmanLevel(Level):
    has_straight_routes = True

    def __init__(self, subject: PacmanSubject, seed: int) -> None:
        self.name = map_name(subject.model.source.id)
        self.seed = seed
        self.subject = subject
        self._model = subject.model

    @property
    def size(self) -> tuple[int, int]:
        return self._model.size

    @cached_property
    def maze(self) -> Maze:
        """The maze covers the whole level, however little of it is drawn."""
        drawn = self.subject.maze
        return (
            drawn if drawn and drawn.board.size == self.size else Maze(self._model.drawing.rows, *self.size)
        )

    @cached_property
    def grid(self) -> Grid:
        return Grid(*self.size, TILES.palette, self.maze.in_reading_order.translate(_TO_PALETTE))

    @property
    def origins(self) -> Sequence[Span | None]:
        return self._model.drawing.origins(self.size)

    @property
    def verdict(self) -> "Verdict":
        return self.maze.verdict

    @cached_property
    def problems(self) -> Sequence[Problem]:
        position = self._model.source.position
        return problems_of(
            PROBLEMS, self.subject, lambda found: f"{found.message} (line {position(found.span.start).line})"
        )

    def count(self, food: Food) -> int:
        return self.maze.count("".join(tile for tile, holds in FOODS.items() if holds is food))

    @property
    def score(self) -> int | None:
        """The score is for eating everything once. It is None if the header lacks one that it needs."""
        scores = {food: self._model.number(settings.score(food)) for food in Food}
        given = {food: points for food, points in scores.items() if points is not None}
        if not given or any(self.count(food) for food in Food if food not in given):
            return None
        return sum(points * self.count(food) for food, points in given.items())

    @cached_property
    def metrics(self) -> Mapping[str, float]:
        score = self.score
        return {
            **{f"{food.value}s": self.count(food) for food in Food},
            "ghosts": self.maze.count(GHOSTS),
            "dead_ends": self.maze.dead_ends(),
            **({} if score is None else {"score": score}),
        }

    @property
    def details(self) -> Mapping[str, object]:
        model = self._model
        numbers = {key: model.number(key) for key in settings.SETTINGS}
        return {
            "options": {key: number for key, number in numbers.items() if number is not None},
            "zones": [
                {
                    "zone": zone,
                    "map": option.value.text,
                    "at": [list(at) for at in model.zones.get(zone, ())],
                }
                for zone, option in enumerate(model.served)
            ],
        }
