"""In some games the player builds walls to make the route long. The best score found is the level's par."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from levelsmith.errors import UsageError
from levelsmith.lint.context import CancelToken
from levelsmith.tilemap.grid import Cell

PAR = "par"
EFFORT_TO_ROUTE = 7
EFFORT_TO_ANALYZE = 1
MOST_EFFORT = 10_000


@dataclass(frozen=True)
class Walls:
    score: int
    cells: Sequence[Cell]
    solution: str
    """The cells as `--walls` takes them."""


class WallSearch(Protocol):
    """A search of some effort makes that many attempts, and keeps the first of those that score most.

    It must be fit to pickle.
    """

    def attempt(self, number: int, cancel: CancelToken) -> Walls:
        """Return the same walls for the same number, which counts from 0."""


def write_solution(walls: Sequence[Cell]) -> str:
    """Spells walls as `--walls` takes them."""
    return "." + ".".join(f"{y},{x}" for x, y in walls) + ".:"


def require_effort(effort: object) -> None:
    if type(effort) is not int or not 1 <= effort <= MOST_EFFORT:
        raise UsageError(f"effort must be a whole number from 1 to {MOST_EFFORT:,}")
