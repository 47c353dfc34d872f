"""Pathery's two formats, as the rest of Levelsmith sees them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from levelsmith.formats.editor import Editor
from levelsmith.formats.interface import Conversion, Document, Format, Neighbours
from levelsmith.formats.pathery import writing
from levelsmith.formats.pathery.detect import resembles_map_code
from levelsmith.formats.pathery.generate import Generator
from levelsmith.formats.pathery.level import PatheryLevel
from levelsmith.formats.pathery.odds.risks import Odds
from levelsmith.formats.pathery.picture import picture
from levelsmith.formats.pathery.reading import read
from levelsmith.formats.pathery.rules import CHECKS
from levelsmith.formats.pathery.rules.review import Review
from levelsmith.formats.pathery.syntax.words import comments
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import Point, Route, RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source, Span


class PatheryDocument(Document[PatheryLevel]):
    def __init__(self, source: Source, *, is_code: bool) -> None:
        self.format = "pathery" if is_code else "blockcode"
        self.source = source
        self.reading = read(source, is_code=is_code)
        program = self.reading.program
        self._generator = Generator(program, program.base) if program.base else None
        self._odds = Odds(self._generator) if self._generator else None

    @property
    def has_dice(self) -> bool:
        return self._generator is not None and self._generator.has_dice

    @property
    def comments(self) -> Iterable[Span]:
        return () if self.reading.is_code else comments(self.source)

    @property
    def conversions(self) -> Sequence[str]:
        return ("blockcode", "pathery") if self.reading.is_code else ("pathery", "blockcode")

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.pathery.editing import PatheryEditor

        return PatheryEditor(self.reading)

    def check(self, context: Context) -> Iterator[Violation]:
        return run_checks(CHECKS, Review(self.reading, self._generator, self._odds, context), context)

    def generate(self, seed: int) -> PatheryLevel:
        assert self._generator is not None
        assert self._odds is not None
        name = self.reading.program.header.name or self.source.stem
        return PatheryLevel(name, seed, self._generator, self._odds)

    def picture(self, level: PatheryLevel, query: RouteQuery) -> Scene:
        return picture(level, *level.build(query.walls), show_seed=self.has_dice)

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

    def convert(self, to: str) -> Conversion:
        program = self.reading.program
        assert program.base is not None
        conversion = (writing.to_code if to == "pathery" else writing.to_words)(program, program.base)
        if next(iter(self.comments), None):
            return replace(conversion, warnings=[*conversion.warnings, "the comments are left out"])
        return conversion


def _load_words(source: Source, neighbours: Neighbours, options: None) -> PatheryDocument:
    return PatheryDocument(source, is_code=resembles_map_code(source))


def _load_code(source: Source, neighbours: Neighbours, options: None) -> PatheryDocument:
    return PatheryDocument(source, is_code=True)


BLOCKCODE = Format(_load_words, CHECKS)
PATHERY = Format(_load_code, CHECKS)
