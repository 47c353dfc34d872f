"""Presents a WeaverMap world to the rest of Levelsmith."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from levelsmith.errors import UsageError
from levelsmith.formats.weaver.level import METRICS, WeaverLevel
from levelsmith.formats.weaver.names import TabRole, holds_colors
from levelsmith.formats.weaver.rules import CHECKS
from levelsmith.formats.weaver.rules.subject import WeaverSubject
from levelsmith.formats.weaver.tables import TabFile
from levelsmith.formats.weaver.tabs import Tab, TabSet, folder_world, names_of, workbook_world
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.kit.capabilities import HasOverview, HoldsLevels, Paints
from levelsmith.kit.interface import Document, Format, Neighbours, Unjudged
from levelsmith.kit.world.world import Doorway, Plan
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Violation
from levelsmith.play.route import RouteQuery
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.workbook import Refusal, is_workbook, read_workbook
from levelsmith.text.characters import quote
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.painter import Painter
    from levelsmith.scene.scene import Scene


class WeaverDocument(HoldsLevels[WeaverLevel], HasOverview[WeaverLevel], Paints[WeaverLevel]):
    format = "weaver"
    checks = CHECKS
    metrics = METRICS

    def __init__(self, subject: WeaverSubject, selected: Tab | None = None) -> None:
        self.source = subject.source
        self._subject = subject
        self._world = world = subject.world
        self._own = own = world.by_id.get(self.source.id)
        self._shown = selected or (
            own if own and own.role is TabRole.LEVEL else next(iter(world.levels), None)
        )
        """The level to generate."""
        self._needed = list(dict.fromkeys(filter(None, (selected or own, self._shown))))
        """Only mistakes in these tabs keep the level from being generated."""

    @cached_property
    def sources(self) -> Mapping[str, Source]:
        return self._world.sources if self._own else {self.source.id: self.source, **self._world.sources}

    @property
    def level_names(self) -> Sequence[str]:
        return list(self._world.named)

    def select(self, level: str) -> "WeaverDocument":
        if not self._world.levels:
            return self  # Its findings say more than "no such level" would.
        if (tab := self._world.find_level(level)) is None:
            names = names_of(self._world.levels, most=20)
            raise UsageError(f"the world has no level {quote(level)}; it has {names}")
        is_elsewhere = isinstance(tab.sheet, TextSheet) and tab is not self._own
        tabs = [*self._subject.tabs, tab] if is_elsewhere else self._subject.tabs
        return WeaverDocument(replace(self._subject, tabs=tabs), tab)

    @property
    def parse_errors(self) -> Iterable[Violation]:
        if refusal := self._subject.refusal:
            yield Violation(refusal.rule, Finding(self.source.span(0, 0), refusal.message, help=refusal.help))

    def subject(self, context: Context) -> WeaverSubject | None:
        return None if self._subject.refusal else self._subject

    def unjudged(self) -> Iterator[Unjudged]:
        for tab in self._subject.tabs:
            lacks_an_exit = tab.role is TabRole.LEVEL and not tab.model.mentioned(CellType.EXIT)
            if lacks_an_exit and not WeaverDocument(self._subject, tab).blocked:
                yield Unjudged.NOTHING_TO_WIN

    def blockers(self) -> Iterator[Violation]:
        return Document.blockers(WeaverDocument(replace(self._subject, tabs=self._needed)))

    def generate(self, seed: int) -> WeaverLevel:
        if self._shown is None:
            raise UsageError(f"the world has no level; add {self._subject.home_for('lvl01')}")
        return WeaverLevel(self._world, self._shown, seed)

    def picture(self, level: WeaverLevel, query: RouteQuery) -> "Scene":
        from levelsmith.formats.weaver.picture import picture

        return picture(level, query, self.route(level, query))

    def overview(self) -> "Scene":
        from levelsmith.formats.weaver.picture import STYLE
        from levelsmith.kit.world.picture import overview

        tabs, refusal = self._world, self._subject.refusal
        if not tabs.levels:
            raise UsageError(
                f"there is no overview: {refusal.message if refusal else 'the world has no level'}"
            )
        unreached = [tab.sheet.id for tab in tabs.levels if not tabs.is_reached(tab)]
        return overview(replace(tabs.world, plan_of=self._plan_of), STYLE, unreached)

    def whole_world(self) -> Document[Any] | None:
        from levelsmith.formats.weaver.picture import STYLE
        from levelsmith.kit.world.linked import LinkedWorld

        world = replace(self._world.world, plan_of=self._plan_of)
        if self._shown is None or not world.leads[self._shown.sheet.id]:
            return None
        return LinkedWorld.entered_from(self, world, self._shown.sheet.id, STYLE)

    def _plan_of(self, key: str) -> Plan:
        from levelsmith.formats.weaver.picture import woven

        tab, numbered = self._world.by_id[key], self._world.numbered
        document, exits = WeaverDocument(self._subject, tab), defaultdict(list)
        for cell, word in tab.model.each(CellType.EXIT):
            if word.number in numbered:
                exits[numbered[word.number].sheet.id].append(cell)
        level, doorways = document.generate(0), [Doorway(cells, to) for to, cells in exits.items()]
        if document.blocked:
            return Plan(tab.name, level.size, None, doorways)
        return Plan(tab.name, level.size, partial(woven, level), doorways, tab.model.map)

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.formats.weaver.editor import WeaverEditor
        from levelsmith.kit.editor import Editor

        sheet = self.source
        if not isinstance(sheet, TextSheet) or sheet.table.overflows or self._own is None:
            return Editor()
        return WeaverEditor(self._world, self._own, sheet)

    def painter(self, level: WeaverLevel) -> "Painter":
        from levelsmith.formats.weaver.editor.painter import SheetPainter
        from levelsmith.kit.painter import Painter

        sheet = level.model.sheet
        if not isinstance(sheet, TextSheet):
            return Painter(f"Edit the tab {sheet.name} in your spreadsheet program, or in Google Sheets.")
        if sheet.id != self.source.id:
            return Painter(f"Open {sheet.id} to paint this level.")
        return SheetPainter(level, sheet, self._world)


def _load(source: Source, neighbours: Neighbours, options: None) -> WeaverDocument:
    if not is_workbook(source):
        sheet = TabFile.of(source)
        world = folder_world(sheet, neighbours)
        own = world.by_id.get(sheet.id)
        return WeaverDocument(
            WeaverSubject(own.sheet, world, [own]) if own else WeaverSubject(sheet, world, [])
        )
    sheets = read_workbook(source, holds_colors)
    if isinstance(sheets, Refusal):
        return WeaverDocument(WeaverSubject(source, TabSet([]), [], sheets))
    world = workbook_world(sheets)
    return WeaverDocument(WeaverSubject(source, world, world.tabs))


WEAVER = Format(_load, CHECKS)
