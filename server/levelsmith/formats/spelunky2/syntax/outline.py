"""One file on its own: its directives, sections and rooms. A broken line still says what it can."""

import re
from collections import Counter
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from levelsmith.formats.spelunky2.syntax import mistakes
from levelsmith.formats.spelunky2.syntax.lines import Line, LineKind, read_lines
from levelsmith.formats.spelunky2.syntax.rooms import Room, flag_name, join_split
from levelsmith.formats.spelunky2.tiles import EMPTY
from levelsmith.formats.spelunky2.vocabulary import Flag
from levelsmith.lint.finding import Finding
from levelsmith.text.source import Source, Span
from levelsmith.text.statements import StatementParser


@dataclass(frozen=True)
class Declaration:
    code: str
    span: Span
    """Of the character."""
    line: Span
    name: str | None = None
    """None if the line is broken."""
    percent: int | None = None
    otherwise: str = EMPTY


@dataclass(eq=False)
class Section:
    name: str
    header: Line
    span: Span
    """Of its header."""
    rooms: list[Room] = field(default_factory=list)
    dangling: list[Line] = field(default_factory=list)
    """The flags that have no rows below them."""

    @property
    def extent(self) -> Span:
        return self.span.to(self.rooms[-1].span) if self.rooms else self.span

    @property
    def purges(self) -> bool:
        used = (room.flags for room in self.rooms if Flag.IGNORE not in room.flags)
        return Flag.PURGE in map(flag_name, self.dangling) or any(Flag.PURGE in flags for flags in used)


class Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._parser = StatementParser()
        self.lines = list(read_lines(source, self._parser))
        self.mistakes: list[Finding] = []
        self.settings: list[Line] = []
        self.declarations: list[Declaration] = []
        self.sections: list[Section] = []
        self._read_directives()
        self._read_rooms()
        self.rooms = [room for section in self.sections for room in section.rooms]

    def _read_directives(self) -> None:
        in_section = False
        strays: list[list[Line]] = [[]]
        for line in self.lines:
            if line.kind is LineKind.ROW and not in_section:
                if mistakes.meant_directive(line.text) or line.text.startswith("\\"):
                    strays.append([])
                    self._salvage(line)
                strays[-1].append(line)
            elif line.kind not in (LineKind.ROW, LineKind.BLANK, LineKind.COMMENT):
                in_section |= line.kind is LineKind.SECTION
                if strays[-1] and line.kind is LineKind.FLAG and not in_section:
                    continue  # It belongs to rooms that lack their header, which is reported.
                strays += [[]] * bool(strays[-1])
                self._read_directive(line, in_section)
        self.mistakes += (mistakes.stray(self.source, run) for run in strays if run)

    def _read_directive(self, line: Line, in_section: bool) -> None:
        fault = None
        if not line.words:
            fault = mistakes.explain(self.source, line)
        elif line.kind is LineKind.SETTING and not (fault := mistakes.setting_fault(self.source, line)):
            self.settings.append(line)
        if line.kind is LineKind.TILE_CODE:
            self._declare(line)
        if not fault and in_section != (line.kind in (LineKind.SECTION, LineKind.FLAG)):
            fault = mistakes.misplaced(self.source, line)
        self.mistakes += [fault] if fault else []

    def _declare(self, line: Line) -> None:
        if not line.words:
            self._salvage(line)
            return
        name, *chance, code = line.words
        spans = self.source.span(code.start, code.end), mistakes.line_span(self.source, line)
        percent = int(chance[0].text) if chance else None
        otherwise = chance[1].text if chance[1:] else EMPTY
        self.declarations.append(Declaration(code.text, *spans, name.text, percent, otherwise))

    def _salvage(self, line: Line) -> None:
        """Takes the characters that a broken declaration may have meant, so that no use is blamed."""
        if line.text.lstrip("/").startswith(("-", "+", "%", ".", "!")):
            return
        short = [found.span() for found in re.finditer(r"(?<=\s)\S{1,3}(?!\S)", line.text[:200])]
        for start, end in short or [(len(line.text) - 1, len(line.text))]:
            for at in range(start, end):
                span = self.source.span(line.start + at, line.start + at + 1)
                self.declarations.append(
                    Declaration(line.text[at], span, mistakes.line_span(self.source, line))
                )

    def _read_rooms(self) -> None:
        section, room = None, None
        flags: list[Line] = []
        # The last line is always a blank one, so every flag finds its place.
        for line in self.lines:
            if section and line.kind is LineKind.ROW:
                if room is None:
                    room, flags = Room(self.source.id, section.name, flags, []), []
                    section.rooms.append(room)
                room.rows.append(line)
                continue
            if line.kind in (LineKind.BLANK, LineKind.COMMENT, LineKind.FLAG, LineKind.SECTION):
                room = None
            if section and line.kind is LineKind.FLAG:
                flags.append(line)
            elif section and line.kind in (LineKind.BLANK, LineKind.SECTION):
                section.dangling += flags
                flags = []
            if line.kind is LineKind.SECTION:
                name = "".join(line.text[2:].lower().split(maxsplit=1)[:1]) or "unnamed"
                section = Section(name, line, mistakes.line_span(self.source, line))
                self.sections.append(section)
        numbers: Counter[str] = Counter()
        for section in self.sections:
            section.rooms = join_split(section.rooms)
            for room in section.rooms:
                numbers[section.name] += 1
                room.number = numbers[section.name]


_IN_USE: WeakValueDictionary[Source, Outline] = WeakValueDictionary()
"""A parent is read again at each keystroke in its heir, and by every other heir."""


def outline_of(source: Source) -> Outline:
    return _IN_USE.get(source) or _IN_USE.setdefault(source, Outline(source))
