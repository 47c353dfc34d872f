"""A Spelunky 2 file, as the rest of Levelsmith sees it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from levelsmith.formats.editor import Editor
from levelsmith.formats.interface import Document, Format, Neighbours
from levelsmith.formats.spelunky2.generate import Generator
from levelsmith.formats.spelunky2.layout import layout_of
from levelsmith.formats.spelunky2.level import Spelunky2Level, StitchedLevel
from levelsmith.formats.spelunky2.options import Spelunky2Options
from levelsmith.formats.spelunky2.picture import picture
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.rules import CHECKS
from levelsmith.formats.spelunky2.sheet import Sheet
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source, Span


class Spelunky2Document(Document[Spelunky2Level]):
    format = "spelunky2"

    def __init__(self, source: Source, neighbours: Neighbours, options: Spelunky2Options) -> None:
        self.source = source
        self.reading = Reading(source, neighbours, options)

    @property
    def sources(self) -> Mapping[str, Source]:
        return self.reading.sources

    @property
    def has_dice(self) -> bool:
        return self._generator is not None and self._generator.has_dice

    @property
    def comments(self) -> Iterable[Span]:
        found = (line.comment for line in self.reading.outline.lines if line.comment)
        return (self.source.span(comment.start, comment.end) for comment in found)

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.spelunky2.editing import Spelunky2Editor

        return Spelunky2Editor(self.reading, self._usable_generator)

    def check(self, context: Context) -> Iterator[Violation]:
        return run_checks(CHECKS, self.reading, context)

    def generate(self, seed: int) -> Spelunky2Level:
        return StitchedLevel(self._generator, seed) if self._generator else Sheet(self.reading, seed)

    def picture(self, level: Spelunky2Level, query: RouteQuery) -> Scene:
        if query != RouteQuery():
            raise self.unsupported("routes")
        return picture(level)

    @cached_property
    def _generator(self) -> Generator | None:
        layout = layout_of(self.reading)
        return Generator(self.reading, layout) if layout and layout.rooms.cell_count <= MAX_CELLS else None

    def _usable_generator(self) -> Generator | None:
        is_blocked = any(each.blocks for each in self.check(Context(lambda rule: rule.blocks)))
        return None if is_blocked else self._generator


SPELUNKY2 = Format(Spelunky2Document, CHECKS, Spelunky2Options)
