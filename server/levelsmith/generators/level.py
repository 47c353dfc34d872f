"""What a generator makes of one seed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.check import Check, Subject
from levelsmith.lint.finding import Finding
from levelsmith.play.faults import Fault, Wants, everything
from levelsmith.play.route import Point, Route, no_route, route_between
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid

if TYPE_CHECKING:  # `check` of a format without a search never imports the judge.
    from levelsmith.play.judge import Verdict


@dataclass(frozen=True)
class Problem:
    """Something wrong with one generated level, under the name of the rule that looks for it."""

    rule: str
    message: str


def problems_of(
    checks: Iterable[Check[Subject]], subject: Subject, describe: Callable[[Finding], str]
) -> list[Problem]:
    """Return the problems of a level that has no dice, which are what some of its file's checks find."""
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
    """A command, a template or a chance tile that went into a level."""

    span: Span
    label: str


class Level(ABC):
    """A format derives all of a level from its plan on demand, so that sampling pays for little."""

    name: str
    seed: int
    has_straight_routes = False
    """Whether a route between two points is a walk with few turns."""

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The width and the height, in cells or in a mesh's units."""

    @property
    @abstractmethod
    def grid(self) -> Grid | None:
        """A mesh has no grid: its shape is in `details`."""

    @property
    @abstractmethod
    def origins(self) -> Sequence[Span | None]:
        """For each cell in reading order, the text that last wrote it, if any did."""

    @property
    def verdict(self) -> "Verdict | None":
        """The judge's answers, with the rules by which it is played. A level without movement has none."""
        return None

    @property
    def playable(self) -> bool | None:
        """None where it is not judged, or where the search met its limit."""
        return self.verdict.playable if self.verdict else None

    @property
    def is_judged(self) -> bool:
        """True even of a level that is undecided, because its search met its limit."""
        return self.verdict.map.has_goal if self.verdict else self.playable is not None

    @property
    @abstractmethod
    def problems(self) -> Sequence[Problem]: ...

    @property
    def broken_rules(self) -> Iterable[str]:
        """The rules of `problems`, in order. To word a problem may take a search that this does not."""
        return dict.fromkeys(problem.rule for problem in self.problems)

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
        """Where the player builds walls, the best score found. It takes a search, so ask last."""
        return None

    @property
    def own_route(self) -> Route:
        """The route from the level's start to its goal."""
        return no_route("the level has no goal, so name the two ends with --from and --to")

    def route_between(self, start: Point, goal: Point) -> Route:
        verdict, grid = self.verdict, self.grid
        if verdict is None or grid is None:
            return no_route("the level has no movement")
        straight = self.has_straight_routes
        return route_between(verdict.rules, grid, start, goal, straight=straight, effort=verdict.effort)

    @property
    def landmarks(self) -> Mapping[str, Point]:
        """The points with a name, which may stand for an end of a route."""
        return {}

    @property
    def code(self) -> str | None:
        """The level as the game takes it by copy and paste, if the game has such a form."""
        return None

    # For the sampler

    def faults(self, wants: Wants = everything) -> Iterable[Fault]:
        """Return what is wrong with it. An unwanted rule costs no search."""
        return ()

    def describe(self, fault: Fault) -> Finding:
        raise NotImplementedError

    def topic(self, fault: Fault, *, among_others: bool) -> Hashable:
        """Return what is equal for the faults of one rule that count as the same."""
        return fault.about

    @property
    def work(self) -> float:
        """What it took to make and judge so far, in states."""
        return 0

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
