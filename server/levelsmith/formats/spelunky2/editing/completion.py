"""What can be typed at the cursor."""

import re
from collections.abc import Iterator

from levelsmith.formats.editor import Completion, Kind, Signature, kind_of
from levelsmith.formats.spelunky2.codes import Origin
from levelsmith.formats.spelunky2.looks import look, look_of
from levelsmith.formats.spelunky2.palette import empty_code
from levelsmith.formats.spelunky2.reading import Reading, stated_size
from levelsmith.formats.spelunky2.sections import ROOM_SIZE, SIZES, fixed_place, purpose_of, size_of
from levelsmith.formats.spelunky2.syntax.lines import Line, LineKind
from levelsmith.formats.spelunky2.syntax.outline import Section
from levelsmith.formats.spelunky2.tiles import COMMON_NAMES
from levelsmith.formats.spelunky2.vocabulary import FLAGS, SETTINGS, Flag
from levelsmith.text.source import Span

_MOST_SETROOMS = 200
_FREE_CODES = 8
_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789^*~@<>_"
_HEADS = {
    "\\?": ("tile code", "\\\\?${1:floor} ${2:1}"),
    "\\-": ("setting", "\\\\-${1:size} ${2:4 4}"),
    "\\%": ("chance of a trap", "\\\\%${1:name} ${2:30}"),
    "\\+": ("chance of a monster", "\\\\+${1:name} ${2:30}"),
}


def completions(reading: Reading, offset: int) -> Iterator[Completion]:
    line = reading.line_at(offset)
    if line.comment and offset > line.comment.start:
        return
    typed = reading.source.text[line.start : offset] if offset > line.start else ""
    section = next(
        (each for each in reversed(reading.outline.sections) if each.span.start < line.start), None
    )
    if line.kind in (LineKind.BLANK, LineKind.ROW):
        yield from _line_start(reading, line, section, reading.source.span(offset - len(typed), offset))
    elif name := re.fullmatch(r"(\\.(?:\w+%\d+%)?)[\w-]*", typed):
        rest = re.match(r"[\w-]*", line.text[len(typed) :])
        span = reading.source.span(line.start + name.end(1), offset + (rest.end() if rest else 0))
        yield from _names(reading, line, span)
    elif re.fullmatch(r"\\\?\S+[ \t]+", typed) and not line.words:
        free = [each for each in _CHARACTERS if each not in reading.codes]
        # Those of the tile's own name first, as they are the easiest to remember.
        free.sort(key=lambda each: (typed + each.lower()).index(each.lower()))
        span = reading.source.span(offset, offset)
        yield from (Completion(span, each, Kind.STRING, "not in use") for each in free[:_FREE_CODES])


def _line_start(reading: Reading, line: Line, section: Section | None, typed: Span) -> Iterator[Completion]:
    if line.text in ("", "\\"):
        if section is None:
            yield from (Completion(typed, head, Kind.KEYWORD, *about) for head, about in _HEADS.items())
        else:
            above = reading.line_at(line.start - reading.source.position(line.start).column)
            if not line.text and above.kind is not LineKind.ROW:
                yield from _blank_rooms(reading, section, typed)
            yield from (Completion(typed, f"\\!{flag}", Kind.KEYWORD, about) for flag, about in FLAGS.items())
        yield from (
            Completion(typed, f"\\.{name}", Kind.HEADING, about) for name, about in _sections(reading, line)
        )
    if section and line.text != "\\":
        for character, code in sorted(reading.codes.items(), key=lambda item: -item[1].origin.value):
            if code.name or code.origin is not Origin.ASSUMED:
                kind = kind_of(look_of(character, code, section.name))
                yield Completion(typed.after, character, kind, code.meaning)


def _blank_rooms(reading: Reading, section: Section, span: Span) -> Iterator[Completion]:
    width, height = size_of(section.name) or ROOM_SIZE
    row = re.sub(r"[\\$}]", r"\\\g<0>", empty_code(reading.codes)) * width
    for label, flag, text in (
        ("blank room", "", row),
        ("blank dual room", f"\\\\!{Flag.DUAL}\n", f"{row} {row}"),
    ):
        snippet = flag + "$0" + "\n".join([text] * height)
        yield Completion(span, label, Kind.NAME, f"{width}x{height}", snippet)


def _names(reading: Reading, line: Line, span: Span) -> Iterator[Completion]:
    others = [each for outline in reversed(reading.outlines) for each in outline.lines if each.words]
    others = [each for each in others if each.text[:2] == line.text[:2] and each is not line]
    if line.kind is LineKind.SECTION:
        yield from (Completion(span, name, Kind.HEADING, about) for name, about in _sections(reading, line))
    elif line.kind is LineKind.FLAG:
        room = reading.room_at(line.start)
        taken = (
            {each.words[0].text for each in room.flag_lines if each.words and each is not line}
            if room
            else ()
        )
        yield from (
            Completion(span, str(flag), Kind.KEYWORD, FLAGS[flag]) for flag in FLAGS if flag not in taken
        )
    elif line.kind is LineKind.SETTING:
        given = {each.words[0].text for each in reading.outline.settings if each is not line}
        yield from (
            Completion(span, name, Kind.PROPERTY, SETTINGS[name]) for name in SETTINGS if name not in given
        )
    elif line.kind is LineKind.TILE_CODE:
        for name in dict.fromkeys((*COMMON_NAMES, *(each.words[0].text for each in others))):
            yield Completion(span, name, kind_of(look("?", name)))
    else:
        yield from (
            Completion(span, name, Kind.NAME) for name in dict.fromkeys(e.words[0].text for e in others)
        )


def _sections(reading: Reading, line: Line) -> Iterator[tuple[str, str]]:
    """Those that the file lacks. One that has setrooms is offered the rest of its grid first."""
    present = {section.name for section in reading.outline.sections if section.header is not line}
    joints = {"_" if "_" in name else "-" for name in present if fixed_place(name)}
    stated = stated_size(reading.outline)
    across, down = stated[0] if stated else (4, 4)
    places = (divmod(room, across) for room in range(min(across * down, _MOST_SETROOMS)))
    setrooms = [f"setroom{y}{max(joints, default='_')}{x}" for y, x in places]
    for name in (*setrooms, *SIZES) if joints else (*SIZES, *setrooms):
        if name not in present:
            yield (
                name,
                " ".join(filter(None, ["{}x{}.".format(*size_of(name) or ROOM_SIZE), purpose_of(name)])),
            )


def signature(reading: Reading, offset: int) -> Signature | None:
    line = reading.line_at(offset)
    if offset < line.start + 2 or (line.comment and offset > line.comment.start):
        return None
    name = line.text[2:].partition(" ")[0].partition("\t")[0]
    if line.kind is LineKind.TILE_CODE:
        words, about = (
            ["\\?TILE[%PERCENT[%OTHER]]", "CHARACTER"],
            "The character that stands for a tile in rows.",
        )
    elif line.kind is LineKind.SETTING and name in SETTINGS:
        words, about = (
            [f"\\-{name}", *(["WIDTH", "HEIGHT"] if name == "size" else ["NUMBER"])],
            SETTINGS[name],
        )
    elif line.kind is LineKind.CHANCE:
        words, about = [f"{line.text[:2]}NAME", "N[, N, N, N]"], "One whole number, or four."
    else:
        return None
    gaps = len(re.findall(r"[ \t]+", reading.source.text[line.start : offset]))
    return Signature(words, min(gaps, len(words) - 1), about)
