"""Finds and renames characters and levels, across the files of a world."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from levelsmith.errors import UsageError
from levelsmith.formats.weaver.editor.cursor import Cursor, inside_quotes
from levelsmith.formats.weaver.names import (
    FileName,
    TabRole,
    character_id,
    character_number,
    level_id,
    level_number,
    renumbered,
)
from levelsmith.formats.weaver.tabs import TabSet
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.kit.editor import Name
from levelsmith.sheets.delimited import TextSheet
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span


class _Numbering:
    def __init__(self, world: TabSet, cell_type: CellType) -> None:
        self._world = world
        self._type = cell_type
        self._sheets = {tab.sheet.id: tab.sheet for tab in world.tabs if isinstance(tab.sheet, TextSheet)}
        self._noun = "level" if cell_type is CellType.EXIT else "character"
        self._spell: Callable[[int], str] = level_id if cell_type is CellType.EXIT else character_id
        self._read = level_number if cell_type is CellType.EXIT else character_number
        self._taken: Container[int] = world.numbered if cell_type is CellType.EXIT else world.characters

    def bare(self, span: Span) -> Span:
        return inside_quotes(self._sheets[span.source], span)

    def cells(self, number: int) -> list[Span]:
        models = (tab.model for tab in self._world.holders[self._type].get(number, ()))
        return [
            self.bare(model.span(cell))
            for model in models
            for cell, word in model.each(self._type)
            if word.number == number
        ]

    def allowed(self, old: int, name: str) -> int:
        new = self._read(name)
        if new is None:
            raise UsageError(
                f"{quote(name)} is not a {self._noun}'s number; write it as 7 or {self._spell(7)}"
            )
        if new != old and new in self._taken:
            raise UsageError(f"there is already a {self._noun} {new}")
        return new

    def renamer(
        self, old: int, cells: Sequence[Span], ids: Sequence[Span]
    ) -> Callable[[str], Sequence[Edit]]:
        """A level's cells get the full spelling; an id in a table keeps the style that it has."""

        def rename(name: str) -> list[Edit]:
            new = self.allowed(old, name)
            if broken := [tab.sheet.id for tab in self._world.tabs if not tab.is_whole]:
                raise UsageError(f"mend {broken[0]} first: its cells cannot all be read")
            restyled = (Edit(span, renumbered(self._sheets[span.source].read(span), new)) for span in ids)
            return [*(Edit(span, self._spell(new)) for span in cells), *restyled]

        return rename


def name_at(cursor: Cursor) -> Name | None:
    span = inside_quotes(cursor.sheet, cursor.span)
    if cursor.character is not None:
        return _character(cursor.world, cursor.character, span)
    if cursor.level is not None:
        return _level(cursor.world, cursor.level, span)
    if (
        cursor.tab.role is TabRole.LEVEL
        and cursor.word.type is CellType.START
        and cursor.tab.number is not None
    ):
        # The start is where exits lead, so it finds them. But `s` is not a name that can change.
        return replace(_level(cursor.world, cursor.tab.number, span), rename=None, file_rename=None)
    return None


def _character(world: TabSet, number: int, span: Span) -> Name:
    numbering = _Numbering(world, CellType.CHARACTER)
    rows = [numbering.bare(each.span) for each in world.every_character() if each.number == number]
    cells = numbering.cells(number)
    return Name(span, rows, cells, numbering.renamer(number, cells, rows))


def _level(world: TabSet, number: int, span: Span) -> Name:
    numbering = _Numbering(world, CellType.EXIT)
    tabs = [tab for tab in world.levels if tab.number == number]
    rows = [numbering.bare(each.span) for each in world.every_scheme() if each.level == number]
    cells = numbering.cells(number)

    def moves(name: str) -> list[tuple[str, str]]:
        new = numbering.allowed(number, name)
        files = [FileName.of(tab.sheet.id) for tab in tabs if new != number]
        return [(str(file), str(replace(file, tab=renumbered(file.tab, new)))) for file in files]

    entrances = [numbering.bare(tab.entrance) for tab in tabs]
    return Name(span, entrances, [*cells, *rows], numbering.renamer(number, cells, rows), moves)
