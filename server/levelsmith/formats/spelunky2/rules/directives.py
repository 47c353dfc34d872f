"""Checks of settings, section headers and flags."""

from collections.abc import Iterator

from levelsmith.formats.spelunky2 import catalogue
from levelsmith.formats.spelunky2.layout import layout_of
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.rules.examples import CHUNK, CODES, chunk_file, room_file
from levelsmith.formats.spelunky2.syntax.lines import LineKind
from levelsmith.formats.spelunky2.syntax.mistakes import line_span
from levelsmith.formats.spelunky2.syntax.outline import Section
from levelsmith.formats.spelunky2.vocabulary import FLAGS, SETTINGS, Flag
from levelsmith.limits import MAX_CELLS, MAX_DIGITS
from levelsmith.lint import shared
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related, replacement
from levelsmith.lint.rule import Severity
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.phrases import listing
from levelsmith.text.suggestions import Speller, did_you_mean

_SIDE = room_file("path_normal", "0000000000")


@check(shared.SYNTAX_ERROR, wrong=chunk_file(above="\\?empty 0\n\\?floor 11"), right=chunk_file())
def syntax_error(reading: Reading) -> Iterator[Finding]:
    """Before the first section, a line is a comment, a setting, a tile code or a chance, and none of the last
    three may come later. A tile code is one character, and a chance has one value or four."""
    yield from reading.outline.mistakes


@check(shared.INVALID_VALUE, wrong=f"\\-size 4 0\n{_SIDE}", right=f"\\-size 4 4\n{_SIDE}")
def invalid_value(reading: Reading) -> Iterator[Finding]:
    """A number has at most nine digits. A `size` of less than one room is a warning, and the preview passes
    over it."""
    for line in reading.outline.lines:
        for value in line.words[1:] if line.kind in (LineKind.SETTING, LineKind.CHANCE) else ():
            span = reading.source.span(value.start, value.end)
            is_size = line.kind is LineKind.SETTING and line.words[0].text == "size"
            if len(value.text.lstrip("-").partition(".")[0]) > MAX_DIGITS:
                yield Finding(span, f"{quote(value.text)} has more than the limit of {MAX_DIGITS} digits")
            elif is_size and float(value.text) <= 0:
                yield Finding(span, "a level is at least 1 room wide and high", severity=Severity.WARNING)
                break


@check(shared.TOO_LARGE, wrong=f"\\-size 400 400\n{_SIDE}", right=f"\\-size 4 4\n{_SIDE}")
def too_large(reading: Reading) -> Iterator[Finding]:
    """A level or a room has at most 1,000,000 tiles. `size` counts rooms, of 80 tiles each."""
    limit = f"more than the limit of {MAX_CELLS:,} tiles"
    layout = layout_of(reading)
    if layout and layout.rooms.cell_count > MAX_CELLS:
        yield Finding(
            layout.cause, f"a level of {layout.rooms.across:,}x{layout.rooms.down:,} rooms has {limit}"
        )
    for room in reading.outline.rooms:
        if room.is_too_large and Flag.IGNORE not in room.flags:
            yield Finding(room.cell_span(0, 0), f"this room has {limit}")


@check(
    catalogue.UNKNOWN_SETTING,
    wrong=chunk_file(above=f"\\-mount_chanse 500\n{CODES}"),
    right=chunk_file(above=f"\\-mount_chance 500\n{CODES}"),
)
def unknown_setting(reading: Reading) -> Iterator[Finding]:
    """A setting that the game does not know has no effect. Tiles and chances are not checked this way,
    because mods invent their own."""
    speller = Speller()
    for name in (line.words[0] for line in reading.outline.settings):
        if name.text not in SETTINGS:
            span, meant = reading.source.span(name.start, name.end), speller.nearest(name.text, (*SETTINGS,))
            message = f"no setting is named {quote(name.text)}{did_you_mean(meant)}"
            yield Finding(span, message, fix=replacement(span, meant))


@check(catalogue.UNKNOWN_FLAG, wrong=chunk_file(f"\\!flipp\n{CHUNK}"), right=chunk_file(f"\\!flip\n{CHUNK}"))
def unknown_flag(reading: Reading) -> Iterator[Finding]:
    """The flags are `flip`, `onlyflip`, `dual`, `rare`, `hard`, `liquid`, `ignore` and `purge`, in lower
    case."""
    speller, names = Speller(), tuple(map(str, FLAGS))
    for name in (
        line.words[0] for line in reading.outline.lines if line.kind is LineKind.FLAG and line.words
    ):
        if name.text not in FLAGS:
            span, meant = reading.source.span(name.start, name.end), speller.nearest(name.text, names)
            strange = strange_character(name.text)
            yield Finding(
                span,
                f"no flag is named {quote(name.text)}{did_you_mean(meant)}",
                note=strange and f"it holds {strange}",
                help=None if meant else f"the flags are {listing(names)}",
                fix=replacement(span, meant),
            )


@check(catalogue.DANGLING_FLAG, wrong=chunk_file(f"{CHUNK}\n\\!flip"), right=chunk_file(f"\\!flip\n{CHUNK}"))
def dangling_flag(reading: Reading) -> Iterator[Finding]:
    """A flag belongs to the rows directly below it. A blank line parts it from them."""
    for line in (line for section in reading.outline.sections for line in section.dangling):
        if line.words and line.words[0].text in FLAGS:
            yield Finding(
                line_span(reading.source, line),
                f"the {line.words[0].text} flag has no rows below it",
                help="put it directly above its room's first row, with no blank line between",
            )


@check(
    catalogue.DUPLICATE_SECTION,
    wrong=chunk_file(f"{CHUNK}\n\n\\.chunk_ground\n{CHUNK}"),
    right=chunk_file(f"{CHUNK}\n\n{CHUNK}"),
)
def duplicate_section(reading: Reading) -> Iterator[Finding]:
    """A repeated header is usually a copy whose name was not changed. The preview uses the rooms of both."""
    first: dict[str, Section] = {}
    for section in reading.outline.sections:
        if section.header.words and first.setdefault(section.name, section) is not section:
            yield Finding(
                section.span,
                f"the section {quote(section.name)} has a header already",
                help="rename this one, or move its rooms under the first",
                related=(Related(first[section.name].span, "the first header"),),
            )


@check(catalogue.EMPTY_SECTION, wrong=chunk_file(f"{CHUNK}\n\n\\.chunk_air"), right=chunk_file())
def empty_section(reading: Reading) -> Iterator[Finding]:
    """A header with no rooms under it adds nothing."""
    for section in reading.outline.sections:
        if section.header.words and not section.rooms and not section.dangling:
            yield Finding(section.span, f"the section {quote(section.name)} has no rooms")
