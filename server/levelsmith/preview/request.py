"""The argument of any of the service's calls. Each call reads the fields that it needs."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, Protocol

import cattrs

from levelsmith.errors import UsageError
from levelsmith.lint.context import CancelToken
from levelsmith.play.route import Point
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Direction


class Mode(StrEnum):
    LOOK = auto()
    PAINT = auto()
    PLAY = auto()


class Tool(StrEnum):
    PENCIL = auto()
    RECTANGLE = auto()
    FILL = auto()
    GROW = auto()
    SHRINK = auto()
    FLOOR = auto()
    OBSTACLE = auto()
    INSERT = auto()
    MOVE = auto()
    DELETE = auto()
    TRIANGLE = auto()
    SCALE = auto()
    TEMPLATE = auto()


@dataclass(frozen=True)
class HostPosition:
    """A line and a character, counted from 0, in the units of the host."""

    line: int
    character: int


@dataclass(frozen=True)
class HostRange:
    start: HostPosition
    end: HostPosition


@dataclass(frozen=True)
class Stroke:
    tool: Tool
    tile: str = ""
    points: tuple[Cell, ...] = ()
    """A pencil's cells, a rectangle's two corners, a fill's first cell, an outline, or a point's place."""
    names: tuple[str, ...] = ()
    """The point that is moved or deleted, the ends of a side, or a triangle's corners."""
    scales: tuple[int, ...] = ()
    """Those at the far and the near edge of a floor."""
    side: Direction | None = None
    """Where a grid grows or shrinks."""


@dataclass(frozen=True)
class Request:
    uri: str | None = None
    seed: Any = None
    level: str | None = None
    position: int = 0
    """Where that level last stood among the file's own, counted from 0."""
    mode: Mode = Mode.LOOK
    walls: tuple[Cell, ...] | None = None
    ends: tuple[Point, Point] | None = None
    point: Point | None = None
    selection: HostRange | None = None
    images: frozenset[str] = frozenset()
    """The keys of the background art that the page has already."""
    sampling: bool = False
    where: tuple[str, ...] = ()
    playable: bool = False
    hidden: frozenset[str] = frozenset()
    ending: str = ".png"
    format: str | None = None
    source: str | None = None
    revision: str = ""
    layout: str = ""
    stroke: Stroke | None = None
    moves: tuple[str, ...] = ()


class Reporter(Protocol):
    def __call__(self, done: int, total: int, so_far: object = None) -> None:
        """Says how far a call has come, and perhaps what its answer would be if it stopped now."""


@dataclass(frozen=True)
class Job:
    """How a long call learns that nobody waits for it, and says how far it has come."""

    cancel: CancelToken = field(default_factory=CancelToken)
    report: Reporter = lambda done, total, so_far=None: None
    workers: int | None = 1
    """How many processes a search may start. None stands for every core, where that pays."""


def read_request(raw: object) -> Request:
    try:
        return cattrs.structure(raw, Request)
    except (cattrs.BaseValidationError, TypeError) as error:
        raise UsageError("the preview's request is not one that this version of Levelsmith knows") from error
