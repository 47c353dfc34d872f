"""Parses one file on its own into directives, sections and rooms. A broken line still says what it can."""

import re
from collections import Counter
from dataclasses import dataclass, field

from levelsmith.caching import weak_cache
from levelsmith.formats.spelunky2.syntax import errors
from levelsmith.formats.spelunky2.syntax.lines import DIRECTIVES, WITH_VALUES, LineKind, LvlLine, read_lines
from levelsmith.formats.spelunky2.syntax.rooms import Room, join_split
from levelsmith.formats.spelunky2.tiles import EMPTY, Code
from levelsmith.formats.spelunky2.vocabulary import Flag, Size
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.finding import Finding
from levelsmith.text.source import Source, Span
from levelsmith.text.statements import StatementParser


@dataclass(eq=False)
class Section:
    name: str
    header: LvlLine
    rooms: list[Room] = field(default_factory=list)
    dangling: list[LvlLine] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return self.header.span.to((self.rooms[-1] if self.rooms else self.header).span)

    @property
    def purges(self) -> bool:
        used = (line for room in self.rooms if Flag.IGNORE not in room.flags for line in room.flag_lines)
        return any(line.name == Flag.PURGE for line in (*self.dangling, *used))


class Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._parser = StatementParser()
        self.lines = list(read_lines(source, self._parser))
        self.errors: list[Finding] = []
        self.settings: list[LvlLine] = []
        self.declarations: list[tuple[Code, Span]] = []
        """Each tile code that the file declares, with the span of its character."""
        self.sections: list[Section] = []
        self._read_directives()
        self._read_rooms()
        self.rooms = [room for section in self.sections for room in section.rooms]

    @property
    def size(self) -> tuple[Size, Span] | None:
        """The last `size` setting that a level can have, and the span of its numbers."""
        for line in reversed(self.settings):
            if line.name == "size" and all(len(value.text) <= MAX_DIGITS for value in line.words):
                _, across, down = line.words
                if min(size := (int(across.text), int(down.text))) > 0:
                    return size, across.span.to(down.span)
        return None

    def _read_directives(self) -> None:
        in_section = False
        strays: list[list[LvlLine]] = [[]]
        for line in self.lines:
            if line.kind is LineKind.ROW and not in_section:
                if errors.meant_directive(line.text) or line.text.startswith("\\"):
                    strays.append([])
                    self._salvage(line)
                strays[-1].append(line)
            elif line.kind in DIRECTIVES:
                in_section |= line.kind is LineKind.SECTION
                if strays[-1] and line.kind is LineKind.FLAG and not in_section:
                    continue  # It belongs to rooms that lack their header, which is reported.
                strays.append([])
                self._read_directive(line, in_section)
        self.errors += (errors.stray(run) for run in strays if run)

    def _read_directive(self, line: LvlLine, in_section: bool) -> None:
        fault = None if line.words else errors.explain(line)
        if line.kind is LineKind.SETTING and not (fault := fault or errors.setting_fault(line)):
            self.settings.append(line)
        elif line.kind is LineKind.TILE_CODE and fault:
            self._salvage(line)
        elif line.kind is LineKind.TILE_CODE:
            name, *chance, character = (word.text for word in line.words)
            percent = int(chance[0]) if chance and chance[0] != "100" else None
            code = Code(character, name, percent, chance[1] if chance[1:] else EMPTY)
            self.declarations.append((code, line.words[-1].span))
        if fault or in_section == (line.kind in WITH_VALUES):
            self.errors.append(fault or errors.misplaced(line))

    def _salvage(self, line: LvlLine) -> None:
        """Takes the characters that a broken declaration may have meant, so that no use is blamed."""
        if not line.text.lstrip("/").startswith(("-", "+", "%", ".", "!")):
            short = re.finditer(r"(?<=\s)\S{1,3}(?!\S)", line.text[:200])
            places = [at for found in short for at in range(*found.span())] or [len(line.text) - 1]
            self.declarations += ((Code(line.text[at]), line.part(at, at + 1)) for at in places)

    def _read_rooms(self) -> None:
        section, room = None, None
        flags: list[LvlLine] = []
        # The last line is always a blank one, so every flag finds its place.
        for number, line in enumerate(self.lines):
            if section and line.kind is LineKind.ROW:
                if room is None:
                    room, flags = Room(self.source, section.name, flags, []), []
                    section.rooms.append(room)
                # A back row may start with two `/` tiles, which look like a comment.
                if line.comment and Flag.DUAL in room.flags and _is_back_row(line, line.comment):
                    whole = self.source.read(line.span.to(line.comment))
                    self.lines[number] = line._replace(text=whole, comment=None)
                room.rows.append(self.lines[number])
                continue
            room = room if line.kind in WITH_VALUES else None
            if section and line.kind is LineKind.FLAG:
                flags.append(line)
            elif section and line.kind in (LineKind.BLANK, LineKind.SECTION):
                section.dangling += flags
                flags = []
            if line.kind is LineKind.SECTION:
                section = Section("".join(line.text[2:].split()[:1]) or "unnamed", line)
                self.sections.append(section)
        numbers: Counter[str] = Counter()
        for section in self.sections:
            section.rooms = join_split(section.rooms)
            for room in section.rooms:
                numbers[section.name] += 1
                room.number = numbers[section.name]


def _is_back_row(front: LvlLine, comment: Span) -> bool:
    is_as_long = comment.end - comment.start == len(front.text)
    return is_as_long and comment.start == front.end + 1 and " " not in front.text


parse = weak_cache(Outline)
"""Cached because a parent is read again at each keystroke in its heir, and by every other heir."""
