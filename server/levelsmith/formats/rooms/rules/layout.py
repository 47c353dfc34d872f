"""syntax-error, extra-blank-line and not-portable"""

from collections.abc import Iterator
from itertools import pairwise

from levelsmith.formats.rooms.formatter import extra_blank_lines, indentation
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.rules.catalogue import EXTRA_BLANK_LINE
from levelsmith.formats.rooms.rules.examples import SMALL, example
from levelsmith.formats.rooms.rules.subject import Subject
from levelsmith.formats.rooms.syntax.parser import Comment, Damage, Gap, Remark
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import NOT_PORTABLE, SYNTAX_ERROR
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit

_SECOND_ROOM = "\n000000\n011000\n111111\n//Sides"


@check(
    SYNTAX_ERROR,
    wrong=example(top="/*\nL = ladder\n"),
    right=example(top="/*\nL = ladder\n*/\n"),
    beside=SMALL,
)
def syntax_error(subject: Subject) -> Iterator[Finding]:
    """The comment that describes the tiles stands between `/*` and `*/`. If one of them is missing, the
    comment is taken to end above the first heading or room, and the rest of the file is still checked.
    """
    source = subject.file.source
    for comment in subject.file.each(Comment):
        span = comment.span
        if comment.damage is Damage.UNCLOSED:
            fix = Fix("Close the comment", (Edit(span.after, f"{source.newline}*/"),))
            opening = source.span(span.start, span.start + 2)
            help = f"put `*/` after line {source.position(span.end).line}"
            yield Finding(opening, "this comment is never closed", help=help, fix=fix)
        elif comment.damage is Damage.UNOPENED:
            fix = Fix("Open the comment", (Edit(span.before, f"/*{source.newline}"),))
            closing = source.span(span.end - 2, span.end)
            yield Finding(closing, "this comment is never opened", help="put `/*` above it", fix=fix)


@check(
    EXTRA_BLANK_LINE,
    wrong=example("//Sides", "\n" + _SECOND_ROOM),
    right=example("//Sides", _SECOND_ROOM),
    beside=SMALL,
)
def extra_blank_line(subject: Subject) -> Iterator[Finding]:
    """The game expects exactly one blank line between two rooms."""
    file = subject.file
    between = (pair for section in file.sections for pair in pairwise(section.rooms))
    pair = next(between, None)
    for gap in file.each(Gap):
        while pair and pair[1].span.start < gap.span.start:
            pair = next(between, None)
        if pair and pair[0].span.end < gap.span.start and (extra := extra_blank_lines(file.source, gap)):
            yield Finding(
                extra,
                "more than one blank line between two rooms; the game expects exactly one",
                fix=Fix("Leave one blank line", (Edit(extra, ""),), safe=True),
            )


@check(NOT_PORTABLE, wrong=example("//Sides", "// sides"), right=example(), beside=SMALL)
def not_portable(subject: Subject) -> Iterator[Finding]:
    """Levelsmith reads headings in any letter case and with spaces after `//`, rows that are indented, and
    `// remarks`. The game's own file has none of these, and the game may not read them.
    """
    file = subject.file
    for section in file.sections:
        if section.heading and section.set and section.is_recognised:
            span, spelt = section.heading.span, section.set.heading
            if (written := file.source.read(span)) != spelt:
                fix = Fix(f"Change to {spelt}", (Edit(span, spelt),), safe=True)
                yield Finding(span, f"the game spells {quote(written)} as {spelt}", fix=fix)
    indents = [span for room in file.rooms if room.fits for span in indentation(file.source, room)]
    if indents:
        fix = Fix("Remove the indentation", tuple(Edit(span, "") for span in indents), safe=True)
        rows = "this row is" if len(indents) == 1 else f"{len(indents):,} rows are"
        yield Finding(indents[0], f"{rows} indented, and the game may take the blanks for tiles", fix=fix)
    yield from _remarks(file)


def _remarks(file: RoomsFile) -> Iterator[Finding]:
    """One finding for a run of lines, such as a room that is commented out."""
    source, last_line = file.source, -1
    for remark in file.each(Remark):
        if "levelsmith:" not in source.read(remark.span).lower():
            line = source.position(remark.span.start).line
            if line != last_line + 1:
                help = "move it into the comment at the top"
                yield Finding(
                    remark.span, "the game may take this remark for a heading or for tiles", help=help
                )
            last_line = line
