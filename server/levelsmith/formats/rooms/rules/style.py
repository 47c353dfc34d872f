"""Checks for what Levelsmith reads but the game may not, and for duplicates."""

from collections.abc import Iterator
from itertools import pairwise

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.rules.examples import ROOM, SMALL, example
from levelsmith.formats.rooms.rules.subject import RoomsSubject
from levelsmith.formats.rooms.syntax.parser import Gap, Remark
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related, repeats
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import DUPLICATE_ROOM, NOT_PORTABLE
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import ROW_END

EXTRA_BLANK_LINE = Rule("extra-blank-line", "More than one blank line parts two rooms", Severity.WARNING)
DUPLICATE_SET = Rule("duplicate-set", "A set has two headings", Severity.WARNING)
_SECOND_ROOM = "\n000000\n011000\n111111\n//Sides"


@check(
    EXTRA_BLANK_LINE,
    wrong=example("//Sides", "\n" + _SECOND_ROOM),
    right=example("//Sides", _SECOND_ROOM),
    beside=SMALL,
)
def extra_blank_line(subject: RoomsSubject) -> Iterator[Finding]:
    """The game expects exactly one blank line between two rooms."""
    file = subject.file
    between = (pair for section in file.sections for pair in pairwise(section.rooms))
    pair = next(between, None)
    for gap in file.each(Gap):
        while pair and pair[1].span.start < gap.span.start:
            pair = next(between, None)
        first = ROW_END.search(file.source.text, gap.span.start, gap.span.end)
        if pair and pair[0].span.end < gap.span.start and first and first.end() < gap.span.end:
            extra = file.source.span(first.end(), gap.span.end)
            yield Finding(
                extra,
                "more than one blank line between two rooms; the game expects exactly one",
                fix=Fix.of("Leave one blank line", extra, "", safe=True),
            )


@check(NOT_PORTABLE, wrong=example("//Sides", "// sides"), right=example(), beside=SMALL)
def not_portable(subject: RoomsSubject) -> Iterator[Finding]:
    """Levelsmith reads headings in any letter case and with spaces after `//`, rows that are indented, and
    `// remarks`. The game's own file has none of these, and the game may not read them.
    """
    file = subject.file
    for section in file.sections:
        if section.heading and section.set and section.is_recognised:
            span, right = section.heading.span, section.set.heading
            if (written := file.source.read(span)) != right:
                fix = Fix.of(f"Change to {right}", span, right, safe=True)
                yield Finding(span, f"the game spells {quote(written)} as {right}", fix=fix)
    starts = (start for room in file.rooms if room.fits for start in room.text.starts)
    if indents := list(filter(None, map(file.indent_before, starts))):
        fix = Fix("Remove the indentation", tuple(Edit(span, "") for span in indents), safe=True)
        rows = "this row is" if len(indents) == 1 else f"{len(indents):,} rows are"
        yield Finding(indents[0], f"{rows} indented, and the game may take the blanks for tiles", fix=fix)
    yield from _remarks(file)


def _remarks(file: RoomsFile) -> Iterator[Finding]:
    """Yields one finding for a run of lines, such as a room that is commented out."""
    source, last_line = file.source, -1
    for remark in file.each(Remark):
        if "levelsmith:" not in source.read(remark.span).lower():
            line = source.position(remark.span.start).line
            if line != last_line + 1:
                message = "the game may take this remark for a heading or for tiles"
                yield Finding(remark.span, message, help="move it into the comment at the top")
            last_line = line


@check(DUPLICATE_SET, wrong=example("//Drop", "//Random\n" + ROOM + "//Drop"), right=example(), beside=SMALL)
def duplicate_set(subject: RoomsSubject) -> Iterator[Finding]:
    """Levelsmith takes the rooms under both headings as one set. The game may keep only one of the two."""
    sections = (each for each in subject.file.sections if each.is_recognised)
    headings = [(each.set.heading, each.heading.span) for each in sections if each.heading and each.set]
    for (_, first), (name, span) in repeats(headings, lambda heading: heading[0]):
        advice, related = "move these rooms under the first one", Related(first, "the first one")
        yield Finding(span, f"there is already a {name} heading", help=advice, related=(related,))


@check(
    DUPLICATE_ROOM,
    wrong=example("//Sides", "\n000000\n001100\n111111\n//Sides"),
    right=example("//Sides", _SECOND_ROOM),
    beside=SMALL,
)
def duplicate_room(subject: RoomsSubject) -> Iterator[Finding]:
    """Each room of a set is as likely to be picked as any other, so a room that is there twice is picked
    twice as often. That is fine if you meant it, but it may be a copy that you forgot to change.
    """
    rooms = (room for room in subject.file.rooms if room.set and room.fits)
    for original, room in repeats(rooms, lambda room: (room.set, room.rows)):
        yield Finding(
            room.first_row,
            f"{room.title} is the same as room {original.number}, so that room is picked more often",
            help="change or remove the copy, unless that is what you want",
            related=(Related(original.first_row, "the first copy"),),
        )
