"""wrong-room-size and too-large"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.rules.examples import SMALL, example
from levelsmith.formats.rooms.rules.subject import Subject
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import WRONG_ROOM_SIZE
from levelsmith.text.characters import strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count

_LONGEST_PADDING = 1000
"""In characters. A fix that adds more is of no use, and a file of short rows would need millions."""


def too_large(file: RoomsFile) -> Finding:
    """The fault is the configuration's, so no file could be this rule's example, and it is not a `Check`."""
    width, height = file.options.rooms.size
    return Finding(
        file.source.span(0, 0),
        f"a level of {width:,}x{height:,} cells is past the limit of {MAX_CELLS:,}",
        help=f"lower grid or size under [{file.key}] in levelsmith.toml",
    )


@check(WRONG_ROOM_SIZE, wrong=example("001100", "00110"), right=example(), beside=SMALL)
def wrong_room_size(subject: Subject) -> Iterator[Finding]:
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
                yield from () if room.fits else _misshapen(file, room)
            elif section.heading:
                help = "put a note in the comment at the top"
                yield Finding(room.span, f"this text is not a room of {_size(file)} tiles", help=help)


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
        note=_stray(file, rooms[0].rows[0]),
        help=f"if that is your game's size, put size = [{width}, {height}] "
        f"under [{file.key}] in levelsmith.toml",
    )


def _run_together(file: RoomsFile) -> Iterator[Finding]:
    source, height = file.source, file.options.size[1]
    for touching, group in groupby(file.rooms, lambda room: room.touches_previous):
        if touching:
            rooms = list(group)
            starts = (source.line_start(file.line_of(room)) for room in rooms)
            edits = tuple(Edit(source.span(start, start), source.newline) for start in starts)
            yield Finding(
                rooms[0].row_span(0),
                f"{len(rooms) + 1:,} rooms are run together: {(len(rooms) + 1) * height:,} rows "
                f"with no blank line, and a room has {height}",
                help="put a blank line above this row" + ", and above each later room" * (len(rooms) > 1),
                fix=Fix("Part the rooms with a blank line", edits),
            )


def _split(file: RoomsFile, room: Room) -> Iterator[Finding]:
    if room.gaps:
        above = sum(line.start < room.gaps[0].start for line in room.lines)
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
        yield Finding(
            room.span,
            f"{room.title} is {len(rows[0])}x{len(rows)}, but a room is {_size(file)}",
            note=_stray(file, rows[0]),
            fix=_resize(file, room, wrong) if len(rows) == height else None,
        )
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
    fix = Fix(f"Break the room into rows of {width}", (Edit(room.span, rows),))
    message = f"this row has {count(len(room.rows[index]), 'tile')}, but a room is {width} wide: {cause}"
    return Finding(room.row_span(index), message, fix=None if "//" in file.source.read(room.span) else fix)


def _wrong_row(file: RoomsFile, room: Room, index: int) -> Finding:
    (width, height), row = file.options.size, room.rows[index]
    is_spare = len(room.rows) > height
    if is_spare and not file.legend.meanings.keys() & set(row):
        help = "put a note in the comment at the top"
        return Finding(room.row_span(index), f"this text is not a row of {count(width, 'tile')}", help=help)
    return Finding(
        room.row_span(index),
        f"this row has {count(len(row), 'tile')}, but a room is {width} wide",
        note=_stray(file, row)
        or (f"it also makes the room more than {height} rows high" if is_spare else None),
        fix=None if is_spare else _resize(file, room, [index]),
    )


def _wrong_height(file: RoomsFile, room: Room) -> Finding:
    (width, height), source = file.options.size, file.source
    spare, fix = len(room.rows) - height, None
    if spare > 0:
        cut = source.span(room.lines[height - 1].end, room.span.end)
        fix = Fix(f"Remove the last {count(spare, 'row')}", (Edit(cut, ""),))
    elif -spare * width <= _LONGEST_PADDING:
        rows = (file.legend.empty * width + source.newline) * -spare
        fix = Fix(f"Add {count(-spare, 'empty row')} at the top", (Edit(room.span.before, rows),))
    return Finding(
        room.span, f"{room.title} has {count(len(room.rows), 'row')}, but a room has {height}", fix=fix
    )


def _resize(file: RoomsFile, room: Room, indexes: Sequence[int]) -> Fix | None:
    """Drops characters that are no tiles if that is enough; else trims the end, or repeats the last tile."""
    width, edits = file.options.size[0], []
    for index in indexes:
        row = room.rows[index]
        if width - len(row) > _LONGEST_PADDING:
            return None
        known = "".join(filter(file.legend.meanings.__contains__, row))
        filler = known[-1:] or file.legend.empty
        edits.append(
            Edit(room.row_span(index), known if len(known) == width else row[:width].ljust(width, filler))
        )
    verb = "Trim" if len(room.rows[indexes[0]]) > width else "Pad"
    return Fix(f"{verb} the {'row' if len(indexes) == 1 else 'rows'} to {count(width, 'tile')}", tuple(edits))


def _stray(file: RoomsFile, row: str) -> str | None:
    """Names a character that counts as a tile but is hard to see."""
    unknown = "".join(each for each in dict.fromkeys(row) if each not in file.legend.meanings)
    name = strange_character(unknown) or (
        "a space" if " " in unknown else "a tab" if "\t" in unknown else None
    )
    return f"it holds {name}, which counts as a tile" if name else None
