"""Checks the headings, ids and colours of the two tables."""

import re
from collections.abc import Iterator

from levelsmith.formats.weaver.names import TabRole
from levelsmith.formats.weaver.rules.subject import WeaverSubject, retyped
from levelsmith.formats.weaver.tables import HEADINGS, CharacterTable, Scheme, read_color
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.phrases import listing
from levelsmith.text.suggestions import did_you_mean, nearest

_LONG_NUMBER = re.compile(rf"[0-9]{{{MAX_DIGITS + 1}}}")
_MOST_HEADINGS_TRIED = 100


@check(
    INVALID_VALUE,
    wrong="1,#e07a5f,#f2cc8",
    right="1,#e07a5f,#f2cc8f",
    file_name="colours.weaver.csv",
    beside={"lvl01.weaver.csv": "s,1"},
)
def invalid_value(subject: WeaverSubject) -> Iterator[Finding]:
    """A colour is not hex (`#e07a5f`, `e07a5f` or `#e75`), a row of colours does not begin with a level's
    number, a character's id is not like `3` or `npc03`, or the NPC tab lacks one of the columns `id`, `name`
    and `text`. A number may have nine digits.
    """
    for tab in subject.whole(TabRole.CHARACTERS):
        yield from _missing_columns(tab.character_table)
        yield from _bad_ids(tab.character_table)
    for tab in subject.whole(TabRole.COLORS):
        for scheme in tab.color_table.schemes:
            yield from _bad_scheme(scheme)


def _not_a(what: str, value: str) -> str:
    if strange := strange_character(value):
        cause = f": it has {strange}"
    else:
        cause = f": a number may have {MAX_DIGITS} digits" if _LONG_NUMBER.search(value) else ""
    return f"{quote(value)} is not a {what}{cause}"


def _missing_columns(table: CharacterTable) -> Iterator[Finding]:
    missing = [heading for heading in HEADINGS if heading not in table.columns]
    if not missing or not table.rows:
        return
    message = f"the NPC tab has no column headed {listing(missing, 'or')}"
    help = f"put a row with {listing(HEADINGS)} above the characters"
    if not table.columns:
        yield Finding(table.sheet.opening, message, help=help)
        return
    row = table.rows[table.heading_row][:_MOST_HEADINGS_TRIED]
    for x, value in enumerate(row):
        if x not in table.columns.values() and (meant := nearest(value, missing)):
            span = table.sheet.place(x, table.heading_row)
            yield Finding(
                span,
                message,
                help=f"change {quote(value)} to {meant}",
                fix=retyped(table.sheet, span, meant),
            )
            return
    span = table.sheet.place(min(table.columns.values()), table.heading_row)
    yield Finding(span, message, help=f"the headings are {listing(HEADINGS)}, in any order")


def _bad_ids(table: CharacterTable) -> Iterator[Finding]:
    for y, number in table.entries():
        if number is None:
            value = table.value("id", y)
            message = _not_a("character's id", value) if value else "this character has no id"
            yield Finding(
                table.sheet.place(table.columns["id"], y),
                message,
                help="write it as 3 or npc03",
            )


def _bad_scheme(scheme: Scheme) -> Iterator[Finding]:
    sheet = scheme.sheet
    if scheme.level is None:
        value = sheet.table.value(scheme.column, scheme.row)
        message = _not_a("level's number", value) if value else "these colours have no level's number"
        yield Finding(scheme.span, message, help="begin the row with 5 or lvl05")
        return
    for x, value in scheme.written():
        if read_color(value) is None:
            span = sheet.place(x, scheme.row)
            meant = read_color("#" + value.lstrip("#").lower().replace("o", "0").replace(" ", ""))
            if value.isdigit():
                meant = None
                help = "begin it with #, or the sheet takes it for a number and drops its first zeros"
            else:
                help = "write six hex digits, such as #e07a5f"
            message = _not_a("colour", value) + did_you_mean(meant)
            yield Finding(span, message, help=None if meant else help, fix=retyped(sheet, span, meant))
