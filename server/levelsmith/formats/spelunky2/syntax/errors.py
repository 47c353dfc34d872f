"""Says what is wrong with a line that does not fit the grammar."""

import re

from levelsmith.formats.spelunky2.syntax.lines import PREFIXES, WITH_VALUES, LineKind, LvlLine
from levelsmith.formats.spelunky2.vocabulary import SETTINGS
from levelsmith.lint.finding import Finding, replacement
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.phrases import count
from levelsmith.text.source import BLANKS

_PARTS = re.compile(r"..([^ \t]*)[ \t]*(.*)", re.DOTALL)
_FORMS = {
    LineKind.SETTING: ("setting", r"\-mount_chance 500 or \-size 4 4"),
    LineKind.TILE_CODE: ("tile code", r"\?floor 1, \?floor%50 2 or \?spikes%25%floor ^"),
    LineKind.CHANCE: ("chance", r"\+snake 30 or \+snake 30, 25, 20, 15"),
    LineKind.SECTION: ("section", r"\.path_normal"),
    LineKind.FLAG: ("flag", r"\!flip, one to a line"),
}


def explain(line: LvlLine) -> Finding:
    noun, form = _FORMS[line.kind]
    parts = _PARTS.fullmatch(line.text)
    assert parts is not None
    (name, value), fix = parts.groups(), None
    span = line.part(*parts.span(2)) if name and value else line.span
    if not name and value:
        message = f"a blank parts {quote(line.text[:2])} from the {noun}'s name"
        fix = replacement(span, line.text[:2] + value)
    elif not name:
        message = f"the {noun} has no name"
    elif other := re.search("/" if line.kind is LineKind.FLAG else r"\s", name):
        span = line.part(*parts.span(1))
        message = f"the name {quote(name)} holds {strange_character(other[0]) or quote(other[0])}"
    elif line.kind not in WITH_VALUES:
        message = f"{quote(value)} follows the {noun}'s name; a comment starts with //"
    elif not value:
        message = f"{quote(name)} has no {'character' if line.kind is LineKind.TILE_CODE else 'value'}"
    else:
        message = _value_fault(line.kind, value)
    return Finding(span, message, help=f"write it like {form}", fix=fix)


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
    if all(re.fullmatch(r"[-+]?\d+", number) for number in numbers):
        return f"a chance has one value or four, but this has {len(numbers):,}"
    return f"{quote(value)} is not a whole number, or four with commas between"


def setting_fault(line: LvlLine) -> Finding | None:
    """Judges a setting that fits the grammar. Nothing is known of the values of an unknown setting."""
    name, values = line.name, line.words[1:]
    span = values[0].span.to(values[-1].span)
    if name in SETTINGS and len(values) != (2 if name == "size" else 1):
        wanted = "two numbers, the width and the height in rooms" if name == "size" else "one number"
        return Finding(span, f"{name} takes {wanted}, but has {len(values):,}")
    if name in SETTINGS and name != "liquid_gravity" and any("." in value.text for value in values):
        return Finding(span, f"{name} takes no decimals")
    return None


def misplaced(line: LvlLine) -> Finding:
    if line.kind is LineKind.FLAG:
        message = "a flag stands before the first section"
        return Finding(line.span, message, help="put it directly above a room")
    noun = _FORMS[line.kind][0]
    return Finding(line.span, f"a {noun} stands inside a section", help=r"move it above the first \. line")


def stray(lines: list[LvlLine]) -> Finding:
    """Reports a run of lines before the first section that are no directives."""
    text, span = lines[0].text, lines[0].span
    note = f"the same goes for the next {count(len(lines) - 1, 'line')}" if lines[1:] else None
    if meant := meant_directive(text):
        return Finding(span, "a directive starts with a backslash", note, fix=replacement(span, meant))
    if text.startswith("\\"):
        prefixes = " ".join(prefix for prefix, kind in PREFIXES.items() if kind in _FORMS)
        message = f"no directive starts with {quote(text[:2])}"
        return Finding(span, message, note, f"they start with {prefixes}")
    message = f"{strange_character(text[0]) or 'text'} stands before the first section"
    return Finding(span, message, note, r"put a header such as \.side above rooms, and // before a comment")


def meant_directive(text: str) -> str | None:
    """Returns the directive that a line would be with a backslash in front, or in place of its slash."""
    match = re.fullmatch(r"/?([-?%+.!][a-z]{3}.*)", text)
    return "\\" + match[1] if match else None
