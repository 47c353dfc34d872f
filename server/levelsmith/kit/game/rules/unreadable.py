"""The rules that keep a map from being read: unknown-tile, wrong-row-length and wrong-room-size."""

from collections.abc import Iterator

from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.rules.examples import FILE_NAME, defined
from levelsmith.kit.game.rules.subject import Subject
from levelsmith.kit.tile_findings import unknown_tiles, wrong_length
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import UNKNOWN_TILE, WRONG_ROOM_SIZE, WRONG_ROW_LENGTH
from levelsmith.text import toml
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count
from levelsmith.text.source import Span


@check(
    UNKNOWN_TILE,
    wrong="#####\n#.%.#\n#####",
    right="#####\n#...#\n#####",
    beside=defined("#."),
    file_name=FILE_NAME,
)
def unknown_tile(subject: Subject) -> Iterator[Finding]:
    """The level holds a tile that is not in the format's `tiles` table. Each unknown tile is reported once,
    with the other places where it stands. Add it to the table, or use `other-tiles` to give one kind to all
    that the table leaves out.
    """
    written = subject.map

    def advice(spelling: str) -> str:
        entry = f'{toml.string(spelling)} = {{ kind = "open" }}'
        return f"if it is a tile, add {entry} under [{written.definition.key}.tiles] in levelsmith.toml"

    return unknown_tiles([written.text], written.tiles, advice, written.is_row)


@check(
    WRONG_ROW_LENGTH,
    wrong="#####\n#..#\n#####",
    right="#####\n#...#\n#####",
    beside=defined("#."),
    file_name=FILE_NAME,
)
def wrong_row_length(subject: Subject) -> Iterator[Finding]:
    """Every row must be as long as the format's `size` says. Without a `size`, it must be as long as most of
    the other rows. With `pad`, it may be shorter. Spaces at the end of a row count only if a space is a tile.

    It is also reported for a blank line in the middle of a level, and for a line that looks like a row but
    that the format's settings leave out.
    """
    written, text = subject.map, subject.map.text
    for gap in written.gaps:
        yield Finding(
            gap.before,
            "a blank line splits the level",
            help=f"if the file holds several levels, set many = true under [{written.definition.key}]",
            fix=Fix("Remove the blank line", (Edit(gap, ""),)),
        )
    for line in written.unread:
        yield _unread(written, line)
    if len(text.lengths) == 1 and len(text.rows) > 1 and not written.fits(len(text.rows[0])):
        yield Finding(
            text.row_span(0),
            f"every row has {count(len(text.rows[0]), 'tile')}, but the format's size says {written.width:,}",
            help=_size_advice(written),
        )
    elif "" in written.unknown or not all(map(written.fits, text.lengths)):
        yield from (_misfit(written, y) for y, row in enumerate(text.rows) if not written.is_row(row))


def _unread(written: WrittenMap, line: Span) -> Finding:
    options, table = written.options, f"[{written.definition.key}]"
    if options.rows:
        remedy = f"give each row its own line, {options.rows.value} and in full"
        advice = f"{remedy}; if this is no row, add to skip under {table}"
        return Finding(line, "this line is part of a level, but cannot be read as one row", help=advice)
    if options.prefix:
        advice = f"if it is a row, start it with exactly {quote(options.prefix)}"
        return Finding(line, "this line is made of tiles, but lacks the prefix of a row", help=advice)
    advice = f"if it is a row, change skip under {table} to a mark that starts no row; else reword the line"
    return Finding(line, "this line is made of tiles, but skip leaves it out", help=advice)


def _misfit(written: WrittenMap, y: int) -> Finding:
    text, width = written.text, written.width
    if written.is_prose(text.rows[y]):
        advice = f"if it is a header or a comment, set after or skip under [{written.definition.key}]"
        return Finding(text.row_span(y), "this line is not a row of tiles", help=advice)
    standard = "the format's size says" if written.options.size else "most rows have"
    if not written.options.size and text.lengths[width] == text.lengths[len(text.rows[y])]:
        standard = "another has" if text.lengths[width] == 1 else "others have"
    return wrong_length(text, written.tiles, y, width, standard)


@check(
    WRONG_ROOM_SIZE,
    wrong="#####\n#####",
    right="#####\n#...#\n#####",
    beside=defined("#.", "size = [5, 3]"),
    file_name=FILE_NAME,
)
def wrong_room_size(subject: Subject) -> Iterator[Finding]:
    """A level must have as many rows as the format's `size` says. Without a `size`, it is reported only for a
    file with no rows at all.
    """
    written, text, size = subject.map, subject.map.text, subject.map.options.size
    rows = len(text.rows)
    if written.unread:
        return
    if not rows:
        message, advice = "the file is empty", "write a row of tiles on each line"
        if text.source.text.strip():
            message = "no line of the file is a row"
            advice = f"see that after, skip, prefix and rows under [{written.definition.key}] suit this file"
        yield Finding(text.source.span(0, 0), message, help=advice)
    elif size and rows != size[1]:
        # A title, or a row that was wiped, has its finding already.
        prose = sum(map(written.is_prose, text.rows))
        if size[1] not in (rows - prose, rows + len(written.gaps)):
            yield Finding(
                text.row_span(min(size[1], rows - 1)),
                f"the level has {count(rows, 'row')}, but the format's size says {size[1]:,}",
                help=_size_advice(written),
            )


def _size_advice(written: WrittenMap) -> str:
    return f"if levels may differ in size, remove size from [{written.definition.key}] in levelsmith.toml"
