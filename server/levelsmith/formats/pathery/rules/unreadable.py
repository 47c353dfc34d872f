"""The rules for text that cannot be read. The readers in `syntax/` find most; here they are explained."""

from collections.abc import Iterator

from levelsmith.formats.pathery import catalogue, tiles
from levelsmith.formats.pathery.rules.review import Review
from levelsmith.formats.pathery.syntax.guessing import TILE_WORDS, blocks_within, guess
from levelsmith.lint import shared
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, replacement
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.text.suggestions import Speller, did_you_mean
from levelsmith.tilemap.grid import cells_of


@check(
    catalogue.MISSING_MAP,
    wrong="Fill 1 Rock EndOfLine",
    right="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    Fill 1 Rock EndOfLine
    """,
)
def missing_map(review: Review) -> Iterator[Finding]:
    """The file has commands but no map for them to work on. In words the map stands between `Map` and
    `EndOfMap`; in a map code it is the rows above the first command.

    The rules that need a map stay silent until there is one. The quick fix inserts a map with a start, a
    finish and enough of each FromBlock.
    """
    return review.reading.faults_of(catalogue.MISSING_MAP)


@check(
    shared.SYNTAX_ERROR,
    wrong="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 Rock Percent 50 Ice EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 Rock Ice Percent 50 EndOfLine
    """,
)
def syntax_error(review: Review) -> Iterator[Finding]:
    """Something stands where the notation does not allow it, or something that it needs is missing. The
    statement is skipped, and the rest of the file is still checked.

    Curly quotes and no-break spaces, which come with text pasted from a web page, are named as such.
    `--fix` turns such spaces into plain ones.
    """
    return review.reading.faults_of(shared.SYNTAX_ERROR)


@check(
    shared.UNKNOWN_TILE,
    wrong="""
    Map
      s1 .   f1
      .  Rok .
    EndOfMap
    """,
    right="""
    Map
      s1 .    f1
      .  Rock .
    EndOfMap
    """,
)
def unknown_tile(review: Review) -> Iterator[Finding]:
    """A cell of the map is no Pathery tile. In words a tile is its name or its code, in any letter case,
    with spaces between tiles; `.` is an open cell.
    """
    base, speller = review.program.base, Speller()
    for cell in cells_of(base.cells, tiles.UNREADABLE) if base else ():
        if base and (span := base.span(cell)):
            yield _unknown_tile(review, span, speller)


def _unknown_tile(review: Review, span: Span, speller: Speller) -> Finding:
    word = review.reading.source.read(span)
    message = f"no tile is named {quote(word)}"
    if strange := strange_character(word.replace("\r", "").replace("\n", "")):
        message += f", which holds {strange}"
    parts = [tiles.short(block) for block in blocks_within(word)]
    if len(parts) > 2 and "".join(parts) == word.lower().replace(",", "").replace(";", ""):
        fix = Fix("Put spaces between the tiles", (Edit(span, " ".join(parts)),))
        return Finding(span, message, help="tiles are parted by spaces", fix=fix)
    is_legacy_letter = review.reading.is_code and len(word) == 1
    suggestion = None if is_legacy_letter else guess(word, TILE_WORDS, speller)
    return Finding(span, message + did_you_mean(suggestion), fix=replacement(span, suggestion))


@check(
    catalogue.UNKNOWN_BLOCK,
    wrong="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePont 1 Rock EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 Rock EndOfLine
    """,
)
def unknown_block(review: Review) -> Iterator[Finding]:
    """A command word or a ToBlock is misspelt, or plain text stands outside a `//` comment. The nearest
    word is suggested.
    """
    return review.reading.faults_of(catalogue.UNKNOWN_BLOCK)


@check(
    shared.INVALID_VALUE,
    wrong="""
    Map
      s1 .  f1
    EndOfMap
    WallCount 12 To 8 EndOfLine
    """,
    right="""
    Map
      s1 .  f1
    EndOfMap
    WallCount 8 To 12 EndOfLine
    """,
)
def invalid_value(review: Review) -> Iterator[Finding]:
    """A percentage is over 100, a range runs backwards, a map is 0 wide or high, or a number is not a
    whole number of at most nine digits.
    """
    return review.reading.faults_of(shared.INVALID_VALUE)


@check(
    catalogue.MISSING_END_OF_LINE,
    wrong="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 Rock
    Fill 1 Ice EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 Rock EndOfLine
    Fill 1 Ice EndOfLine
    """,
)
def missing_end_of_line(review: Review) -> Iterator[Finding]:
    """A command may span lines, so only `EndOfLine` ends it. Here the next command, or the end of the
    file, comes first. `--fix` adds the word, or its tile in a map code.
    """
    return review.reading.faults_of(catalogue.MISSING_END_OF_LINE)


@check(
    catalogue.WRONG_ARGUMENTS,
    wrong="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    Fill 1 Rock Ice EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    Fill 1 Rock OR Fill 1 Ice EndOfLine
    """,
)
def wrong_arguments(review: Review) -> Iterator[Finding]:
    """`ReplacePoint` takes a FromBlock and one or more ToBlocks. `Fill`, `SurroundPoint` and
    `SurroundBlock` take a FromBlock and exactly one ToBlock.
    """
    return review.reading.faults_of(catalogue.WRONG_ARGUMENTS)


@check(
    shared.WRONG_ROW_LENGTH,
    wrong="""
    Map
      s1 .  f1
      .  .
    EndOfMap
    """,
    right="""
    Map
      s1 .  f1
      .  .  .
    EndOfMap
    """,
)
def wrong_row_length(review: Review) -> Iterator[Finding]:
    """Every row of the map must have as many tiles as the others. The commonest length is taken as the
    width. Padding or trimming a row changes the level, so `--fix` leaves it to a quick fix in the editor.
    """
    return review.reading.faults_of(shared.WRONG_ROW_LENGTH)


@check(shared.TOO_LARGE, wrong="2000.1000.0.Vast...:,s1.,f1.", right="20.10.0.Small...:,s1.,f1.")
def too_large(review: Review) -> Iterator[Finding]:
    """The file is over 16 MB, its map has over 1,000,000 cells, or its commands have over 1,000,000 words."""
    return review.reading.faults_of(shared.TOO_LARGE)


@check(catalogue.TILE_OUTSIDE_MAP, wrong="3.1.0.Short...:,s1.1,f1.,r1.", right="4.1.0.Short...:,s1.1,f1.,r1.")
def tile_outside_map(review: Review) -> Iterator[Finding]:
    """A map code lists tiles past its last cell. They are ignored, which often means that the width or the
    height in the header is wrong.
    """
    return review.reading.faults_of(catalogue.TILE_OUTSIDE_MAP)
