"""wrong-row-length, wrong-room-size and too-large"""

from collections.abc import Iterator

from levelsmith.formats.grid.reading import Reading
from levelsmith.formats.grid.rules.examples import FILE_NAME, defined
from levelsmith.formats.grid.rules.review import Review
from levelsmith.formats.grid.rules.tiles import name_character
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import WRONG_ROOM_SIZE, WRONG_ROW_LENGTH
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count

_MOST_PADDING = 200


def too_large(reading: Reading) -> Finding:
    """No example of this would fit a page, so it is not a `Check`."""
    span, size = reading.source.span(0, 0), reading.options.size
    if size and size[0] * size[1] > MAX_CELLS:
        return Finding(
            span,
            f"a level of {size[0]:,}x{size[1]:,} cells is past the limit of {MAX_CELLS:,}",
            help=f"lower size under [{reading.key}] in levelsmith.toml",
        )
    return Finding(span, f"the level has more cells than the limit of {MAX_CELLS:,}")


@check(
    WRONG_ROW_LENGTH,
    wrong="#####\n#..#\n#####",
    right="#####\n#...#\n#####",
    beside=defined("#."),
    file_name=FILE_NAME,
)
def wrong_row_length(review: Review) -> Iterator[Finding]:
    """Every row is as long as the format's `size` says, or without one, as long as most rows are. Blank lines
    above and below the level do not count, nor do blanks at the end of a row, unless they are tiles.
    """
    reading = review.reading
    for gap in reading.gaps:
        yield Finding(
            gap.before,
            "a blank line splits the level",
            help="a file holds one level, with a row on each line",
            fix=Fix("Remove the blank line", (Edit(gap, ""),)),
        )
    if len(reading.lengths) == 1 and len(reading.rows) > 1 and reading.width not in reading.lengths:
        yield Finding(
            reading.row_span(0),
            f"every row has {count(len(reading.rows[0]), 'tile')}, "
            f"but the format's size says {reading.width:,}",
            help=_size_advice(reading),
        )
    elif reading.lengths.keys() != {reading.width}:
        yield from (_misfit(reading, y) for y, row in enumerate(reading.rows) if len(row) != reading.width)


def _misfit(reading: Reading, y: int) -> Finding:
    row, span, width = reading.rows[y], reading.row_span(y), reading.width
    if reading.unknown and len(row) > 1 and reading.is_prose(row):
        return Finding(span, "this line is not a row of tiles", help="a file holds its rows and nothing else")
    standard = "the format's size says" if reading.options.size else "most rows have"
    if not reading.options.size and reading.lengths[width] == reading.lengths[len(row)]:
        standard = "another has" if reading.lengths[width] == 1 else "others have"
    message = f"this row has {count(len(row), 'tile')}, but {standard} {width:,}"
    strangers = [x for x, each in enumerate(row) if each in reading.unknown] if reading.unknown else []
    note = f"it holds {name_character(row[strangers[0]])}, which is not in the legend" if strangers else None
    spare, empty = len(row) - width, reading.legend.empty
    fix = None
    if spare == len(strangers):
        fix = Fix("Remove what is no tile", tuple(Edit(reading.span_of((x, y)), "") for x in strangers))
    elif spare > 0:
        excess = reading.source.span(span.start + width, span.end)
        fix = Fix(f"Cut the row to {count(width, 'tile')}", (Edit(excess, ""),))
    elif -spare <= _MOST_PADDING and empty in reading.legend.meanings:
        fix = Fix(
            f"Fill the row with {reading.legend.meanings[empty].name}", (Edit(span.after, empty * -spare),)
        )
    if " " in reading.legend.meanings and not note and (spare < 0 or row.endswith(" ")):
        note = "a space is a tile, so spaces at the end of a row count; some editors trim them"
    advice = f"{'remove' if spare > 0 else 'add'} {count(abs(spare), 'tile')}"
    return Finding(span, message, note=note, help=advice, fix=fix)


@check(
    WRONG_ROOM_SIZE,
    wrong="#####\n#####",
    right="#####\n#...#\n#####",
    beside=defined("#.", "size = [5, 3]"),
    file_name=FILE_NAME,
)
def wrong_room_size(review: Review) -> Iterator[Finding]:
    """A level has as many rows as the format's `size` says. Without a `size`, it needs only one."""
    reading, size = review.reading, review.reading.options.size
    rows = len(reading.rows)
    if not rows:
        yield Finding(
            reading.source.span(0, 0), "the file is empty", help="write a row of tiles on each line"
        )
    elif size and rows != size[1]:
        # A title, or a row that was wiped, has its finding already.
        prose = sum(len(row) > 1 and reading.is_prose(row) for row in reading.rows) if reading.unknown else 0
        if size[1] not in (rows - prose, rows + len(reading.gaps)):
            yield Finding(
                reading.row_span(min(size[1], rows - 1)),
                f"the level has {count(rows, 'row')}, but the format's size says {size[1]:,}",
                help=_size_advice(reading),
            )


def _size_advice(reading: Reading) -> str:
    return f"if levels may differ in size, remove size from [{reading.key}] in levelsmith.toml"
