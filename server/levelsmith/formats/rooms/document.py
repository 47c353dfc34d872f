"""Room templates, as the rest of Levelsmith sees them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from levelsmith.engine.stitching.builder import Builder
from levelsmith.formats.editor import Editor
from levelsmith.formats.interface import Document, Format, Neighbours
from levelsmith.formats.own import Definition
from levelsmith.formats.rooms.generator import builder_for
from levelsmith.formats.rooms.level import RoomsLevel
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.options import OwnRoomsOptions, RoomsOptions
from levelsmith.formats.rooms.picture import picture
from levelsmith.formats.rooms.rules import CHECKS, READABILITY
from levelsmith.formats.rooms.rules.sizes import too_large
from levelsmith.formats.rooms.rules.subject import Subject
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.formats.rooms.syntax.parser import Remark
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.lint.shared import TOO_LARGE
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source, Span


class RoomsDocument(Document[RoomsLevel]):
    def __init__(
        self, source: Source, options: RoomsOptions, format: str = "rooms", key: str = "rooms"
    ) -> None:
        self.format = format
        self.source = source
        self.file = RoomsFile(source, options, key)

    @property
    def has_dice(self) -> bool:
        return True

    @property
    def comments(self) -> Iterable[Span]:
        return (remark.span for remark in self.file.each(Remark))

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.rooms.editor import RoomsEditor

        return RoomsEditor(self.file, can_generate=lambda: self._builder is not None)

    def check(self, context: Context) -> Iterator[Violation]:
        if not self.file.is_too_large:
            yield from run_checks(CHECKS, Subject(self.file, context, lambda: self._builder), context)
        elif context.wants(TOO_LARGE):
            yield Violation(TOO_LARGE, too_large(self.file))

    def generate(self, seed: int) -> RoomsLevel:
        return next(self.generate_many(range(seed, seed + 1)))

    def generate_many(self, seeds: range) -> Iterator[RoomsLevel]:
        builder, name = self._builder, self.source.stem
        assert builder is not None
        return (RoomsLevel(name, self.file, builder, plan) for plan in builder.plans(seeds))

    def picture(self, level: RoomsLevel, query: RouteQuery) -> Scene:
        self._refuse_walls(query)
        return picture(level, query)

    def route(self, level: RoomsLevel, query: RouteQuery) -> Route:
        self._refuse_walls(query)
        return super().route(level, query)

    def _refuse_walls(self, query: RouteQuery) -> None:
        if query.walls is not None:
            raise self.unsupported("--walls")

    @cached_property
    def _builder(self) -> Builder[Room] | None:
        """None if a finding blocks the level, whether or not its rule is ignored."""
        subject = Subject(self.file, Context(sampling=False), lambda: None)
        if self.file.is_too_large or any(run_checks(READABILITY, subject, subject.context)):
            return None
        return builder_for(self.file)


def _load(source: Source, neighbours: Neighbours, options: RoomsOptions) -> RoomsDocument:
    return RoomsDocument(source, options)


def _load_own(source: Source, neighbours: Neighbours, own: Definition[OwnRoomsOptions]) -> RoomsDocument:
    return RoomsDocument(source, own.table, own.name, own.key)


ROOMS = Format(_load, CHECKS, RoomsOptions)
OWN_ROOMS = Format(_load_own, CHECKS, OwnRoomsOptions)
