"""invalid-value"""

import re
from collections.abc import Iterator

from levelsmith.formats.weaver.characters import HEADINGS, Cast
from levelsmith.formats.weaver.names import Role
from levelsmith.formats.weaver.rules.review import Review, retyped
from levelsmith.formats.weaver.schemes import Scheme, read_colour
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
def invalid_value(review: Review) -> Iterator[Finding]:
    """A colour is not hex (`#e07a5f`, `e07a5f` or `#e75`), a row of colours does not begin with a level's
    number, a character's id is not like `3` or `npc03`, or the NPC tab lacks one of the columns `id`, `name`
    and `text`. A number may have nine digits.
    """
    for tab in review.whole(Role.CHARACTERS):
        yield from _missing_columns(tab.cast)
        yield from _bad_ids(tab.cast)
    for tab in review.whole(Role.COLOURS):
        for scheme in tab.swatchbook.schemes:
            yield from _bad_scheme(scheme)


def _not_a(what: str, value: str) -> str:
    if strange := strange_character(value):
        cause = f": it has {strange}"
    else:
        cause = f": a number may have {MAX_DIGITS} digits" if _LONG_NUMBER.search(value) else ""
    return f"{quote(value)} is not a {what}{cause}"


def _missing_columns(cast: Cast) -> Iterator[Finding]:
    missing = [heading for heading in HEADINGS if heading not in cast.columns]
    if not missing or not cast.rows:
        return
    message = f"the NPC tab has no column headed {listing(missing, 'or')}"
    help = f"put a row with {listing(HEADINGS)} above the characters"
    if not cast.columns:
        yield Finding(cast.sheet.opening, message, help=help)
        return
    row = cast.rows[cast.heading_row][:_MOST_HEADINGS_TRIED]
    for x, value in enumerate(row):
        if x not in cast.columns.values() and (meant := nearest(value, missing)):
            span = cast.sheet.place(x, cast.heading_row)
            yield Finding(
                span, message, help=f"change {quote(value)} to {meant}", fix=retyped(cast.sheet, span, meant)
            )
            return
    span = cast.sheet.place(min(cast.columns.values()), cast.heading_row)
    yield Finding(span, message, help=f"the headings are {listing(HEADINGS)}, in any order")


def _bad_ids(cast: Cast) -> Iterator[Finding]:
    for y, number in cast.entries():
        if number is None:
            value = cast.value("id", y)
            message = _not_a("character's id", value) if value else "this character has no id"
            yield Finding(cast.sheet.place(cast.columns["id"], y), message, help="write it as 3 or npc03")


def _bad_scheme(scheme: Scheme) -> Iterator[Finding]:
    sheet = scheme.sheet
    if scheme.level is None:
        value = sheet.table.value(scheme.column, scheme.row)
        message = _not_a("level's number", value) if value else "these colours have no level's number"
        yield Finding(scheme.span, message, help="begin the row with 5 or lvl05")
        return
    for x, value in scheme.written():
        if read_colour(value) is None:
            span = sheet.place(x, scheme.row)
            meant = read_colour("#" + value.lstrip("#").lower().replace("o", "0").replace(" ", ""))
            if value.isdigit():
                meant, help = (
                    None,
                    "begin it with #, or the sheet takes it for a number and drops its first zeros",
                )
            else:
                help = "write six hex digits, such as #e07a5f"
            message = _not_a("colour", value) + did_you_mean(meant)
            yield Finding(span, message, help=None if meant else help, fix=retyped(sheet, span, meant))
