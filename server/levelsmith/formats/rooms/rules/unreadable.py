"""Checks the comment, its chances and the headings, whose errors block a level."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.new import blank_room
from levelsmith.formats.rooms.rules.examples import ROOM, SMALL, example
from levelsmith.formats.rooms.rules.subject import RoomsSubject
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.formats.rooms.syntax.parser import Comment, Damage
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, misspelt
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import Span

UNKNOWN_SET = Rule("unknown-set", "A heading names no set", Severity.ERROR, blocks=True)
MISSING_SET = Rule("missing-set", "A set of rooms has no heading", Severity.ERROR, blocks=True)
EMPTY_SET = Rule("empty-set", "A set has no rooms", Severity.ERROR, blocks=True)
ROOM_OUTSIDE_SET = Rule(
    "room-outside-set", "A room stands above the first heading", Severity.ERROR, blocks=True
)
_ALL = listing([each.heading for each in RoomSet])


@check(
    SYNTAX_ERROR,
    wrong=example(top="/*\nL = ladder\n"),
    right=example(top="/*\nL = ladder\n*/\n"),
    beside=SMALL,
)
def syntax_error(subject: RoomsSubject) -> Iterator[Finding]:
    """The comment that describes the tiles stands between `/*` and `*/`. If one of them is missing, the
    comment is taken to end above the first heading or room, and the rest of the file is still checked.
    """
    source = subject.file.source
    for comment in subject.file.each(Comment):
        _, start, end = span = comment.span
        if comment.damage is Damage.UNCLOSED:
            fix = Fix.of("Close the comment", span.after, f"{source.newline}*/")
            help = f"put `*/` after line {source.position(end).line}"
            yield Finding(source.span(start, start + 2), "this comment is never closed", help=help, fix=fix)
        elif comment.damage is Damage.UNOPENED:
            fix = Fix.of("Open the comment", span.before, f"/*{source.newline}")
            help = "put `/*` above it"
            yield Finding(source.span(end - 2, end), "this comment is never opened", help=help, fix=fix)


@check(UNKNOWN_SET, wrong=example("//Sides", "//Side"), right=example(), beside=SMALL)
def unknown_set(subject: RoomsSubject) -> Iterator[Finding]:
    """The sets are `//Random`, `//Sides`, `//Drop` and `//Landing`. A `//` line is a heading if it holds one
    word, or if a word follows the slashes directly. Any other is a remark.
    """
    for section in subject.file.sections:
        if (heading := section.heading) is None or section.is_recognised:
            continue
        meant = section.set.heading if section.set else None
        strange = strange_character(heading.name)
        unknown = f"no set is named {quote(heading.name)}"
        problem = unknown if heading.has_slashes else "a heading starts with `//`"
        advice = f"the sets are {_ALL}; a note goes in the comment at the top"
        yield misspelt(heading.span, problem, meant, strange and f"it holds {strange}", advice)


@check(MISSING_SET, wrong=example("//Landing\n" + ROOM), right=example(), beside=SMALL)
def missing_set(subject: RoomsSubject) -> Iterator[Finding]:
    """A level takes rooms from all four sets, so each needs its heading. The quick fix adds the missing
    headings. It puts them above any rooms that have no heading yet, or else adds a plain room under each.
    """
    file = subject.file
    source, missing = file.source, _missing(file)
    if not missing:
        return
    loose = _loose_rooms(file)
    adopted = missing[: len(loose)]
    firsts = [loose[index * len(loose) // len(adopted)] for index in range(len(adopted))]
    edits = [
        Edit(room.span.before, each.heading + source.newline)
        for each, room in zip(adopted, firsts, strict=True)
    ]
    if new := [[each.heading, *blank_room(file, each)] for each in missing[len(adopted) :]]:
        end = len(source.text.rstrip())
        text = "".join(source.newline * 2 + source.newline.join(lines) for lines in new)
        text = (text if end else text.lstrip()) + (source.newline if end == len(source.text) else "")
        edits.append(Edit(source.span(end, end), text))

    headings = listing([each.heading for each in missing], "or")
    if not source.text.strip():
        message = f"the file is empty; it needs rooms under {_ALL}"
    elif len(file.sections) == 1:
        message = f"the file has no headings; its rooms belong under {_ALL}"
    else:
        message = f"there is no {headings} heading"
    yield Finding(
        loose[0].first_row if loose else _where_expected(file, missing[0]),
        message,
        note=f"{missing[0]} is for rooms {missing[0].purpose}" if len(missing) == 1 else None,
        fix=Fix(f"Add {listing([each.heading for each in missing])}", tuple(edits)),
    )


def _missing(file: RoomsFile) -> list[RoomSet]:
    present = {section.set for section in file.sections}
    return [each for each in RoomSet if each not in present]


def _loose_rooms(file: RoomsFile) -> Sequence[Room]:
    return [room for room in file.sections[0].rooms if not file.is_prose(room)]


def _where_expected(file: RoomsFile, missing: RoomSet) -> Span:
    headings = [(section.set, section.heading.span) for section in file.sections if section.heading]
    later = (span for each, span in headings if each and each.digit > missing.digit)
    return next(later, headings[-1][1] if headings else file.source.line_at(0).span)


@check(EMPTY_SET, wrong=example("//Landing\n" + ROOM, "//Landing\n"), right=example(), beside=SMALL)
def empty_set(subject: RoomsSubject) -> Iterator[Finding]:
    """Each set needs at least one room for the generator to pick."""
    file = subject.file
    # Under `//Sides`, a `//note` with rooms below it is one mistake, which `unknown-set` has.
    settled = {before.set for before, after in pairwise(file.sections) if not after.set and after.rooms}
    for section in file.sections:
        if section.heading and section.set and section.set not in settled and not file.sets[section.set]:
            settled.add(section.set)
            line = file.source.line_at(section.heading.span.start).span
            room = file.source.newline.join(["", *blank_room(file, section.set)])
            yield Finding(
                section.heading.span,
                f"{section.set.heading} has no rooms",
                help=f"add at least one: it is for rooms {section.set.purpose}",
                fix=Fix.of("Add a plain room", line.after, room),
            )


@check(ROOM_OUTSIDE_SET, wrong=example(top=ROOM), right=example(), beside=SMALL)
def room_outside_set(subject: RoomsSubject) -> Iterator[Finding]:
    """A room belongs to the heading above it, and only the comment may stand above the first heading."""
    file = subject.file
    loose = _loose_rooms(file)
    if loose and not _missing(file):
        rooms = "this room is" if len(loose) == 1 else f"{count(len(loose), 'room')} are"
        yield Finding(
            loose[0].span,
            f"{rooms} above the first heading, and so in no set",
            help=f"a room goes under {listing([each.heading for each in RoomSet], 'or')}",
        )
    prose = next((room for room in file.sections[0].rooms if file.is_prose(room)), None)
    if prose and len(file.sections) > 1:
        yield Finding(
            prose.span,
            "this text is above the first heading, but not in a comment",
            help="put it between `/*` and `*/`",
        )


@check(
    INVALID_VALUE,
    wrong=example(top="/* 2 = wall, 500% */\n"),
    right=example(top="/* 2 = wall, 50% */\n"),
    beside=SMALL,
)
def invalid_value(subject: RoomsSubject) -> Iterator[Finding]:
    """A percentage in the legend is the chance that its tile appears, so it cannot be over 100."""
    file = subject.file
    for entry in file.legend.entries:
        setting = file.options.tiles.get(entry.spelling)
        if entry.percent_span and (entry.percent or 0) > 100 and (setting is None or setting.chance is None):
            yield Finding(
                entry.percent_span,
                f"the chance of {quote(entry.spelling)} is over 100%",
                help="a percentage in the legend is the tile's chance, from 0% to 100%",
            )
