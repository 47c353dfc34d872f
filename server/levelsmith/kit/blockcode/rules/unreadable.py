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
        """The file or its map is too large, or its commands would take too long to make one level. The
        finding names the limit.""",
        wrong="Size 2000 By 1000 Of Empty\nReplacePoint Empty Start Finish EndOfLine",
        right="Size 20 By 10 Of Empty\nReplacePoint Empty Start Finish EndOfLine",
    ),
    parse_error(
        catalogue.MISSING_MAP,
        """The file has commands, but no map for them to work on. Write the map between `Map` and `EndOfMap`,
        or give its `Size`. In a map code, the map is the rows above the first command.

        The quick fix inserts a map with a start, a finish and enough cells for each command.""",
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
        """A number is too large, as in `Percent 150`, or is not a whole number. It is also reported for a
        range that runs backwards, a map that is 0 cells wide or high, and a `Format` that names no grid
        format of `levelsmith.toml`. The finding says what is allowed.""",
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
        """Every row of the map must have the same number of tiles. The length that most rows have is taken as
        the right one. The editor's quick fix pads or trims the row. `--fix` does not, because that changes
        the level.""",
        wrong=example("", "s1 .  f1/.  ."),
        right=example("", "s1 .  f1/.  .  ."),
    ),
)


@check(
    shared.UNKNOWN_TILE, wrong=example("", "s1 .   f1/.  Rok ."), right=example("", "s1 .    f1/.  Rock .")
)
def unknown_tile(subject: AnySubject) -> Iterator[Finding]:
    """A cell of the map is not a tile. For Pathery, write a tile's name or its code, in any letter case, with
    spaces between tiles. `.` is an open cell. With a `Format`, write tiles as that format's own files do.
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
