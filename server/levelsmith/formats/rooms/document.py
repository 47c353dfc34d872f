"""This is a file of room templates, as the rest of Levelsmith sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from levelsmith.engine.level import Metric
from levelsmith.formats.editor import Editor
from levelsmith.formats.game.stitched.builder import GameBuilder
from levelsmith.formats.game.stitched.level import metrics_of
from levelsmith.formats.interface import Conversion, Document, Format, Neighbours
from levelsmith.formats.own import Definition
from levelsmith.formats.painter import GridPainter, Painter
from levelsmith.formats.rooms.generator import builder_for
from levelsmith.formats.rooms.level import RoomsLevel
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.options import OwnRoomsOptions, RoomsOptions
from levelsmith.formats.rooms.picture import level_picture
from levelsmith.formats.rooms.rules import CHECKS
from levelsmith.formats.rooms.rules.subject import Subject
from levelsmith.formats.rooms.syntax.errors import parse_errors
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.formats.rooms.syntax.parser import Remark
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source, Span

_PAINTING = "A stroke changes the room template that the cell came from, and so every level that holds it."


class RoomsDocument(Document[RoomsLevel]):
    checks = CHECKS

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

    @property
    def metrics(self) -> Sequence[Metric]:
        return metrics_of(self.file.legend.settings)

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return parse_errors(self.source, self.file.pieces, self.file.options, self.file.key)

    def subject(self, context: Context) -> Subject | None:
        builder = self._builder if context.sampling and not self.blocked else None
        return None if self.file.options.is_too_large else Subject(self.file, context, builder)

    def generate(self, seed: int) -> RoomsLevel:
        return next(self.generate_many(range(seed, seed + 1)))

    def generate_many(self, seeds: range) -> Iterator[RoomsLevel]:
        builder, name = self._builder.with_effort(self.effort), self.source.stem
        return (RoomsLevel(name, builder, plan) for plan in builder.plans(seeds))

    @property
    def source_suffix(self) -> str:
        return self.file.options.suffix if isinstance(self.file.options, OwnRoomsOptions) else ".txt"

    def as_source(self, level: RoomsLevel) -> Conversion:
        text = "".join(row + self.source.newline for row in level.spelt_rows)
        return Conversion(text, level.covered, self.source.encoding)

    def picture(self, level: RoomsLevel, query: RouteQuery) -> Scene:
        return level_picture(level, query, self.route(level, query))

    @cached_property
    def templates(self) -> Mapping[str, int]:
        return {room.label: room.span.start for room in self.file.templates}

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.rooms.editor import editor_of

        return editor_of(self.file, can_generate=lambda: not self.blocked)

    def painter(self, level: RoomsLevel) -> Painter:
        return GridPainter(self.file.tiles, level.locate, _PAINTING)

    @cached_property
    def _builder(self) -> GameBuilder[Room]:
        return builder_for(self.file)


def _load(source: Source, neighbours: Neighbours, options: RoomsOptions) -> RoomsDocument:
    return RoomsDocument(source, options)


def _load_own(source: Source, neighbours: Neighbours, own: Definition[OwnRoomsOptions]) -> RoomsDocument:
    return RoomsDocument(source, own.table, own.name, own.key)


ROOMS = Format(_load, CHECKS, RoomsOptions)
OWN_ROOMS = Format(_load_own, CHECKS, OwnRoomsOptions)
