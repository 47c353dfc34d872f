"""A Spelunky 2 file, as the rest of Levelsmith sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from levelsmith.formats.spelunky2.generator import RoomPicker
from levelsmith.formats.spelunky2.level import METRICS, AreaLevel, RoomSheet
from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.options import Spelunky2Options
from levelsmith.formats.spelunky2.rules import CHECKS
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.kit.capabilities import HasTemplates, Paints
from levelsmith.kit.interface import Format, Neighbours, Unjudged
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.play.route import RouteQuery
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.painter import Painter
    from levelsmith.scene.scene import Scene


class Spelunky2Document(HasTemplates[RoomSheet | AreaLevel], Paints[RoomSheet | AreaLevel]):
    format = "spelunky2"
    checks = CHECKS
    metrics = METRICS

    def __init__(self, source: Source, neighbours: Neighbours, options: Spelunky2Options) -> None:
        self.source = source
        self.file = Spelunky2File(source, neighbours, options)

    @property
    def sources(self) -> Mapping[str, Source]:
        return self.file.sources

    @property
    def has_dice(self) -> bool:
        return self._generator is not None and self._generator.has_dice

    @property
    def comments(self) -> Iterable[Span]:
        return (line.comment for line in self.file.outline.lines if line.comment)

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return (Violation(SYNTAX_ERROR, each) for each in self.file.outline.errors)

    def subject(self, context: Context) -> Spelunky2File:
        return self.file

    def unjudged(self) -> Iterable[Unjudged]:
        return () if self.blocked else [Unjudged.NOT_MODELLED]

    def generate(self, seed: int) -> RoomSheet | AreaLevel:
        return AreaLevel(self._generator, seed) if self._generator else RoomSheet(self.file, seed)

    def picture(self, level: RoomSheet | AreaLevel, query: RouteQuery) -> "Scene":
        from levelsmith.formats.spelunky2.picture import picture

        if query != RouteQuery():
            raise self.unsupported("routes")
        return picture(level)

    @cached_property
    def templates(self) -> Mapping[str, int]:
        return {room.title: room.rows[0].start for room in self.file.outline.rooms}

    @property
    def template_sets(self) -> Sequence[str]:
        return list(dict.fromkeys(each.name for each in self.file.outline.sections if each.name))

    def added_template(self, set_name: str) -> Edit:
        from levelsmith.formats.spelunky2.new import added_room

        return added_room(self.file, set_name)

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.formats.spelunky2.editor import Spelunky2Editor

        return Spelunky2Editor(self.file, self._can_place)

    def _can_place(self, room: Room) -> bool:
        generator = None if self.blocked else self._generator
        return generator is not None and generator.has_dice and generator.can_place(room)

    def painter(self, level: RoomSheet | AreaLevel) -> "Painter":
        from levelsmith.formats.spelunky2.editor.painter import RoomPainter

        return RoomPainter(level)

    @cached_property
    def _generator(self) -> RoomPicker | None:
        layout = self.file.layout
        return RoomPicker(self.file, layout) if layout and layout.rooms.cell_count <= MAX_CELLS else None


SPELUNKY2 = Format(Spelunky2Document, CHECKS, Spelunky2Options)
