"""The checks that the game will read the file as Levelsmith does."""

import re
from collections.abc import Iterator

from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.rules.examples import CHUNK, CODES, chunk_file
from levelsmith.formats.spelunky2.syntax.lines import LineKind
from levelsmith.formats.spelunky2.tiles import COMMON_NAMES
from levelsmith.formats.spelunky2.vocabulary import ENCODING, SIZES, fits_encoding
from levelsmith.lint import shared
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, replacement
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.characters import quote

WRONG_ENCODING = Rule(
    "wrong-encoding", "A tile code is not saved as the one byte that the game reads", Severity.ERROR
)
_SAVE = "save the file as Windows-1252, which Notepad calls ANSI"
_LONE_CR = re.compile(r"\r(?!\n)")


@check(
    WRONG_ENCODING,
    wrong=chunk_file("00000\n00€00\n11111", f"{CODES}\n\\?treasure €"),
    right=chunk_file("00000\n00$00\n11111", f"{CODES}\n\\?treasure $"),
)
def wrong_encoding(file: Spelunky2File) -> Iterator[Finding]:
    """The game reads Windows-1252, one byte to a tile. In a file saved as UTF-8, a code beyond ASCII takes
    two bytes or more, and the game sees as many tiles. Save the file as Windows-1252, or rename the code to
    an ASCII character. Comments may hold anything."""
    source = file.source
    declarations = file.outline.declarations
    places = {code.character: span for code, span in declarations if code.name and code.character > "\x7f"}
    inherited = {each for each in file.characters & file.codes.keys() if each > "\x7f"}
    for span in file.runs_of(inherited - {code.character for code, _ in declarations}):
        places.setdefault(source.text[span.start], source.span(span.start, span.start + 1))
    is_told = source.encoding.codec == ENCODING
    for character, span in places.items():
        if character == "\ufffd":
            message = "this code was lost when the file was opened as UTF-8"
            yield Finding(span, message, help="do not save; reopen the file as Windows-1252")
        elif not fits_encoding(character):
            message = f"the game reads Windows-1252, which has no {quote(character)}"
            yield Finding(span, message, help="rename the code to another character")
        elif not is_told:
            is_told, saved = True, "UTF-16" if source.encoding.is_utf_16 else "UTF-8"
            seen = character.encode().decode(ENCODING, errors="replace")
            yield Finding(
                span,
                f"the code {quote(character)} is saved as {saved}, but the game reads Windows-1252",
                note=f"the game sees {quote(seen)} in its place" if saved == "UTF-8" else None,
                help=f"{_SAVE}, or rename the code to an ASCII character",
            )


@check(
    shared.NOT_PORTABLE, wrong=chunk_file(f"{CHUNK} // the ground"), right=chunk_file(f"// A mound\n{CHUNK}")
)
def not_portable(file: Spelunky2File) -> Iterator[Finding]:
    """The game's own files have no byte order mark, no lines that end in a lone CR, no comments after a
    row, and no capitals in a name. A file saved as UTF-16 is a warning, because the game reads one byte to a
    tile."""
    source = file.source
    start = source.span(0, 0)
    if source.encoding.is_utf_16:
        message = "the file is saved as UTF-16, but the game reads Windows-1252"
        yield Finding(start, message, help=_SAVE, severity=Severity.WARNING)
    elif source.encoding.bom or source.start:
        message = "the file starts with a UTF-8 byte order mark, which the game may misread"
        yield Finding(start, message, help=_SAVE)
    if found := _LONE_CR.search(source.text):
        span = source.span(found.start(), found.start())
        yield Finding(span, "this line ends in a lone CR", help="save the file with CRLF or LF line ends")
    for span in (row.comment for room in file.rooms for row in room.rows if row.comment):
        yield Finding(span, "the game may read a comment after a row as tiles", help="move it above the room")
    names = {LineKind.SECTION: SIZES, LineKind.TILE_CODE: COMMON_NAMES}
    for line in file.outline.lines:
        if line.words and line.name != (meant := line.name.lower()) and meant in names.get(line.kind, ()):
            message = f"the game's own name is {quote(meant)}, so {quote(line.name)} counts as a mod's"
            yield Finding(line.words[0].span, message, fix=replacement(line.words[0].span, meant))
