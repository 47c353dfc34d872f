"""The search for par: independent attempts, so that any core may make any of them."""

from dataclasses import dataclass

from levelsmith.errors import UsageError
from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.par.annealer import Annealer
from levelsmith.formats.pathery.par.batch import Course
from levelsmith.formats.pathery.scoring import Score
from levelsmith.lint.context import CancelToken
from levelsmith.play.walls import Walls, write_solution
from levelsmith.tilemap.grid import Cell

MOST_CELLS = 2_500
_QUICK_ATTEMPTS = 3
"""The first attempts are shorter and have fewer chains, so that a small effort is quick."""
_QUICK_SHORTENING = 3
_MOST_CHAINS = 512
_MOST_CELLS_OF_CHAINS = 140_000
"""A large map has fewer chains, so that a step takes about as long as on a small one."""
_STEPS_A_WALL = 12_000
_MOST_STEPS = 200_000
"""With this many, the default effort stays within 20 seconds on the site's Complex maps."""


@dataclass(frozen=True)
class ParSearch:
    """The search of one map. It depends on nothing else, so a generated map has the par of its map code."""

    cells: bytes
    width: int
    allowed: int

    def __post_init__(self) -> None:
        if len(self.cells) > MOST_CELLS:
            raise UsageError(
                f"the search for walls takes maps of up to {MOST_CELLS:,} cells, "
                f"and this one has {len(self.cells):,}"
            )

    def attempt(self, number: int, cancel: CancelToken) -> Walls:
        allowed = min(self.allowed, self.cells.count(tiles.EMPTY))
        course = Course(self.cells, self.width)
        steps = min(_STEPS_A_WALL * allowed, _MOST_STEPS)
        if number < _QUICK_ATTEMPTS:
            steps //= _QUICK_SHORTENING
        annealer = Annealer(course, allowed, self._chains(number), number)
        if course.runners:
            annealer.run(steps, cancel)
        stride = course.layout.stride
        walls = [(place % stride, place // stride - 1) for place in annealer.best_walls.tolist()]
        return self._needed(walls)

    def _chains(self, number: int) -> int:
        chains = _MOST_CHAINS >> max(_QUICK_ATTEMPTS - number, 0)
        while chains * len(self.cells) > _MOST_CELLS_OF_CHAINS:
            chains //= 2
        return chains

    def _needed(self, walls: list[Cell]) -> Walls:
        """Leaves out each wall that adds nothing. The ordinary scorer has the last word on the score."""
        score = Score(self.cells, self.width, walls).moves
        for wall in list(walls):
            fewer = [each for each in walls if each != wall]
            if (without := Score(self.cells, self.width, fewer).moves) >= score:
                walls, score = fewer, without
        return Walls(score, walls, write_solution(walls))
