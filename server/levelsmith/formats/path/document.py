"""A walk path, as the rest of Levelsmith sees it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from levelsmith.formats.editor import Editor
from levelsmith.formats.interface import Conversion, Document, Format, Neighbours
from levelsmith.formats.path import writing
from levelsmith.formats.path.art import background
from levelsmith.formats.path.generate import Generator, PathLevel
from levelsmith.formats.path.picture import picture
from levelsmith.formats.path.reading import Reading
from levelsmith.formats.path.rules import CHECKS
from levelsmith.formats.path.rules.review import Review
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source, Span

_ENDING = re.compile(r"(?<=.)(\.path)?(\.txt)*$", re.IGNORECASE)


class PathDocument(Document[PathLevel]):
    format = "path"
    routes_despite_errors = False

    def __init__(self, source: Source, neighbours: Neighbours, options: None) -> None:
        self.source = source
        self._neighbours = neighbours
        self._room = _ENDING.sub("", source.id)
        self._review = Review(Reading(source))

    @property
    def has_dice(self) -> bool:
        return True

    @property
    def comments(self) -> Iterable[Span]:
        return self._review.reading.comments

    @property
    def conversions(self) -> Sequence[str]:
        return ("json",)

    @property
    def converted_name(self) -> str:
        return f"{self._room}.path.json"

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.path.editing import PathEditor

        return PathEditor(self._review, self._room, self._neighbours)

    @cached_property
    def _generator(self) -> Generator:
        return Generator(self._room, self._review)

    def check(self, context: Context) -> Iterator[Violation]:
        return run_checks(CHECKS, self._review, context)

    def generate(self, seed: int) -> PathLevel:
        return PathLevel(self._generator, seed)

    def picture(self, level: PathLevel, query: RouteQuery) -> Scene:
        return picture(level, self.route(level, query), query.ends, background(self._room, self._neighbours))

    def route(self, level: PathLevel, query: RouteQuery) -> Route:
        if query.walls is not None:
            raise self.unsupported("--walls")
        return level.route(query)

    def convert(self, to: str) -> Conversion:
        return writing.to_json(self._review.mesh)


PATH = Format(PathDocument, CHECKS)
