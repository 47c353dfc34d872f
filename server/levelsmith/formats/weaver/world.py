"""The tabs that belong together: those of one workbook, or some files of one folder."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from levelsmith.formats.interface import Neighbours
from levelsmith.formats.weaver.cells import CellType, reads_as_level, tile_share
from levelsmith.formats.weaver.characters import Character, CharacterTable
from levelsmith.formats.weaver.model import WeaverMap
from levelsmith.formats.weaver.names import FileName, Role, level_id, level_number, role_of
from levelsmith.formats.weaver.schemes import ColorTable, Scheme
from levelsmith.formats.weaver.sheets.delimited import TextSheet
from levelsmith.formats.weaver.sheets.sheet import Sheet
from levelsmith.text.source import Source, Span


class Tab:
    """A sheet, read as what its name says that it is. It knows nothing of the other tabs."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.name = sheet.name
        self.role = role_of(sheet.name) or Role.LEVEL
        self.number = level_number(sheet.name)

    @property
    def is_whole(self) -> bool:
        """False if its cells could not be told apart, so that anything else said of them would mislead."""
        sheet = self.sheet
        return not (
            sheet.data or sheet.table.overflows or (isinstance(sheet, TextSheet) and sheet.open_quotes)
        )

    @cached_property
    def model(self) -> WeaverMap:
        return WeaverMap(self.sheet)

    @cached_property
    def character_table(self) -> CharacterTable:
        return CharacterTable(self.sheet)

    @cached_property
    def color_table(self) -> ColorTable:
        return ColorTable(self.sheet)

    @property
    def entrance(self) -> Span:
        """The cell that stands for a level: its start."""
        start = self.model.types.find(CellType.START)
        return self.model.span(start) if start >= 0 else self.sheet.opening


class World:
    def __init__(self, tabs: Iterable[Tab]) -> None:
        self.tabs = list(tabs)
        self.levels = sorted(self.with_role(Role.LEVEL), key=_rank)
        """The first level first."""
        self.numbered = {tab.number: tab for tab in reversed(self.levels) if tab.number is not None}

    @property
    def is_bare(self) -> bool:
        """Whether it lacks a level. An empty file without a number is none, like a workbook's empty tab."""
        return not any(
            tab.number is not None or tab.sheet.table.rows or tab.sheet.data for tab in self.levels
        )

    def with_role(self, role: Role) -> list[Tab]:
        return [tab for tab in self.tabs if tab.role is role]

    def every_character(self) -> Iterator[Character]:
        return (each for tab in self.with_role(Role.CHARACTERS) for each in tab.character_table.characters)

    def every_scheme(self) -> Iterator[Scheme]:
        return (each for tab in self.with_role(Role.COLORS) for each in tab.color_table.schemes)

    @cached_property
    def characters(self) -> Mapping[int, Character]:
        """Of two with one number, the first counts."""
        return {each.number: each for each in reversed(list(self.every_character()))}

    @cached_property
    def schemes(self) -> Mapping[int, Scheme]:
        return {each.level: each for each in reversed(list(self.every_scheme())) if each.level is not None}

    def colors_of(self, level: Tab) -> Sequence[str]:
        scheme = None if level.number is None else self.schemes.get(level.number)
        return scheme.colors if scheme else ()

    def holders(self, cell_type: CellType) -> Mapping[int, Sequence[Tab]]:
        """For each character's or level's number, the levels with a cell that names it."""
        return self._holders[cell_type]

    @cached_property
    def _holders(self) -> Mapping[CellType, Mapping[int, Sequence[Tab]]]:
        found: dict[CellType, dict[int, list[Tab]]] = {CellType.CHARACTER: {}, CellType.EXIT: {}}
        for cell_type, holders in found.items():
            for tab in self.levels:
                for number in tab.model.mentioned(cell_type):
                    holders.setdefault(number, []).append(tab)
        return found

    @cached_property
    def reached(self) -> set[int]:
        """The numbers of the levels that exits lead to from the first, in any number of steps."""
        exits: dict[int | None, set[int]] = {}
        for tab in self.levels:
            exits.setdefault(tab.number, set()).update(tab.model.mentioned(CellType.EXIT))
        waiting = [min(self.numbered)] if self.numbered else []
        reached = set(waiting)
        while waiting:
            new = exits.get(waiting.pop(), set()) - reached
            reached |= new
            waiting += new
        return reached


def workbook_world(sheets: Iterable[Sheet]) -> World:
    return World(Tab(sheet) for sheet in sheets if role_of(sheet.name) or reads_as_level(sheet.table.rows))


def folder_world(source: Source, neighbours: Neighbours) -> tuple[World, Tab]:
    """The world that a file belongs to, and the file's own tab."""
    own, own_name = _tab_of(source), FileName.of(source.id)
    tabs = [own]
    for name in neighbours.list():
        other = FileName.of(name)
        if name != source.id and own_name.shares_world(other) and (found := neighbours.read(name)):
            tab = _tab_of(found)
            if other.is_marked or _belongs(tab):
                tabs.append(tab)
    return World(sorted(tabs, key=lambda tab: tab.sheet.id)), own


def _belongs(tab: Tab) -> bool:
    if tab.name.isdigit():  # `Sales - 2024.csv` has a level's name by chance.
        return tile_share(tab.sheet.table.rows) >= 0.5
    return role_of(tab.name) is not None or reads_as_level(tab.sheet.table.rows)


def _rank(level: Tab) -> tuple[bool, int, bool, str]:
    """Of two tabs with one number, the one that is spelt as the cells spell it counts."""
    if level.number is None:
        return True, 0, False, level.name.casefold()
    return False, level.number, level.name != level_id(level.number), level.name.casefold()


def _tab_of(source: Source) -> Tab:
    """Every file of a world reads all the others, at each keystroke. So the last version of each is kept."""
    sheet, latest = TextSheet.of(source), _latest(source.id)
    tab = latest.get("tab")
    if tab is None or tab.sheet != sheet:
        tab = latest["tab"] = Tab(sheet)
    return tab


@lru_cache(maxsize=256)
def _latest(file: str) -> dict[str, Tab]:
    return {}
