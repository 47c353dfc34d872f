"""A Pathery map, as a map code or as a program of BlockCode without a `Format` line."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from levelsmith.formats import table
from levelsmith.formats.pathery import converter
from levelsmith.formats.pathery.detect import resembles_map_code
from levelsmith.formats.pathery.dialect import PATHERY_DIALECT
from levelsmith.formats.pathery.level import METRICS, PatheryLevel
from levelsmith.formats.pathery.rules import CHECKS, PatherySubject
from levelsmith.formats.pathery.syntax.parser import parse_code
from levelsmith.generators.blockcode.syntax.parser import parse
from levelsmith.generators.blockcode.syntax.reader import Reader
from levelsmith.generators.level import Metric
from levelsmith.kit.blockcode.document import BlockCodeDocument
from levelsmith.kit.capabilities import BuildsWalls, Conversion, Converts
from levelsmith.kit.interface import Document, Format, Neighbours
from levelsmith.kit.own import Definitions, grid_names
from levelsmith.lint.context import Context
from levelsmith.play.route import Point, Route, RouteQuery
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.play.walls import WallSearch
    from levelsmith.scene.scene import Scene

_MAP_IN_WORDS = re.compile(r"^\s*(Map|EndOfMap|Size)\b", re.IGNORECASE | re.MULTILINE)


class PatheryDocument(BlockCodeDocument[PatheryLevel], BuildsWalls[PatheryLevel], Converts[PatheryLevel]):
    checks = CHECKS

    @property
    def metrics(self) -> Sequence[Metric]:
        return METRICS

    def subject(self, context: Context) -> PatherySubject:
        return PatherySubject(self, context)

    def generate(self, seed: int) -> PatheryLevel:
        return PatheryLevel(self, seed)

    def route(self, level: PatheryLevel, query: RouteQuery) -> Route:
        if query.ends is not None:
            raise self.unsupported("routes between two points: its route runs from start to finish")
        _, score = level.build(query.walls)
        if score.blocked:
            return Route(False, 0, [], score.blocked, {"colors": {}})
        ways = {run.color.name: (run.moves, score.points(run)) for run in score.runs}
        points: list[Point] = [point for _, way in ways.values() for point in way]
        colors = {name: {"length": moves, "points": way} for name, (moves, way) in ways.items()}
        return Route(True, score.moves, points, details={"colors": colors})

    def wall_search(self, level: PatheryLevel) -> "WallSearch":
        return level.wall_search

    @property
    def conversions(self) -> Sequence[str]:
        return ("blockcode", "pathery") if self.script.is_code else ("pathery", "blockcode")

    def convert(self, to: str) -> Conversion:
        return converter.convert(self.script, to_code=to == "pathery")

    def picture(self, level: PatheryLevel, query: RouteQuery) -> "Scene":
        from levelsmith.formats.pathery.picture import picture

        return picture(level, *level.build(query.walls), show_seed=self.has_dice)

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.formats.pathery.editor import PatheryEditor

        return PatheryEditor(self.script)


def _load_program(source: Source, neighbours: Neighbours, formats: Definitions) -> PatheryDocument:
    reader = Reader(source, PATHERY_DIALECT, formats=grid_names(formats))
    return PatheryDocument(parse_code(reader) if resembles_map_code(source) else parse(reader))


def _load_code(source: Source, neighbours: Neighbours, formats: Definitions) -> Document[Any]:
    """A map code may have been turned into words where it stands, and its file keeps its name."""
    if _MAP_IN_WORDS.search(source.text):
        return table.named("blockcode").format.load(source, neighbours, formats)
    return PatheryDocument(parse_code(Reader(source, PATHERY_DIALECT)))


PROGRAM = Format(_load_program, CHECKS, takes_own_formats=True)
PATHERY = Format(_load_code, CHECKS, takes_own_formats=True)
