"""Checks the names and values of options."""

import re
from collections.abc import Iterator

from levelsmith.formats.pacman.model import PacmanMap, number_of
from levelsmith.formats.pacman.rules.examples import example
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.settings import HEIGHT, MAPCHANGE, MAPSTART, SETTINGS, WIDTH
from levelsmith.formats.pacman.syntax.lines import MapOption
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint import shared
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related, misspelt
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.characters import holding, quote
from levelsmith.text.edits import Edit, line_removal
from levelsmith.text.suggestions import Speller

MISSING_OPTION = Rule(
    "missing-option", "The header does not give the width or height", Severity.ERROR, blocks=True
)
UNKNOWN_OPTION = Rule("unknown-option", "The game has no such option", Severity.WARNING)
OPTION_CASE = Rule("option-case", "An option is spelt in the wrong letter case", Severity.WARNING)
DUPLICATE_OPTION = Rule("duplicate-option", "An option is set twice", Severity.WARNING)
_SIDES = {WIDTH: "width", HEIGHT: "height"}
_SYNONYMS = {"width": WIDTH, "w": WIDTH, "columns": WIDTH, "height": HEIGHT, "h": HEIGHT, "rows": HEIGHT}
_SCORED = example("x=5 | y=3 | dot_Score=1 | MAPSTART")


@check(MISSING_OPTION, wrong=example("y=3 | MAPSTART"), right=example())
def missing_option(subject: PacmanSubject) -> Iterator[Finding]:
    """The game needs `x` and `y`, the width and height of the level. All other options may be left out. The
    quick fix measures the map.
    """
    model = subject.model
    if not (model.has_map or model.options):
        return
    for key, size in ((WIDTH, model.drawing.width), (HEIGHT, model.drawing.height)):
        if key not in model.settings:
            yield Finding(
                model.map_heading,
                f"the header does not give {key}, the {_SIDES[key]} of the level",
                help=f"the map measures {key}={size}" if size else f"add a line {key}={_SIDES[key].upper()}",
                fix=Fix(f"Insert {key}={size}", (_insertion(model, key, size),)) if size else None,
            )


def _insertion(model: PacmanMap, key: str, size: int) -> Edit:
    source, width = model.source, model.settings.get(WIDTH)
    if width and width.alone and width not in model.drawing.late:
        return Edit(width.span.after, f"{source.newline}{key}={size}")
    return Edit(source.span(source.start, source.start), f"{key}={size}{source.newline}")


@check(shared.INVALID_VALUE, wrong=example("x=5 | y=3 | dot_Score=ten | MAPSTART"), right=_SCORED)
def invalid_value(subject: PacmanSubject) -> Iterator[Finding]:
    """`x`, `y` and the probabilities take a whole number from 1 up. Scores and respawn times take one from 0
    up. `mapchange` takes the name of a map.
    """
    for option in subject.model.options:
        if option.key is None or option.guessed:
            continue
        if not option.value.text:
            usage = f"{option.key}={SETTINGS[option.key].placeholder}"
            yield Finding(option.span, f"{option.key} has no value", help=f"write {usage}")
        elif option.key != MAPCHANGE and number_of(option) is None:
            yield _bad_number(option, option.key)


def _bad_number(option: MapOption, key: str) -> Finding:
    text, span = option.value
    if text.isascii() and text.isdigit() and len(text) > MAX_DIGITS:
        return Finding(span, f"a number may have at most {MAX_DIGITS} digits")
    message = f"{key} takes a whole number from {SETTINGS[key].least} up, not {quote(text)}{holding(text)}"
    advice = None
    if re.search("//|#", text):
        advice = "the game allows no comments in a map file"
    elif key.endswith("probability"):
        advice = "it is no fraction or percentage: 4 means every fourth time"
    return Finding(span, message, help=advice)


@check(UNKNOWN_OPTION, wrong=example("x=5 | y=3 | dots_Score=1 | MAPSTART"), right=_SCORED)
def unknown_option(subject: PacmanSubject) -> Iterator[Finding]:
    """The game has no option of this name, so the line sets nothing. The quick fix takes the nearest name."""
    speller = Speller()
    for option in subject.model.header.options:
        if option.key is not None:
            continue
        name, span = option.name
        message = f"the game has no option {quote(name)}"
        if name.lower() == "dot_probability":
            yield Finding(span, message, note="a dot always comes back as a dot")
        else:
            meant = _SYNONYMS.get(name.lower()) or speller.nearest(name, tuple(SETTINGS))
            yield misspelt(span, message, meant)


@check(OPTION_CASE, wrong=example("x=5 | y=3 | dot_score=1 | MAPSTART"), right=_SCORED)
def option_case(subject: PacmanSubject) -> Iterator[Finding]:
    """An option or `MAPSTART` differs from the game's spelling in letter case alone. Levelsmith reads it as
    meant, but the game may not. `--fix` respells it.
    """
    header = subject.model.header
    words = [(option.name, option.key) for option in header.options if option.key and not option.guessed]
    for word, right in [*words, *([(header.marker, MAPSTART)] if header.marker else [])]:
        if word.text != right and word.text.lower() == right.lower():
            fix = Fix.of(f"Change to {right}", word.span, right, safe=True)
            yield Finding(word.span, f"the game spells {quote(word.text)} as {right}", fix=fix)


@check(
    DUPLICATE_OPTION,
    wrong=example("x=5 | y=3 | dot_Score=5 | dot_Score=1 | MAPSTART"),
    right=_SCORED,
)
def duplicate_option(subject: PacmanSubject) -> Iterator[Finding]:
    """Only `mapchange` may be set more than once. For any other option Levelsmith takes the last value, but
    the game may take another. The quick fix removes the earlier line.
    """
    model = subject.model
    seen: dict[str, MapOption] = {}
    for option in model.header.options:
        if option.key is None or option.key == MAPCHANGE or option.guessed:
            continue
        if earlier := seen.get(option.key):
            edits = (line_removal(model.source, earlier.span),)
            yield Finding(
                option.span,
                f"{option.key} is set twice",
                help="keep one of the two",
                related=(Related(earlier.span, "it is already set here"),),
                fix=Fix("Remove the earlier line", edits) if earlier.alone else None,
            )
        seen[option.key] = option
