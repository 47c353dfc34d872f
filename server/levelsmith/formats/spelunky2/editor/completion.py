"""Offers what can be typed at the cursor, and the signature of a directive."""

import re
from collections.abc import Iterable, Iterator

from levelsmith.formats.spelunky2.model import USUAL_SIZE, Spelunky2File
from levelsmith.formats.spelunky2.sprites import look
from levelsmith.formats.spelunky2.syntax.lines import LineKind, LvlLine
from levelsmith.formats.spelunky2.tiles import COMMON_NAMES
from levelsmith.formats.spelunky2.vocabulary import (
    FLAGS,
    ROOM_SIZE,
    SETTINGS,
    SIZES,
    fixed_place,
    purpose_of,
    size_of,
)
from levelsmith.kit.editor import Completion, Kind, Signature, kind_of
from levelsmith.kit.tile_editor import snippet_text, tile_completions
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


def completions(file: Spelunky2File, offset: int) -> Iterator[Completion]:
    line = file.line_at(offset)
    if line.comment and offset > line.comment.start:
        return
    typed = file.source.text[line.start : offset] if offset > line.start else ""
    if line.kind in (LineKind.BLANK, LineKind.ROW):
        yield from _line_start(file, line, file.source.span(offset - len(typed), offset))
    elif name := re.fullmatch(r"(\\.(?:\w+%\d+%)?)[\w-]*", typed):
        word = file.source.word_around(offset, r"[\w-]")
        yield from _names(file, line, word._replace(start=line.start + name.end(1)))
    elif re.fullmatch(r"\\\?\S+[ \t]+", typed) and not line.words:
        free = [each for each in _CHARACTERS if each not in file.codes]
        # Those of the tile's own name first, as they are the easiest to remember.
        free.sort(key=lambda each: (typed + each.lower()).index(each.lower()))
        span = file.source.span(offset, offset)
        yield from (Completion(span, each, Kind.STRING, "not in use") for each in free[:_FREE_CODES])


def _line_start(file: Spelunky2File, line: LvlLine, typed: Span) -> Iterator[Completion]:
    section = next((each.name for each in file.outline.sections[::-1] if each.span.start < line.start), None)
    if line.text in ("", "\\"):
        if section is None:
            yield from (Completion(typed, head, Kind.KEYWORD, *about) for head, about in _HEADS.items())
        else:
            above = file.line_at(line.start - file.source.position(line.start).column)
            if not line.text and above.kind is not LineKind.ROW:
                yield from _blank_rooms(file, section, typed)
            yield from (Completion(typed, f"\\!{flag}", Kind.KEYWORD, about) for flag, about in FLAGS.items())
        yield from _sections(file, line, typed, "\\.")
    if section and line.text != "\\":
        # The codes of the nearest file come first.
        ranks = {each.source.id: -rank for rank, each in enumerate(file.outlines, start=1)}
        known = (each for each, code in file.codes.items() if code.name or file.home_of(each))
        characters = sorted(known, key=lambda each: ranks.get(file.home_of(each) or "", 0))
        yield from tile_completions((file.tiles_in(section)[each] for each in characters), typed.after)


def _blank_rooms(file: Spelunky2File, section: str, span: Span) -> Iterator[Completion]:
    width, height = size_of(section) or ROOM_SIZE
    row, size = snippet_text(file.empty_code) * width, f"{width}x{height}"
    front, dual = ("\n".join([line] * height) for line in (row, f"{row} {row}"))
    yield Completion(span, "blank room", Kind.NAME, size, f"$0{front}")
    yield Completion(span, "blank dual room", Kind.NAME, size, f"\\\\!dual\n$0{dual}")


def _names(file: Spelunky2File, line: LvlLine, span: Span) -> Iterable[Completion]:
    def used(lines: Iterable[LvlLine]) -> list[str]:
        alike = (each for each in lines if each.text[:2] == line.text[:2] and each is not line)
        return [each.name for each in alike if each.name]

    if line.kind is LineKind.SECTION:
        return _sections(file, line, span)
    if line.kind is LineKind.FLAG:
        room = file.room_at(line.start)
        taken = used(room.flag_lines if room else ())
        return (Completion(span, str(flag), Kind.KEYWORD, FLAGS[flag]) for flag in FLAGS if flag not in taken)
    if line.kind is LineKind.SETTING:
        taken = used(file.outline.settings)
        unset = (name for name in SETTINGS if name not in taken)
        return (Completion(span, name, Kind.PROPERTY, SETTINGS[name]) for name in unset)
    names = used(each for outline in reversed(file.outlines) for each in outline.lines)
    if line.kind is LineKind.TILE_CODE:
        tiles = dict.fromkeys((*COMMON_NAMES, *names))
        return (Completion(span, name, kind_of(look("?", name))) for name in tiles)
    return (Completion(span, name, Kind.NAME) for name in dict.fromkeys(names))


def _sections(file: Spelunky2File, line: LvlLine, span: Span, prefix: str = "") -> Iterator[Completion]:
    """Offers the sections that the file lacks. One that has setrooms gets the rest of its grid first."""
    present = {section.name for section in file.outline.sections if section.header is not line}
    joints = {"_" if "_" in name else "-" for name in present if fixed_place(name)}
    across, down = file.outline.size[0] if file.outline.size else USUAL_SIZE
    places = (divmod(room, across) for room in range(min(across * down, _MOST_SETROOMS)))
    setrooms = [f"setroom{y}{max(joints, default='_')}{x}" for y, x in places]
    names = (*setrooms, *SIZES) if joints else (*SIZES, *setrooms)
    for name in names:
        if name not in present:
            about = "{}x{}. {}".format(*size_of(name) or ROOM_SIZE, purpose_of(name, file.upward))
            yield Completion(span, prefix + name, Kind.HEADING, about.rstrip())


def signature(file: Spelunky2File, offset: int) -> Signature | None:
    line = file.line_at(offset)
    if offset < line.start + 2 or (line.comment and offset > line.comment.start):
        return None
    name = line.text[2:].partition(" ")[0].partition("\t")[0]
    if line.kind is LineKind.TILE_CODE:
        words = ["\\?TILE[%PERCENT[%OTHER]]", "CHARACTER"]
        about = "The character that stands for a tile in rows."
    elif line.kind is LineKind.SETTING and name in SETTINGS:
        words = ["\\-size", "WIDTH", "HEIGHT"] if name == "size" else [f"\\-{name}", "NUMBER"]
        about = SETTINGS[name]
    elif line.kind is LineKind.CHANCE:
        words, about = [f"{line.text[:2]}NAME", "N[, N, N, N]"], "One whole number, or four."
    else:
        return None
    gaps = len(re.findall(r"[ \t]+", file.source.text[line.start : offset]))
    return Signature(words, min(gaps, len(words) - 1), about)
