"""Checks of a room's rows and layers."""

from collections.abc import Iterator

from levelsmith.formats.spelunky2 import catalogue
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.rules.examples import CHUNK, chunk_file
from levelsmith.formats.spelunky2.sections import size_of
from levelsmith.formats.spelunky2.syntax.lines import Line
from levelsmith.formats.spelunky2.syntax.mistakes import meant_directive
from levelsmith.formats.spelunky2.syntax.rooms import Room, flag_name, layers_of
from levelsmith.formats.spelunky2.vocabulary import FLAGS, Flag
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related, replacement
from levelsmith.lint.shared import WRONG_ROOM_SIZE
from levelsmith.text.characters import describe, quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count, listing

_DUAL = "00000 11111\n01110 10001\n11111 11111"


@check(WRONG_ROOM_SIZE, wrong=chunk_file("00000\n011100\n11111"), right=chunk_file())
def wrong_room_size(reading: Reading) -> Iterator[Finding]:
    """Most rooms are 10 tiles wide and 8 rows high; chunks, machine rooms and a few others have sizes of
    their own. A back layer has the size of the front one. In a section with a mod's own name, a room need
    only be rectangular."""
    for room in reading.rooms:
        if room.fits:
            continue
        wanted, height = size_of(room.section), len(room.rows)
        if wanted and height == 1:
            yield _unmarked_directive(room, room.rows[0]) or _lone_line(room, wanted)
            continue
        yield from (_odd_row(reading, room, row) for row in room.odd_rows)
        # A line that is no row at all is reported above, and does not make the room too high as well.
        if wanted and not (room.width == wanted[0] and height - len(room.odd_rows) <= wanted[1] <= height):
            yield _odd_room(room, wanted)


def _lone_line(room: Room, wanted: tuple[int, int]) -> Finding:
    message = (
        f"this line is read as a room of one row, but a room of {room.section} is {wanted[0]}x{wanted[1]}"
    )
    return Finding(
        room.row_span(room.rows[0]), message, help="join it to its room, or put // before a comment"
    )


def _odd_room(room: Room, wanted: tuple[int, int]) -> Finding:
    first, (width, height) = room.rows[0], room.size
    message = f"this room is {width:,}x{height:,}, but a room of {room.section} is {wanted[0]}x{wanted[1]}"
    if width != wanted[0]:
        advice = f"give each row {count(wanted[0], 'tile')}"
    elif height % wanted[1] == 0:
        advice = f"put a blank line after every {count(wanted[1], 'row')}"
    else:
        advice = f"{'add' if height < wanted[1] else 'remove'} {count(abs(height - wanted[1]), 'row')}"
    return Finding(room.row_span(first).to(room.span), message, help=advice)


def _unmarked_directive(room: Room, row: Line) -> Finding | None:
    span, meant = room.row_span(row), meant_directive(row.text)
    message = f"{quote(row.text)} is read as a row: a directive starts with a backslash"
    return Finding(span, message, fix=replacement(span, meant)) if meant else None


def _odd_row(reading: Reading, room: Room, row: Line) -> Finding:
    span, layers = room.row_span(row), layers_of(row)
    if finding := _unmarked_directive(room, row):
        return finding
    strange = next((each for each in row.text if each not in reading.codes and not " " <= each <= "~"), "\t")
    note = None if strange == "\t" else f"it holds {describe(strange)}"
    widths = list(map(len, layers))
    if not room.has_back and len(layers) > 1:
        message = "this row has a blank in it, but the room has no back layer"
    elif room.has_back and len(layers) == 1:
        message = f"this line has {count(widths[0], 'tile')} and no back row, but the room has two layers"
        return Finding(span, message, note, f"write {count(room.width, 'tile')}, a space, and as many again")
    elif len(layers) > 2:
        message = f"this line has {len(layers):,} parts, but a room has only a front and a back layer"
    elif widths == [room.width] * 2:
        gap = reading.source.span(row.start + room.width, row.end - room.width)
        fix = Fix("Part the layers with one space", (Edit(gap, " "),), safe=True)
        return Finding(gap, "one space must part the front row from the back row", fix=fix)
    else:
        is_front = widths[0] != room.width
        width = widths[0 if is_front else 1]
        which = "row" if len(layers) == 1 else "front row" if is_front else "back row"
        start = row.start if is_front else row.end - width
        message = f"this {which} has {count(width, 'tile')}, but the room is {room.width:,} wide"
        advice = f"{'add' if width < room.width else 'remove'} {count(abs(width - room.width), 'tile')}"
        return Finding(reading.source.span(start, start + width), message, note, advice)
    return Finding(span, message, note)


@check(catalogue.DUAL_MISMATCH, wrong=chunk_file(_DUAL), right=chunk_file(f"\\!dual\n{_DUAL}"))
def dual_mismatch(reading: Reading) -> Iterator[Finding]:
    """A room with a back layer needs the `dual` flag, and the flag needs a back layer: on each line the front
    row, one space, and the back row."""
    source = reading.source
    for room in reading.rooms:
        first = room.rows[0]
        if Flag.DUAL in room.flags and not room.has_back:
            flag = next(line for line in room.flag_lines if flag_name(line) == Flag.DUAL)
            line = source.position(flag.start).line
            whole = source.span(source.line_start(line), source.line_start(line + 1))
            yield Finding(
                room.row_span(flag),
                "the room is flagged dual, but has no back layer",
                help="write a space and a back row after each row, or remove the flag",
                fix=Fix("Remove the flag", (Edit(whole, ""),)),
            )
        # A misspelt flag may be this one, and prose has blanks too. Both are reported already.
        elif (
            room.has_back and room.flags <= FLAGS.keys() - {Flag.DUAL} and len(room.odd_rows) < len(room.rows)
        ):
            yield Finding(
                source.span(first.end - len(room.back[0]), first.end),
                "the room has a back layer, but no dual flag",
                help="put \\!dual on the line above its first row",
                fix=Fix("Add \\!dual", (Edit(room.row_span(first).before, f"\\!dual{source.newline}"),)),
            )


@check(catalogue.SPLIT_ROOM, wrong=chunk_file("00000\n\n01110\n11111"), right=chunk_file(CHUNK))
def split_room(reading: Reading) -> Iterator[Finding]:
    """A blank line or a comment ends a room. Blocks of the right width that add up to the right height are
    most likely one room with a stray line in it, and the preview joins them."""
    source = reading.source
    for room in (room for room in reading.rooms if room.cuts):
        starts = {cut.end for cut in room.cuts}
        firsts = [0, *(number for number, row in enumerate(room.rows) if row.start in starts)]
        heights = [str(end - start) for start, end in zip(firsts, [*firsts[1:], len(room.rows)], strict=True)]
        is_blank = all(source.read(cut).isspace() for cut in room.cuts)
        edits = tuple(Edit(cut, source.newline) for cut in room.cuts)
        yield Finding(
            room.row_span(room.rows[0]).to(room.span),
            f"this room is cut into parts of {listing(heights)} rows",
            help="remove the blank line" if is_blank else "move the line between them above the room",
            related=tuple(Related(room.row_span(room.rows[at]), "it goes on here") for at in firsts[1:]),
            fix=Fix("Join the parts", edits) if is_blank else None,
        )
