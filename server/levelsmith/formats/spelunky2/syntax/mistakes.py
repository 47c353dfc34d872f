"""Says what is wrong with a line that does not fit the grammar."""

import re

from levelsmith.formats.spelunky2.syntax.lines import BLANKS, PREFIXES, Line, LineKind
from levelsmith.formats.spelunky2.vocabulary import SETTINGS
from levelsmith.lint.finding import Finding, replacement
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.phrases import count
from levelsmith.text.source import Source, Span

_PARTS = re.compile(r"..([^ \t]*)[ \t]*(.*)", re.DOTALL)
_FORMS = {
    LineKind.SETTING: ("setting", r"\-mount_chance 500 or \-size 4 4"),
    LineKind.TILE_CODE: ("tile code", r"\?floor 1, \?floor%50 2 or \?spikes%25%floor ^"),
    LineKind.CHANCE: ("chance", r"\+snake 30 or \+snake 30, 25, 20, 15"),
    LineKind.SECTION: ("section", r"\.path_normal"),
    LineKind.FLAG: ("flag", r"\!flip, one to a line"),
}


def explain(source: Source, line: Line) -> Finding:
    noun, form = _FORMS[line.kind]
    parts = _PARTS.fullmatch(line.text)
    assert parts is not None
    name, value = parts.groups()
    name_span, value_span = (source.span(*(line.start + at for at in parts.span(n))) for n in (1, 2))
    whole, fix = source.span(line.start, line.end), None
    if not name and value:
        span, message = whole, f"a blank parts {quote(line.text[:2])} from the {noun}'s name"
        fix = replacement(whole, line.text[:2] + value)
    elif not name:
        span, message = whole, f"the {noun} has no name"
    elif reason := _name_fault(line.kind, name):
        span, message = name_span, reason
        fix = replacement(span, name.lower()) if not _name_fault(line.kind, name.lower()) else None
    elif line.kind in (LineKind.SECTION, LineKind.FLAG):
        span, message = value_span, f"{quote(value)} follows the {noun}'s name; a comment starts with //"
    elif not value:
        lacking = "character" if line.kind is LineKind.TILE_CODE else "value"
        span, message = whole, f"{quote(name)} has no {lacking}"
    else:
        span, message = value_span, _value_fault(line.kind, value)
    return Finding(span, message, help=f"write it like {form}", fix=fix)


def _name_fault(kind: LineKind, name: str) -> str | None:
    allowed = {LineKind.TILE_CODE: "%", LineKind.SECTION: "-"}.get(kind, "")
    if other := re.search("/" if kind is LineKind.FLAG else f"[^a-z0-9_{allowed}]", name):
        what = strange_character(other[0]) or quote(other[0])
        return f"the name {quote(name)} holds {what}; a name has only lower-case letters, digits and _"
    if kind is LineKind.TILE_CODE and not re.fullmatch(r"\w+(%\d\d?(%\w+)?)?", name):
        return f"{quote(name)} is not NAME, NAME%N or NAME%N%OTHER, with N from 0 to 99"
    return None


def _value_fault(kind: LineKind, value: str) -> str:
    strange = strange_character(value)
    if kind is LineKind.TILE_CODE:
        cause = f", one of them {strange}" if strange else ""
        return f"a tile code is one character, but {quote(value)} has {len(value):,}{cause}"
    if strange:
        return f"the value {quote(value)} holds {strange}"
    if kind is LineKind.SETTING:
        return f"{quote(value)} is not a number, or two for a size"
    numbers = [number.strip(BLANKS) for number in value.split(",")]
    if all(re.fullmatch(r"-?\d+", number) for number in numbers):
        return f"a chance has one value or four, but this has {len(numbers):,}"
    return f"{quote(value)} is not a whole number, or four with commas between"


def setting_fault(source: Source, line: Line) -> Finding | None:
    """For a setting that fits the grammar. Nothing is known of the values of an unknown one."""
    name, *values = line.words
    if name.text not in SETTINGS:
        return None
    span = source.span(values[0].start, values[-1].end)
    if len(values) != (2 if name.text == "size" else 1):
        wanted = "two numbers, the width and the height in rooms" if name.text == "size" else "one number"
        return Finding(span, f"{name.text} takes {wanted}, but has {len(values):,}")
    if name.text != "liquid_gravity" and any("." in value.text for value in values):
        return Finding(span, f"{name.text} takes no decimals")
    return None


def misplaced(source: Source, line: Line) -> Finding:
    span = source.span(line.start, line.end)
    if line.kind is LineKind.FLAG:
        return Finding(span, "a flag stands before the first section", help="put it directly above a room")
    noun = _FORMS[line.kind][0]
    return Finding(span, f"a {noun} stands inside a section", help=r"move it above the first \. line")


def stray(source: Source, lines: list[Line]) -> Finding:
    """For a run of lines before the first section that are no directives."""
    first = lines[0]
    span = source.span(first.start, first.end)
    note = f"the same goes for the next {count(len(lines) - 1, 'line')}" if lines[1:] else None
    if meant := meant_directive(first.text):
        return Finding(span, "a directive starts with a backslash", note, fix=replacement(span, meant))
    if first.text.startswith("\\"):
        message = f"no directive starts with {quote(first.text[:2])}"
        return Finding(span, message, note, help=f"they start with {' '.join(PREFIXES)}")
    strange = strange_character(first.text[0])
    message = f"{strange or 'text'} stands before the first section"
    return Finding(
        span, message, note, help=r"put a header such as \.side above rooms, and // before a comment"
    )


def meant_directive(text: str) -> str | None:
    """The directive that a line would be with a backslash in front, or in place of its slash."""
    match = re.fullmatch(r"/?([-?%+.!][a-z]{3}.*)", text)
    return "\\" + match[1] if match else None


def line_span(source: Source, line: Line) -> Span:
    return source.span(line.start, line.end)
