"""Checks that the rooms are all of one size."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.rules.examples import SMALL, example
from levelsmith.formats.rooms.rules.subject import RoomsSubject
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.kit.tile_findings import wrong_length
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import WRONG_ROOM_SIZE
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count

_LONGEST_PADDING = 1000
"""A fix that adds more characters than this is of no use, and a file of short rooms would need millions."""
_NOTES_GO_ON_TOP = "put a note in the comment at the top"


@check(WRONG_ROOM_SIZE, wrong=example("001100", "00110"), right=example(), beside=SMALL)
def wrong_room_size(subject: RoomsSubject) -> Iterator[Finding]:
    """Every room is 10 tiles wide and 8 rows high, unless `size` under `[rooms]` in `levelsmith.toml` says
    otherwise, and one blank line parts it from the next. Blanks at the end of a row do not count.

    Two rooms that are run together, and a room that a blank line splits, are each reported once. The fixes
    are guesses, so the editor offers them and `--fix` does not apply them.
    """
    file = subject.file
    if uniform := _all_alike(file):
        yield uniform
        return
    yield from _run_together(file)
    for section in file.sections:
        for room in section.rooms:
            if not file.is_prose(room):
                yield from _split(file, room)
                if not room.fits:
                    yield from _misshapen(file, room)
            elif section.heading:
                message = f"this text is not a room of {_size(file)} tiles"
                yield Finding(room.span, message, help=_NOTES_GO_ON_TOP)


def _size(file: RoomsFile) -> str:
    return "{}x{}".format(*file.options.size)


def _all_alike(file: RoomsFile) -> Finding | None:
    """If every room has the same wrong size, the one mistake is in the configuration."""
    rooms = file.rooms
    if len(rooms) < 2 or rooms[0].fits or file.is_prose(rooms[0]):
        return None
    shapes = {(len(row), len(room.rows)) for room in rooms for row in room.rows}
    if len(shapes) > 1 or any(room.gaps or room.touches_previous for room in rooms):
        return None
    [(width, height)] = shapes
    return Finding(
        rooms[0].span,
        f"all {len(rooms):,} rooms are {width}x{height}, but a room is {_size(file)}",
        note=wrong_length(rooms[0].text, file.tiles, 0, file.options.size[0], "").note,
        help=f"if that is your game's size, put size = [{width}, {height}] "
        f"under [{file.key}] in levelsmith.toml",
    )


def _run_together(file: RoomsFile) -> Iterator[Finding]:
    source, height = file.source, file.options.size[1]
    for touching, group in groupby(file.rooms, lambda room: room.touches_previous):
        if touching:
            rooms = list(group)
            starts = (source.line_start(room.line) for room in rooms)
            edits = tuple(Edit(source.span(start, start), source.newline) for start in starts)
            yield Finding(
                rooms[0].first_row,
                f"{len(rooms) + 1:,} rooms are run together: {(len(rooms) + 1) * height:,} rows "
                f"with no blank line, and a room has {height}",
                help="put a blank line above this row" + (", and above each later room" if rooms[1:] else ""),
                fix=Fix("Part the rooms with a blank line", edits),
            )


def _split(file: RoomsFile, room: Room) -> Iterator[Finding]:
    if room.gaps:
        above = sum(start < room.gaps[0].start for start in room.text.starts)
        yield Finding(
            room.gaps[0],
            f"a blank line splits {room.title} after {above} of its {len(room.rows)} rows",
            help="remove it" if len(room.gaps) == 1 else "remove the blank lines between its rows",
            fix=Fix("Join the room", tuple(Edit(gap, "") for gap in room.gaps)),
        )


def _misshapen(file: RoomsFile, room: Room) -> Iterator[Finding]:
    (width, height), rows = file.options.size, room.rows
    wrong = [index for index, row in enumerate(rows) if len(row) != width]
    if len(wrong) == len(rows) > 1 and len(set(map(len, rows))) == 1:
        of_rows = [wrong_length(room.text, file.tiles, y, width, "") for y in wrong]
        edits = tuple(edit for each in of_rows if each.fix for edit in each.fix.edits)
        fix = Fix(f"Make the rows {width} wide", edits) if edits and len(rows) == height else None
        message = f"{room.title} is {len(rows[0])}x{len(rows)}, but a room is {_size(file)}"
        yield Finding(room.span, message, note=of_rows[0].note, fix=fix)
    elif len(rows) != height and sum(map(len, rows)) == width * height:
        yield _misplaced_break(file, room, wrong[0])
    else:
        yield from (_wrong_row(file, room, index) for index in wrong)
        # A stray line beside a whole room is one mistake, not two.
        if height not in (len(rows), len(rows) - len(wrong)):
            yield _wrong_height(file, room)


def _misplaced_break(file: RoomsFile, room: Room, index: int) -> Finding:
    width, tiles = file.options.size[0], "".join(room.rows)
    rows = file.source.newline.join(tiles[start : start + width] for start in range(0, len(tiles), width))
    cause = "a line break is missing" if len(room.rows[index]) > width else "a line break cuts it short"
    fix = Fix.of(f"Break the room into rows of {width}", room.span, rows)
    message = f"this row has {count(len(room.rows[index]), 'tile')}, but a room is {width} wide: {cause}"
    has_remark = "//" in file.source.read(room.span)
    return Finding(room.text.row_span(index), message, fix=None if has_remark else fix)


def _wrong_row(file: RoomsFile, room: Room, index: int) -> Finding:
    width, height = file.options.size
    finding = wrong_length(room.text, file.tiles, index, width, "a room's rows have")
    if len(room.rows) <= height:
        return finding
    if file.tiles.keys().isdisjoint(room.rows[index]):
        message = f"this text is not a row of {count(width, 'tile')}"
        return Finding(finding.span, message, help=_NOTES_GO_ON_TOP)
    note = finding.note or f"it also makes the room more than {height} rows high"
    return replace(finding, note=note, help=None, fix=None)


def _wrong_height(file: RoomsFile, room: Room) -> Finding:
    (width, height), source = file.options.size, file.source
    spare, fix = len(room.rows) - height, None
    if spare > 0:
        cut = source.span(room.text.row_span(height - 1).end, room.span.end)
        fix = Fix.of(f"Remove the last {count(spare, 'row')}", cut, "")
    elif -spare * width <= _LONGEST_PADDING:
        rows = (file.tiles.empty.spelling * width + source.newline) * -spare
        fix = Fix.of(f"Add {count(-spare, 'empty row')} at the top", room.span.before, rows)
    message = f"{room.title} has {count(len(room.rows), 'row')}, but a room has {height}"
    return Finding(room.span, message, fix=fix)
