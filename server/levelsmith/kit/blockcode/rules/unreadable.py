"""Explains why a program cannot be read. The parser finds most of the causes."""

from collections.abc import Iterator

from levelsmith.generators.blockcode import catalogue
from levelsmith.kit.blockcode.rules.examples import example
from levelsmith.kit.blockcode.rules.subject import AnySubject
from levelsmith.lint import shared
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.finding import Finding, Fix, misspelt
from levelsmith.text.characters import holding, quote
from levelsmith.text.source import LINE_BREAK, Span
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.grid import cells_of

PARSE_ERRORS = (
    parse_error(
        shared.TOO_LARGE,
        """The file is over 16 MB, its map has over 1,000,000 cells, or its commands have over 1,000,000 words
        or take over 20,000,000 cell visits for one level.
        """,
        wrong="Size 2000 By 1000 Of Empty\nReplacePoint Empty Start Finish EndOfLine",
        right="Size 20 By 10 Of Empty\nReplacePoint Empty Start Finish EndOfLine",
    ),
    parse_error(
        catalogue.MISSING_MAP,
        """The file has commands but no map for them to work on. In words the map stands between `Map` and
        `EndOfMap`, or is given by `Size`; in a map code it is the rows above the first command.

        The rules that need a map stay silent until there is one. The quick fix inserts a map with a start, a
        finish and enough of each FromBlock.
        """,
        wrong="Fill 1 Rock EndOfLine",
        right=example("Fill 1 Rock EndOfLine"),
    ),
    parse_error(
        shared.SYNTAX_ERROR,
        """Something stands where the notation does not allow it, or something that it needs is missing. The
        statement is skipped, and the rest of the file is still checked.

        Curly quotes and no-break spaces, which come with text pasted from a web page, are named as such.
        `--fix` turns such spaces into plain ones.
        """,
        wrong=example("ReplacePoint 1 Rock Percent 50 Ice EndOfLine"),
        right=example("ReplacePoint 1 Rock Ice Percent 50 EndOfLine"),
    ),
    parse_error(
        catalogue.UNKNOWN_BLOCK,
        """A command word or a ToBlock is misspelt, or plain text stands outside a `//` comment. The nearest
        word is suggested. In a program with a `Format`, Pathery's own words are unknown too.
        """,
        wrong=example("ReplacePont 1 Rock EndOfLine"),
        right=example("ReplacePoint 1 Rock EndOfLine"),
    ),
    parse_error(
        shared.INVALID_VALUE,
        """A percentage is over 100, `Times` is over 1,000, `Smooth` has over 100 rounds, a range runs
        backwards, a map is 0 wide or high, a number is not a whole number of at most nine digits, or `Format`
        names no grid format of `levelsmith.toml`.
        """,
        wrong=example("WallCount 12 To 8 EndOfLine", "s1 .  f1"),
        right=example("WallCount 8 To 12 EndOfLine", "s1 .  f1"),
    ),
    parse_error(
        catalogue.MISSING_END_OF_LINE,
        """A command may span lines, so only `EndOfLine` ends it. Here the next command, or the end of the
        file, comes first. `--fix` adds the word, or its tile in a map code.
        """,
        wrong=example("ReplacePoint 1 Rock\nFill 1 Ice EndOfLine"),
        right=example("ReplacePoint 1 Rock EndOfLine\nFill 1 Ice EndOfLine"),
    ),
    parse_error(
        catalogue.WRONG_ARGUMENTS,
        """`ReplacePoint` takes a FromBlock and one or more ToBlocks. `Border` takes one ToBlock. `Scatter`
        and `Smooth` take two blocks and a number. The other commands take a FromBlock and one ToBlock.
        """,
        wrong=example("Fill 1 Rock Ice EndOfLine"),
        right=example("Fill 1 Rock OR Fill 1 Ice EndOfLine"),
    ),
    parse_error(
        shared.WRONG_ROW_LENGTH,
        """Every row of the map must have as many tiles as the others. The commonest length is taken as the
        width. Padding or trimming a row changes the level, so `--fix` leaves it to a quick fix in the editor.
        """,
        wrong=example("", "s1 .  f1/.  ."),
        right=example("", "s1 .  f1/.  .  ."),
    ),
)


@check(
    shared.UNKNOWN_TILE, wrong=example("", "s1 .   f1/.  Rok ."), right=example("", "s1 .    f1/.  Rock .")
)
def unknown_tile(subject: AnySubject) -> Iterator[Finding]:
    """A cell of the map is no tile. For Pathery a tile is its name or its code, in any letter case, with
    spaces between tiles; `.` is an open cell. With a `Format`, it is spelt as in that format's files.
    """
    base, speller = subject.program.base, Speller()
    if base is None:
        return
    for cell in cells_of(base.cells, subject.dialect.unreadable):
        if span := base.span(cell):
            yield _unknown_tile(subject, span, speller)


def _unknown_tile(subject: AnySubject, span: Span, speller: Speller) -> Finding:
    dialect, word = subject.dialect, subject.script.source.read(span)
    message = f"no tile is named {quote(word)}{holding(LINE_BREAK.sub('', word))}"
    parts = [dialect.spelling(block) for block in dialect.blocks_within(word)]
    if len(parts) > 2 and "".join(parts) == word.lower().replace(",", "").replace(";", ""):
        fix = Fix.of("Put spaces between the tiles", span, " ".join(parts))
        return Finding(span, message, help="tiles are parted by spaces", fix=fix)
    is_legacy_letter = subject.script.is_code and len(word) == 1
    meant = None if is_legacy_letter else dialect.guess_cell(word, speller)
    if meant and subject.script.is_code and (block := dialect.cell(meant)) is not None:
        meant = dialect.tiles[block].spelling
    return misspelt(span, message, meant)
