"""The checks whose errors keep a level from being read."""

from collections.abc import Iterator
from itertools import islice, pairwise

from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.rules.examples import CHUNK, chunk_file, room_file
from levelsmith.formats.spelunky2.syntax.errors import meant_directive
from levelsmith.formats.spelunky2.syntax.lines import LineKind, LvlLine
from levelsmith.formats.spelunky2.syntax.rooms import Room, layers_of
from levelsmith.formats.spelunky2.vocabulary import FLAGS, Flag, Size, size_of
from levelsmith.kit.tile_findings import wrong_length
from levelsmith.limits import MAX_CELLS, MAX_DIGITS
from levelsmith.lint import shared
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.finding import Finding, Fix, misspelt, replacement
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import line_removal
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import Span
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.textgrid import CharacterGrid

UNKNOWN_FLAG = Rule("unknown-flag", "The game has no such flag", Severity.ERROR, blocks=True)
DUAL_MISMATCH = Rule(
    "dual-mismatch", "A room's dual flag and its layers disagree", Severity.ERROR, blocks=True
)
_MOST_COUNTED = 20_000
_AREA = room_file("path_normal", "0000000000")
_DUAL = "00000 11111\n01110 10001\n11111 11111"
_SPIKED = "00000\n0^^^0\n11111"

syntax_error = parse_error(
    shared.SYNTAX_ERROR,
    """Settings, tile codes and chances must stand before the first section, and only comments may stand among
    them. A tile code is one character, and a chance has one value or four.""",
    wrong=chunk_file(above="\\?empty 0\n\\?floor 11"),
    right=chunk_file(),
)


@check(shared.INVALID_VALUE, wrong=f"\\-size 4 0\n{_AREA}", right=f"\\-size 4 4\n{_AREA}")
def invalid_value(file: Spelunky2File) -> Iterator[Finding]:
    """A setting or a chance has a number with too many digits. It is only a warning where `size` is less than
    one room, and the preview then ignores that line.
    """
    for line in file.outline.lines:
        if line.kind not in (LineKind.SETTING, LineKind.CHANCE):
            continue
        for text, span in line.words[1:]:
            if len(text.lstrip("-+").partition(".")[0]) > MAX_DIGITS:
                yield Finding(span, f"{quote(text)} has more than the limit of {MAX_DIGITS} digits")
            elif line.kind is LineKind.SETTING and line.name == "size" and float(text) <= 0:
                yield Finding(span, "a level is at least 1 room wide and high", severity=Severity.WARNING)
                break


@check(shared.TOO_LARGE, wrong=f"\\-size 400 400\n{_AREA}", right=f"\\-size 4 4\n{_AREA}")
def too_large(file: Spelunky2File) -> Iterator[Finding]:
    """A level or a room has too many tiles, and the finding names the limit. Note that `size` counts rooms,
    not tiles.
    """
    limit, layout = f"more than the limit of {MAX_CELLS:,} tiles", file.layout
    if layout and (rooms := layout.rooms).cell_count > MAX_CELLS:
        yield Finding(layout.cause, f"a level of {rooms.across:,}x{rooms.down:,} rooms has {limit}")
    for room in file.outline.rooms:
        if room.is_too_large and Flag.IGNORE not in room.flags:
            yield Finding(room.rows[0].part(0, 1), f"this room has {limit}")


@check(UNKNOWN_FLAG, wrong=chunk_file(f"\\!flipp\n{CHUNK}"), right=chunk_file(f"\\!flip\n{CHUNK}"))
def unknown_flag(file: Spelunky2File) -> Iterator[Finding]:
    """The flags are `flip`, `onlyflip`, `dual`, `rare`, `hard`, `liquid`, `ignore` and `purge`, in lower
    case."""
    speller, names = Speller(), tuple(map(str, FLAGS))
    flags = (line for line in file.outline.lines if line.kind is LineKind.FLAG)
    for name, span in (word for line in flags for word in line.words):
        if name not in FLAGS:
            meant, strange = speller.nearest(name, names), strange_character(name)
            note, help = strange and f"it holds {strange}", f"the flags are {listing(names)}"
            yield misspelt(span, f"no flag is named {quote(name)}", meant, note, help)


@check(shared.WRONG_ROOM_SIZE, wrong=chunk_file("00000\n011100\n11111"), right=chunk_file())
def wrong_room_size(file: Spelunky2File) -> Iterator[Finding]:
    """Most rooms are 10 tiles wide and 8 rows high; chunks, machine rooms and a few others have sizes of
    their own. A back layer has the size of the front one. In a section with a mod's own name, a room need
    only be rectangular. A row cannot start with two `/` tiles, because they make it a comment."""
    lost = list(_lost_rows(file)) if "/" in file.codes else []
    for span, room in {span: room for room, span in lost}.items():
        message = "this row starts with two `/` tiles, so it is read as a comment"
        severity = Severity.WARNING if room.fits else None
        yield Finding(span, message, help="declare another character for that tile", severity=severity)
    explained = {room for room, _ in lost}
    for room in (room for room in file.rooms if not room.fits and room not in explained):
        wanted, height = size_of(room.section), len(room.rows)
        if wanted and height == 1:
            yield _unmarked_directive(room.rows[0]) or _odd_room(room, wanted)
            continue
        yield from (_unmarked_directive(row) or _odd_row(file, room, row) for row in room.odd_rows)
        # A line that is no row at all is reported above, and does not make the room too high as well.
        if wanted and not (room.width == wanted[0] and height - len(room.odd_rows) <= wanted[1] <= height):
            yield _odd_room(room, wanted)


def _lost_rows(file: Spelunky2File) -> Iterator[tuple[Room, Span]]:
    """Yields each comment that would pass for a row of a room that it touches, unless the room is whole."""
    for pair in pairwise(file.outline.lines):
        row, other = pair if pair[0].kind is LineKind.ROW else pair[::-1]
        if row.kind is not LineKind.ROW or other.kind is not LineKind.COMMENT or not other.comment:
            continue
        text, room = file.source.read(other.comment), file.room_at(row.start)
        if room is None or Flag.IGNORE in room.flags or (room.fits and size_of(room.section)):
            continue
        if len(text) == len(row.text) and set(text) - set(row.text) <= file.codes.keys():
            yield room, other.comment


def _odd_room(room: Room, wanted: Size) -> Finding:
    (width, height), subject = room.size, "this room is {:,}x{:,}".format(*room.size)
    if height == 1:
        subject = "this line is read as a room of one row"
        advice = "join it to its room, or put // before a comment"
    elif width != wanted[0]:
        advice = f"give each row {count(wanted[0], 'tile')}"
    elif height % wanted[1] == 0:
        advice = f"put a blank line after every {count(wanted[1], 'row')}"
    else:
        advice = f"{'add' if height < wanted[1] else 'remove'} {count(abs(height - wanted[1]), 'row')}"
    message = f"{subject}, but a room of {room.section} is {wanted[0]}x{wanted[1]}"
    return Finding(room.rows_span, message, help=advice)


def _unmarked_directive(row: LvlLine) -> Finding | None:
    meant = meant_directive(row.text)
    message = f"{quote(row.text)} is read as a row: a directive starts with a backslash"
    return Finding(row.span, message, fix=replacement(row.span, meant)) if meant else None


def _odd_row(file: Spelunky2File, room: Room, row: LvlLine) -> Finding:
    front, *rest = layers_of(row)
    if rest and not room.has_back:
        return Finding(row.span, "this row has a blank in it, but the room has no back layer")
    if room.has_back and not rest:
        message = f"this line has {count(len(front), 'tile')} and no back row, but the room has two layers"
        advice = f"write {count(room.width, 'tile')}, a space, and as many again"
        return Finding(row.span, message, help=advice)
    if rest[1:]:
        return Finding(row.span, f"this line has {len(rest) + 1:,} parts, but a room has at most two layers")
    if rest and len(front) == len(rest[0]) == room.width:
        gap = row.part(room.width, len(row.text) - room.width)
        fix = Fix.of("Part the layers with one space", gap, " ", safe=True)
        return Finding(gap, "one space must part the front row from the back row", fix=fix)
    text, start = (front, row.start) if len(front) != room.width else (rest[0], row.end - len(rest[0]))
    layer = CharacterGrid(file.source, [text], [start])
    return wrong_length(layer, file.tiles_in(), 0, room.width, "the room's width is")


@check(DUAL_MISMATCH, wrong=chunk_file(_DUAL), right=chunk_file(f"\\!dual\n{_DUAL}"))
def dual_mismatch(file: Spelunky2File) -> Iterator[Finding]:
    """A room with a back layer needs the `dual` flag, and the flag needs a back layer: on each line the front
    row, one space, and the back row."""
    source = file.source
    for room in (room for room in file.rooms if room.has_back != (Flag.DUAL in room.flags)):
        first = room.rows[0]
        if not room.has_back:
            flag = next(line for line in room.flag_lines if line.name == Flag.DUAL)
            yield Finding(
                flag.span,
                "the room is flagged dual, but has no back layer",
                help="write a space and a back row after each row, or remove the flag",
                fix=Fix("Remove the flag", (line_removal(source, flag.span),)),
            )
        # A misspelt flag may be this one, and prose has blanks too. Both are reported already.
        elif room.flags <= FLAGS.keys() and len(room.odd_rows) < len(room.rows):
            yield Finding(
                source.span(first.end - len(layers_of(first)[1]), first.end),
                "the room has a back layer, but no dual flag",
                help="put \\!dual on the line above its first row",
                fix=Fix.of("Add \\!dual", first.span.before, f"\\!dual{source.newline}"),
            )


@check(
    shared.UNKNOWN_TILE,
    wrong=chunk_file(_SPIKED, "\\?floor 1"),
    right=chunk_file(_SPIKED, "\\?floor 1\n\\?spikes ^"),
    beside={"generic.lvl": "\\?empty 0"},
)
def unknown_tile(file: Spelunky2File) -> Iterator[Finding]:
    """Each character of a row is declared in the file or in one of its parents. If a parent is missing, the
    game's own copy may declare it, so this is only a warning."""
    files = listing(["this file", *(parent.source.id for parent in file.outlines[:-1])], "or")
    for span in islice(file.runs_of(file.characters - file.codes.keys()), _MOST_COUNTED):
        character = file.source.text[span.start]
        strange, meant = strange_character(character), file.tiles_in().suggest(character)
        yield Finding(
            span,
            f"{quote(character)}{f', {strange},' if strange else ''} is not declared in {files}",
            note=f"{listing(file.missing, 'or')} may declare it" if file.missing else None,
            help=None if strange else f"declare it above the first section, as in \\?floor {character}",
            fix=replacement(span, meant.spelling * (span.end - span.start) if meant else None),
            severity=Severity.WARNING if file.missing else None,
        )
