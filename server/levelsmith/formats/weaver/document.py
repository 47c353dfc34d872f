"""Presents a WeaverMap world to the rest of Levelsmith."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from levelsmith.errors import FileError, UsageError
from levelsmith.formats.editor import Editor
from levelsmith.formats.interface import Document, Format, Neighbours
from levelsmith.formats.weaver.level import WeaverLevel
from levelsmith.formats.weaver.names import Role, level_number
from levelsmith.formats.weaver.rules import BLOCKING_CHECKS, CHECKS
from levelsmith.formats.weaver.rules.subject import Subject
from levelsmith.formats.weaver.sheets.delimited import TextSheet
from levelsmith.formats.weaver.sheets.workbook import Refusal, is_workbook, read_workbook
from levelsmith.formats.weaver.world import Tab, World, folder_world, workbook_world
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import Source

_MOST_LISTED = 20


class WeaverDocument(Document[WeaverLevel]):
    format = "weaver"

    def __init__(self, subject: Subject, selected: Tab | None = None) -> None:
        self.source = subject.source
        self._subject = subject
        self._world = subject.world
        self._own = own = subject.world.by_id.get(self.source.id)
        own = own if own and own.role is Role.LEVEL else None
        self._shown = selected or own or next(iter(subject.world.levels), None)
        """This is the level to generate."""
        self._needed = {(selected.sheet if selected else self.source).id}
        """Only mistakes in these sources keep the level from being generated."""
        if self._shown:
            self._needed.add(self._shown.sheet.id)

    @cached_property
    def sources(self) -> Mapping[str, Source]:
        return self._world.sources if self._own else {self.source.id: self.source, **self._world.sources}

    @property
    def level_names(self) -> Sequence[str]:
        return [tab.name for tab in self._world.levels]

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.weaver.editor import WeaverEditor

        sheet = self.source
        if not isinstance(sheet, TextSheet) or sheet.table.overflows or self._own is None:
            return Editor()
        return WeaverEditor(self._world, self._own, sheet)

    def check(self, context: Context) -> Iterator[Violation]:
        for each in run_checks(CHECKS, self._subject, context):
            if each.blocks and each.finding.span.source not in self._needed:
                each = Violation(each.rule, replace(each.finding, blocks=False))
            yield each

    def select(self, level: str) -> "WeaverDocument":
        if self._subject.refusal or not self._world.levels:
            return self  # Its findings say more than "no such level" would.
        levels, number = self._world.levels, level_number(level)
        named = (
            tab
            for tab in levels
            if level.strip().casefold() in (tab.name.casefold(), tab.sheet.id.casefold())
        )
        tab = next(named, None) or (None if number is None else self._world.numbered.get(number))
        if tab is None:
            names = [tab.name for tab in levels[:_MOST_LISTED]]
            names += ["more"] if len(levels) > _MOST_LISTED else []
            raise UsageError(f"the world has no level {quote(level)}; it has {listing(names)}")
        tabs = self._subject.tabs
        return WeaverDocument(replace(self._subject, tabs=tabs if tab in tabs else [*tabs, tab]), tab)

    def generate(self, seed: int) -> WeaverLevel:
        tab = self._shown
        if tab is None:
            raise UsageError(f"the world has no level; add {self._subject.home_for('lvl01')}")
        if tab not in self._subject.tabs:
            # The first level, shown for a table. What is wrong with it is not among this file's findings.
            found = run_checks(BLOCKING_CHECKS, Subject(tab.sheet, self._world, [tab]), Context())
            if first := next((each.finding for each in found if each.blocks), None):
                raise FileError(f"cannot read the first level, {tab.sheet.id}: {first.message}")
        return WeaverLevel(self._world, tab, seed)

    def picture(self, level: WeaverLevel, query: RouteQuery) -> Scene:
        from levelsmith.formats.weaver.picture import picture

        return picture(level, self.route(level, query))

    def route(self, level: WeaverLevel, query: RouteQuery) -> Route:
        if query.walls is not None:
            raise self.unsupported("--walls")
        return level.route(query.ends)


def _load(source: Source, neighbours: Neighbours, options: None) -> WeaverDocument:
    if not is_workbook(source):
        sheet = TextSheet.of(source)
        world = folder_world(sheet, neighbours)
        own = world.by_id.get(sheet.id)
        return WeaverDocument(Subject(own.sheet, world, [own]) if own else Subject(sheet, world, []))
    sheets = read_workbook(source)
    if isinstance(sheets, Refusal):
        return WeaverDocument(Subject(source, World([]), [], sheets))
    world = workbook_world(sheets)
    return WeaverDocument(Subject(source, world, world.tabs))


WEAVER = Format(_load, CHECKS)
