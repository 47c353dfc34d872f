"""A file of room templates, as the rest of Levelsmith sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.rules import CHECKS
from levelsmith.formats.rooms.rules.route import NEEDS_REPAIR, SEALED_ROOM
from levelsmith.formats.rooms.rules.subject import RoomsSubject
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.parser import Remark
from levelsmith.kit.capabilities import HasTemplates, Mends
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.interface import Format, Neighbours, Unjudged
from levelsmith.kit.own import Definition
from levelsmith.kit.stitched.builder import GameBuilder
from levelsmith.kit.stitched.document import StitchedDocument
from levelsmith.kit.stitched.level import StitchedLevel
from levelsmith.kit.stitched.options import OwnStitchingOptions, StitchingOptions
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import TOO_LARGE, UNPLAYABLE
from levelsmith.play.route import RouteQuery
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.tile import Trait

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.mend import Mending
    from levelsmith.scene.scene import Scene


class RoomsDocument(StitchedDocument, HasTemplates[StitchedLevel], Mends[StitchedLevel]):
    checks = CHECKS

    def __init__(
        self, source: Source, options: StitchingOptions, format: str = "rooms", key: str = "rooms"
    ) -> None:
        self.format = format
        self.file = file = RoomsFile(source, options, key)
        super().__init__(source, options, file.legend.settings, file.tiles)

    @property
    def comments(self) -> Iterable[Span]:
        return (remark.span for remark in self.file.each(Remark))

    @property
    def parse_errors(self) -> Iterable[Violation]:
        if self.file.options.is_too_large:
            width, height = self.file.options.rooms.size
            message = f"a level of {width:,}x{height:,} cells is past the limit of {MAX_CELLS:,}"
            help = f"lower grid or size under [{self.file.key}] in levelsmith.toml"
            yield Violation(TOO_LARGE, Finding(self.source.span(0, 0), message, help=help))

    def unjudged(self) -> Iterable[Unjudged]:
        if self.file.options.goal is not Goal.ITEMS or self.blocked:
            return ()
        items = {tile.spelling for tile in self.file.tiles.having(Trait.ITEM)}
        return [Unjudged.NOTHING_TO_WIN] if items.isdisjoint([*self.file.uses, *self.builder.placed]) else ()

    def subject(self, context: Context) -> RoomsSubject | None:
        builder = self.builder if context.sampling and not self.blocked else None
        return None if self.file.options.is_too_large else RoomsSubject(self.file, context, builder)

    def mends(self, context: Context, most_changes: int) -> "Mending":
        from levelsmith.kit.stitched.mending import mends_of_rooms

        def with_text(text: str) -> RoomsDocument:
            return RoomsDocument(replace(self.source, text=text), self._options, self.format, self.file.key)

        return mends_of_rooms(self, context, most_changes, with_text, (UNPLAYABLE, NEEDS_REPAIR, SEALED_ROOM))

    def picture_of_mended(self, level: GameLevel) -> "Scene":
        from levelsmith.kit.game.picture import picture

        return picture(level, RouteQuery(), None)

    @cached_property
    def templates(self) -> Mapping[str, int]:
        return {room.label: room.span.start for room in self.file.templates}

    @property
    def template_sets(self) -> Sequence[str]:
        return () if self.file.options.is_too_large else [each.value for each in RoomSet]

    def added_template(self, set_name: str) -> Edit:
        from levelsmith.formats.rooms.new import added_room

        return added_room(self.file, RoomSet(set_name))

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.formats.rooms.editor import RoomsEditor

        return RoomsEditor(self.file, can_generate=lambda: not self.blocked)

    @cached_property
    def builder(self) -> GameBuilder:
        return self.file.builder()


def _load(source: Source, neighbours: Neighbours, options: StitchingOptions) -> RoomsDocument:
    return RoomsDocument(source, options)


def _load_own(source: Source, neighbours: Neighbours, own: Definition[OwnStitchingOptions]) -> RoomsDocument:
    return RoomsDocument(source, own.table, own.name, own.key)


ROOMS = Format(_load, CHECKS, StitchingOptions)
OWN_ROOMS = Format(_load_own, CHECKS, OwnStitchingOptions)
