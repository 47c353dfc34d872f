"""Joins the tabs that belong together: those of one workbook, or some files of one folder."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from levelsmith.caching import weak_cache
from levelsmith.formats.weaver.model import WeaverMap
from levelsmith.formats.weaver.names import FileName, TabName, TabRole, level_id, level_number, read_tab_name
from levelsmith.formats.weaver.tables import Character, CharacterTable, ColorTable, Scheme, TabFile
from levelsmith.formats.weaver.tiles import CellType, reads_as_level, tile_share, was_meant_as_level
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.world.world import World
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.sheet import Sheet
from levelsmith.text.phrases import listing
from levelsmith.text.source import Source, Span


class Tab:
    """A sheet, read as what its name says that it is. It knows nothing of the other tabs."""

    def __init__(self, sheet: Sheet, *, is_draft: bool = False) -> None:
        self.sheet = sheet
        self.name = sheet.name
        claim = None if is_draft else read_tab_name(sheet.name)
        self.claim = claim if claim and self._bears_out(claim) else None
        """What the name says, unless the content shows that it only says so by chance."""
        self.role = self.claim.role if self.claim else TabRole.LEVEL
        self.number = self.claim.number if self.claim else None

    def _bears_out(self, claim: TabName) -> bool:
        """`NPC ideas` is no table of characters, nor is `2024 budget` a level."""
        if claim.is_exact or not self.is_whole:
            return claim.is_exact or self.name[:1].isalpha()
        rows, is_marked = self.sheet.table.rows, FileName.of(self.sheet.id).is_marked
        if claim.role is TabRole.LEVEL:
            return is_marked or tile_share(rows) >= 0.5
        if reads_as_level(rows):
            return False
        if claim.role is TabRole.CHARACTERS:
            return is_marked or len(self.character_table.columns) > 1
        return is_marked or any(each.level is not None and each.colors for each in self.color_table.schemes)

    @property
    def title(self) -> str:
        """The tab's name in a message: its file's name, unless it lies in a workbook."""
        return self.sheet.id if isinstance(self.sheet, TextSheet) else self.name

    @property
    def is_whole(self) -> bool:
        """Whether the cells can be told apart. If not, anything else said of the tab would mislead."""
        sheet = self.sheet
        has_open_quote = isinstance(sheet, TextSheet) and sheet.open_quotes
        return not (sheet.data or sheet.table.overflows or has_open_quote)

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
        return next(map(self.model.span, self.model.find(CellType.START)), None) or self.sheet.opening


class TabSet:
    def __init__(self, tabs: Iterable[Tab]) -> None:
        self.tabs = list(_without_superseded(list(tabs)))
        self.by_id = {tab.sheet.id: tab for tab in self.tabs}
        self.sources: Mapping[str, Source] = {tab.sheet.id: tab.sheet for tab in self.tabs}
        self.with_role = {role: [tab for tab in self.tabs if tab.role is role] for role in TabRole}
        self.levels = sorted(self.with_role[TabRole.LEVEL], key=_rank)
        self.numbered = {tab.number: tab for tab in reversed(self.levels) if tab.number is not None}

    @property
    def is_bare(self) -> bool:
        """Whether there is no level. An empty file without a number counts as none, like an empty tab."""
        return not self.numbered and not any(tab.sheet.table.rows or tab.sheet.data for tab in self.levels)

    @cached_property
    def named(self) -> Mapping[str, Tab]:
        """The levels by their tab's name or, if an earlier one has that, by their file's."""
        first = {tab.name.casefold(): tab for tab in reversed(self.levels)}
        return {tab.name if first[tab.name.casefold()] is tab else tab.title: tab for tab in self.levels}

    def find_level(self, name: str) -> Tab | None:
        """Returns the level that has a name, in any letter case, or else the number that it says."""
        if name in self.named:
            return self.named[name]
        wanted, number = name.strip().casefold(), level_number(name)
        alike = (tab for tab in self.levels if wanted in (tab.name.casefold(), tab.title.casefold()))
        return next(alike, None if number is None else self.numbered.get(number))

    @cached_property
    def levels_are_whole(self) -> bool:
        return all(level.is_whole for level in self.levels)

    def every_character(self) -> Iterator[Character]:
        return (each for tab in self.with_role[TabRole.CHARACTERS] for each in tab.character_table.characters)

    def every_scheme(self) -> Iterator[Scheme]:
        return (each for tab in self.with_role[TabRole.COLORS] for each in tab.color_table.schemes)

    @cached_property
    def characters(self) -> Mapping[int, Character]:
        """The characters by number. Of two with one number, the first counts."""
        return {each.number: each for each in reversed(list(self.every_character()))}

    @cached_property
    def schemes(self) -> Mapping[int, Scheme]:
        return {each.level: each for each in reversed(list(self.every_scheme())) if each.level is not None}

    def colors_of(self, level: Tab) -> Sequence[str]:
        scheme = None if level.number is None else self.schemes.get(level.number)
        return scheme.colors if scheme else ()

    @cached_property
    def holders(self) -> Mapping[CellType, Mapping[int, Sequence[Tab]]]:
        """For each character's or level's number, the levels with a cell that names it."""
        found: dict[CellType, dict[int, list[Tab]]] = {CellType.CHARACTER: {}, CellType.EXIT: {}}
        for cell_type, holders in found.items():
            for tab in self.levels:
                for number in tab.model.mentioned(cell_type):
                    holders.setdefault(number, []).append(tab)
        return found

    @cached_property
    def world(self) -> World:
        """The levels by their sheets' ids. The game begins in the one with the lowest number."""
        leads = {}
        for tab in self.levels:
            targets = (self.numbered.get(number, tab) for number in tab.model.mentioned(CellType.EXIT))
            leads[tab.sheet.id] = [target.sheet.id for target in targets if target is not tab]
        return World(leads, self.numbered[min(self.numbered)].sheet.id if self.numbered else None)

    def is_reached(self, level: Tab) -> bool:
        """A draft without a number counts as reached, and a second tab with a number as the first does."""
        return level.number is None or self.numbered[level.number].sheet.id in self.world.reached


def names_of(levels: Sequence[Tab], most: int = 8) -> str:
    return listing([level.name for level in levels], most=most)


def workbook_world(sheets: Iterable[Sheet]) -> TabSet:
    return TabSet(tab for tab in map(Tab, sheets) if tab.claim or was_meant_as_level(tab.sheet.table.rows))


def folder_world(sheet: TextSheet, neighbours: Neighbours) -> TabSet:
    """Returns the world of a file. All the files share one, unless this text is not what the folder holds."""
    key = FileName.of(sheet.id).world
    if neighbours.derive(_file_names).get(key, [sheet.id]) == [sheet.id]:
        return TabSet([_tab_of(sheet)])
    world = neighbours.derive(_saved_world, key)
    if world.sources.get(sheet.id) == sheet:
        return world
    others = (tab for tab in neighbours.derive(_saved_tabs, key) if tab.sheet.id != sheet.id)
    return TabSet(sorted([*others, _tab_of(sheet)], key=lambda tab: tab.sheet.id))


def _file_names(neighbours: Neighbours) -> dict[str, list[str]]:
    by_world: dict[str, list[str]] = {}
    for file in neighbours.list():
        if (name := FileName.of(file)).could_be_tab:
            by_world.setdefault(name.world, []).append(file)
    return by_world


def _saved_world(neighbours: Neighbours, key: str) -> TabSet:
    return TabSet(neighbours.derive(_saved_tabs, key))


def _saved_tabs(neighbours: Neighbours, key: str) -> list[Tab]:
    # A file that is locked or too large is still a tab, and is unreadable like one that is not text.
    files = neighbours.derive(_file_names)[key]
    sources = (neighbours.read(file) or Source(file, "", data=b"\0") for file in files)
    return list(filter(_belongs, (_tab_of(TabFile.of(source)) for source in sources)))


def _belongs(tab: Tab) -> bool:
    if FileName.of(tab.sheet.id).is_marked:
        return True
    if tab.name.isdigit():  # `Sales - 2024.csv` has a level's name by chance.
        return tile_share(tab.sheet.table.rows) >= 0.5
    return tab.claim is not None or reads_as_level(tab.sheet.table.rows)


def _without_superseded(tabs: Sequence[Tab]) -> Iterator[Tab]:
    """An exact name wins: beside `lvl05` and `npcs`, `lvl05 (old)` is a draft and `NPC ideas` is left out."""
    exact = {tab.claim for tab in tabs if tab.claim and tab.claim.is_exact}
    for tab in tabs:
        if tab.claim is None or tab.claim.is_exact or TabName(tab.role, tab.number) not in exact:
            yield tab
        elif tab.role is TabRole.LEVEL:
            yield Tab(tab.sheet, is_draft=True)


def _rank(level: Tab) -> tuple[bool, int, bool, str]:
    """Of two tabs with one number, the one that is spelt as the cells spell it counts."""
    if level.number is None:
        return True, 0, False, level.name.casefold()
    return False, level.number, level.name != level_id(level.number), level.name.casefold()


_tab_of = weak_cache(Tab)
"""A keystroke makes a new world, which takes the tabs of all other files from the one before."""
