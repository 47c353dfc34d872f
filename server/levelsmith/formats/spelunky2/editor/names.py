"""Finds where a tile code is declared and used, across the files that share it, and renames it."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial

from levelsmith.errors import UsageError
from levelsmith.formats.spelunky2.detect import is_level_file
from levelsmith.formats.spelunky2.model import (
    GENERIC_CODES,
    Spelunky2File,
    game_folders,
    is_parent,
    parent_names,
)
from levelsmith.formats.spelunky2.syntax.lines import LineKind
from levelsmith.formats.spelunky2.syntax.parser import Outline, parse
from levelsmith.formats.spelunky2.vocabulary import CHUNKS, ENCODING, fits_encoding
from levelsmith.kit.editor import Name
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import BLANKS, Span

_remembered = lru_cache(maxsize=128)(parse)
"""An editor asks for highlights after each keystroke, and the game has some ninety heirs of generic.lvl."""


def code_at(file: Spelunky2File, offset: int) -> Span | None:
    """Returns the span of the tile code at an offset, in a room or in its declaration."""
    line = file.line_at(offset)
    in_row = line.kind is LineKind.ROW and line.span.holds(offset) and file.room_at(offset)
    in_declaration = line.kind is LineKind.TILE_CODE and line.words and line.words[-1].span.start == offset
    is_code = (in_row or in_declaration) and file.source.text[offset] not in BLANKS
    return file.source.span(offset, offset + 1) if is_code else None


class Names:
    def __init__(self, file: Spelunky2File) -> None:
        self._file = file
        self._family = cache(partial(_family, file))

    def at(self, offset: int) -> Name | None:
        file = self._file
        span = code_at(file, offset) or code_at(file, max(offset - 1, 0))
        if span is None:
            return _chunk_at(file, offset)
        character = file.source.read(span)
        if (home := file.home_of(character)) not in file.sources:
            return Name(span, [], _uses([file], character), partial(_refuse, file, character))
        sharers = [each for each in self._family(home) if each.home_of(character) == home]
        # The last one is in force.
        definitions = [at for _, at, _ in reversed(file.bindings[character]) if at and at.source == home]
        uses = _uses(sharers, character)
        return Name(span, definitions, uses, partial(_rename, sharers, character, [*definitions, *uses]))


def _family(own: Spelunky2File, home: str) -> list[Spelunky2File]:
    """Returns the file at the cursor, and the file `home` of its folder with all its heirs."""
    folder = own.neighbours
    others = (name for name in folder.list() if name != own.source.id)
    names = (name for name in others if name.lower().endswith((".lvl", ".lvl.txt")))
    sources = (folder.read(name) for name in names if name == home or home.lower() in parent_names(name))
    outlines = (_remembered(source) for source in sources if source and is_level_file(source))
    return [own, *(Spelunky2File(each.source, folder, own.options) for each in outlines)]


def _chunk_at(file: Spelunky2File, offset: int) -> Name | None:
    """The name of a chunk's tile leads to the sections that fill it."""
    for name, span in file.line_at(offset).words:
        if name in CHUNKS and span.touches(offset):
            lines = (line for each in file.outlines if each.source.id in file.sources for line in each.lines)
            mentions = [(line.kind, word.span) for line in lines for word in line.words if word.text == name]
            headers = [span for kind, span in mentions if kind is LineKind.SECTION]
            return Name(span, headers, [span for kind, span in mentions if kind is LineKind.TILE_CODE])
    return None


def _uses(files: Sequence[Spelunky2File], character: str) -> list[Span]:
    return [span for file in files for room in file.outline.rooms for span in room.text.spans_of(character)]


def _refuse(file: Spelunky2File, character: str, new: str) -> Sequence[Edit]:
    why = "is the game's own code" if character in file.codes else "is not declared"
    raise UsageError(f"{quote(character)} {why}, so it cannot be renamed; declare it in this file first")


def _refuse_if_used_elsewhere(sharers: Sequence[Spelunky2File], code: str) -> None:
    """A room that the rename does not reach would keep the old character, and so get another tile."""
    own, renamed = sharers[0], {file.source.id for file in sharers}
    home = (own.home_of(code) or "").lower().removesuffix(".txt")
    parents = (
        each
        for file in sharers
        for each in file.outlines
        if each.source.id not in renamed or each.source.id not in file.sources
    )
    for outline in (*parents, *_heirs_in_the_game(own, home, code)):
        if any(code in room.text.uses for room in outline.rooms):
            raise UsageError(
                f"the rooms of {outline.source.id} use {quote(code)} too, and would not be renamed"
            )
    if own.options.game_files:
        return
    is_generic = code in GENERIC_CODES and "generic.lvl" in (home, *own.missing)
    is_inherited = home != "generic.lvl" and is_parent(home)
    if is_generic or is_inherited:
        raise UsageError(
            f"the game's own rooms may use {quote(code)} too, and would not be renamed; "
            "set game-files under [spelunky2] in levelsmith.toml to find out"
        )


def _heirs_in_the_game(own: Spelunky2File, home: str, code: str) -> Iterator[Outline]:
    """Yields the game's files that take a code from `home`, unless the mod replaces them."""
    replaced = {name.lower() for name in own.neighbours.list()}
    for folder in game_folders(own.neighbours, own.options):
        for name in folder.list():
            is_heir = name.lower().endswith(".lvl") and home in parent_names(name)
            if is_heir and name.lower() not in replaced and (source := folder.read(name)):
                outline = _remembered(source)
                if all(each.character != code for each, _ in outline.declarations):
                    yield outline


def _rename(sharers: Sequence[Spelunky2File], old: str, spans: Sequence[Span], new: str) -> Sequence[Edit]:
    if len(new) != 1 or new.isspace() or not new.isprintable():
        raise UsageError("a tile code is one character that can be seen")
    if not fits_encoding(new):
        raise UsageError(f"the game reads Windows-1252, which has no {quote(new)}")
    edits = [Edit(span, new) for span in spans]
    if new == old:
        return edits
    _refuse_if_used_elsewhere(sharers, old)
    for file in sharers:
        name = file.source.id
        own = [edit for edit in edits if edit.span.source == name]
        if code := file.codes.get(new):
            raise UsageError(f"{quote(new)} already stands for {code.meaning} in {name}")
        if new in file.characters:
            raise UsageError(f"{quote(new)} is already used in {name}")
        if own and not new.isascii() and file.source.encoding.codec != ENCODING:
            raise UsageError(f"{name} would be saved as UTF-8, in which the game misreads {quote(new)}")
        if own and file.is_misread_after(own):
            raise UsageError(f"with {quote(new)} as a code, a row of {name} would read as something else")
    return edits
