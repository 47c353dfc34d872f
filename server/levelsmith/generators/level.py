"""A level is what a generator makes of one seed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.check import Check, Subject
from levelsmith.lint.finding import Finding
from levelsmith.lint.shared import UNDECIDED
from levelsmith.play.game import Game
from levelsmith.play.route import Point, Route, no_route, route_between
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid


@dataclass(frozen=True)
class Problem:
    """A problem is something wrong with one generated level, under the name of the rule that looks for it."""

    rule: str
    message: str


def problems_of(
    checks: Iterable[Check[Subject]], subject: Subject, describe: Callable[[Finding], str]
) -> list[Problem]:
    """Returns the problems of a level that has no dice, which are what some of its file's checks find."""
    return [
        Problem(check.rule.name, describe(finding))
        for check in checks
        for finding in islice(check.find(subject), MAX_FINDINGS_PER_RULE)
    ]


class Metric(NamedTuple):
    """A format declares each number that its levels can have, so that a filter is checked before it runs."""

    name: str
    meaning: str
    is_minor: bool = False
    """A report leaves it out unless a filter asks for it."""


ROUTE_LENGTH = Metric("route_length", "The fewest moves that win")


class Ingredient(NamedTuple):
    """An ingredient is a command, a template or a chance tile that went into a level."""

    span: Span
    label: str


class Level(ABC):
    """A format derives all of a level from its plan on demand, so that sampling pays for little."""

    name: str
    seed: int
    has_straight_routes = False
    """Of a walker's equally short routes, this asks for one with few turns and not for the first found."""

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """This is the width and the height, in cells or in a mesh's units."""

    @property
    @abstractmethod
    def grid(self) -> Grid | None:
        """A mesh has no grid: its shape is in `details`."""

    @property
    @abstractmethod
    def origins(self) -> Sequence[Span | None]:
        """This gives, for each cell in reading order, the text that last wrote it, if any did."""

    @property
    @abstractmethod
    def playable(self) -> bool | None:
        """This is None where the format does not judge it, or where the search met its limit."""

    @property
    def is_judged(self) -> bool:
        """This is true even of a level that is undecided, because its search met its limit."""
        return self.playable is not None or any(each.rule == UNDECIDED.name for each in self.problems)

    @property
    @abstractmethod
    def problems(self) -> Sequence[Problem]: ...

    @property
    @abstractmethod
    def metrics(self) -> Mapping[str, float]:
        """Each key is the name of one of the document's `metrics`."""

    @property
    @abstractmethod
    def details(self) -> Mapping[str, object]:
        """The format adds these keys to the JSON."""

    @property
    def par(self) -> int | None:
        """Where the player builds walls, this is the best score found. It takes a search, so ask last."""
        return None

    @property
    def game(self) -> Game | None:
        """A level that has movement is played, routed and proved as this game."""
        return None

    @property
    def own_route(self) -> Route:
        """This route leads from the level's start to its goal."""
        return no_route("the level has no goal, so name the two ends with --from and --to")

    def route_between(self, start: Point, goal: Point) -> Route:
        """Returns the route between two points of a level that has a game."""
        game, grid = self.game, self.grid
        assert game is not None
        assert grid is not None
        return route_between(game, grid, start, goal, straight=self.has_straight_routes)

    @property
    def landmarks(self) -> Mapping[str, Point]:
        """These points have a name, which may stand for an end of a route."""
        return {}

    @property
    def code(self) -> str | None:
        """This is the level as the game takes it by copy and paste, if the game has such a form."""
        return None

    @property
    def ingredients(self) -> Collection[Ingredient]:
        """The dice picked these, each listed once. Those that failing levels have more often are to blame."""
        return ()

    @property
    def obstacles(self) -> Collection[Ingredient]:
        """The player got stuck in these while the level was made, even if repair then hid it."""
        return ()

    @property
    def merits(self) -> Mapping[str, bool]:
        """Each of these is worth a share beside the playable one. A key follows that: "needed no repair"."""
        return {}
