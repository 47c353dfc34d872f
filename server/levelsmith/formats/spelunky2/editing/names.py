"""Where a tile code is declared and used, across the files that share it, and its renaming."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from levelsmith.errors import UsageError
from levelsmith.formats.editor import Name
from levelsmith.formats.spelunky2.codes import Code, Origin
from levelsmith.formats.spelunky2.detect import is_level_file
from levelsmith.formats.spelunky2.parents import parent_names
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.sections import CHUNKS
from levelsmith.formats.spelunky2.syntax.lines import BLANKS, LineKind
from levelsmith.formats.spelunky2.syntax.outline import Outline, outline_of
from levelsmith.formats.spelunky2.vocabulary import ENCODING, fits_encoding
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Source, Span

_remembered = lru_cache(maxsize=128)(outline_of)
"""An editor asks for highlights after each keystroke, and the game has some ninety heirs of generic.lvl."""


def code_at(reading: Reading, offset: int) -> Span | None:
    """In a room, or in its declaration."""
    line = reading.line_at(offset)
    in_row = line.kind is LineKind.ROW and line.start <= offset < line.end and reading.room_at(offset)
    in_declaration = line.kind is LineKind.TILE_CODE and line.words and line.words[-1].start == offset
    if (in_row or in_declaration) and reading.source.text[offset] not in BLANKS:
        return reading.source.span(offset, offset + 1)
    return None


class Names:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._families: dict[str, list[Reading]] = {}

    def at(self, offset: int) -> Name | None:
        reading = self._reading
        span = code_at(reading, offset) or code_at(reading, max(offset - 1, 0))
        if span is None:
            return self._chunk_at(offset)
        character = reading.source.read(span)
        code = reading.codes.get(character)
        if code is None or code.outline is None or code.origin is Origin.GAME:
            return Name(span, [], list(_uses(reading.outline, character)), partial(_refuse, character, code))
        home = code.outline.source.id
        sharers = [each for each in self._family(home) if _home(each.codes.get(character)) == home]
        # The last one is in force.
        definitions = [each.span for each in reversed(code.outline.declarations) if each.code == character]
        uses = [use for each in sharers for use in _uses(each.outline, character)]
        return Name(span, definitions, uses, partial(_rename, sharers, character, [*definitions, *uses]))

    def _family(self, file: str) -> list[Reading]:
        """A file of this folder, and its heirs."""
        if file not in self._families:
            own, folder = self._reading, self._reading.neighbours
            names = [
                name
                for name in folder.list()
                if name.lower().endswith((".lvl", ".lvl.txt")) and name != own.source.id
                if name == file or file.lower() in parent_names(name)
            ]
            sources = (source for source in map(folder.read, names) if source and is_level_file(source))
            outlines = map(_remembered, sources)
            self._families[file] = [own, *(Reading(each.source, folder, own.options) for each in outlines)]
        return self._families[file]

    def _chunk_at(self, offset: int) -> Name | None:
        """The name of a chunk's tile leads to the sections that fill it."""
        reading = self._reading
        words = reading.line_at(offset).words
        word = next(
            (each for each in words if each.start <= offset <= each.end and each.text in CHUNKS), None
        )
        if word is None:
            return None
        mentions = [
            (line.kind, outline.source.span(each.start, each.end))
            for outline in reading.outlines
            if outline.source.id in reading.sources
            for line in outline.lines
            for each in line.words
            if each.text == word.text
        ]
        headers = [span for kind, span in mentions if kind is LineKind.SECTION]
        uses = [span for kind, span in mentions if kind is LineKind.TILE_CODE]
        return Name(reading.source.span(word.start, word.end), headers, uses)


def _home(code: Code | None) -> str | None:
    return code.outline.source.id if code and code.outline else None


def _uses(outline: Outline, character: str) -> Iterator[Span]:
    pattern = re.compile(re.escape(character))
    for row in (row for room in outline.rooms for row in room.rows):
        for found in pattern.finditer(row.text):
            yield outline.source.span(row.start + found.start(), row.start + found.end())


def _refuse(character: str, code: Code | None, new: str) -> Sequence[Edit]:
    why = "is the game's own code" if code else "is not declared"
    raise UsageError(f"{quote(character)} {why}, so it cannot be renamed; declare it in this file first")


def _rename(sharers: Sequence[Reading], old: str, spans: Sequence[Span], new: str) -> Sequence[Edit]:
    if len(new) != 1 or new.isspace() or not new.isprintable():
        raise UsageError("a tile code is one character that can be seen")
    if not fits_encoding(new):
        raise UsageError(f"the game reads Windows-1252, which has no {quote(new)}")
    edits = [Edit(span, new) for span in spans]
    for reading in sharers if new != old else ():
        source = reading.source
        own = [edit for edit in edits if edit.span.source == source.id]
        if code := reading.codes.get(new):
            raise UsageError(f"{quote(new)} already stands for {code.meaning} in {source.id}")
        if new in reading.characters:
            raise UsageError(f"{quote(new)} is already used in {source.id}")
        if own and not new.isascii() and source.encoding.codec != ENCODING:
            raise UsageError(f"{source.id} would be saved as UTF-8, in which the game misreads {quote(new)}")
        if own and _shape(Outline(Source(source.id, apply_edits(source.text, own)))) != _shape(
            reading.outline
        ):
            raise UsageError(
                f"with {quote(new)} as a code, a row of {source.id} would read as something else"
            )
    return edits


def _shape(outline: Outline) -> list[tuple[LineKind, int, int]]:
    return [(line.kind, line.end, len(line.words)) for line in outline.lines]
