"""All that can be known of one statement without the rest of its file."""

from dataclasses import dataclass
from weakref import WeakValueDictionary

from levelsmith.formats.path.attributes import PLAIN, POINTS, Keyword, Look
from levelsmith.formats.path.geometry.plane import Spot
from levelsmith.formats.path.syntax import mistakes
from levelsmith.formats.path.syntax.outline import Outline, outline_of
from levelsmith.formats.path.syntax.values import Values
from levelsmith.formats.path.syntax.words import flaw_in_name
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.source import Span


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Statement:
    text: str
    outline: Outline
    keyword: Keyword | None
    name: str | None
    mistakes: tuple[Violation, ...]
    position: Spot | None = None
    """A point's, if it could be read."""
    look: Look = PLAIN
    corners: tuple[str, ...] = ()
    """The points that a triangle names. Unless it is sound, these are a guess, and need not be three."""

    @property
    def corner_spans(self) -> tuple[Span, ...]:
        return _corner_spans(self.text, self.outline) if self.corners else ()

    def read(self, span: Span) -> str:
        return self.text[span.start : span.end]


# A statement lives as long as a version of some file holds it, so an edit costs only what it changed.
_known: WeakValueDictionary[str, Statement] = WeakValueDictionary()


def statement_of(text: str) -> Statement:
    statement = _known.get(text)
    if statement is None:
        statement = _known[text] = _read(text)
    return statement


def _read(text: str) -> Statement:
    outline = outline_of(text)
    keyword = outline.keyword
    name = text[outline.name.start : outline.name.end] if outline.name else None
    spans = _corner_spans(text, outline) if keyword is Keyword.TRIANGLE else ()
    corners = tuple([text[span.start : span.end] for span in spans])
    if outline.mismatch:
        mistake = Violation(SYNTAX_ERROR, mistakes.explain(text, outline, outline.mismatch))
        return Statement(text, outline, keyword, name, (mistake,), corners=corners)
    assert keyword is not None
    values = Values(text, outline, keyword)
    found, numbers = values.mistakes, values.numbers
    if outline.name and name and (flaw := flaw_in_name(name)):
        message = f"expected a name of letters and digits, but this one holds {flaw}"
        found.append(Violation(SYNTAX_ERROR, Finding(outline.name, message)))
    if not outline.is_closed:
        found.append(Violation(SYNTAX_ERROR, mistakes.unclosed(text, outline)))
    x, y = numbers.pop("x", None), numbers.pop("y", None)
    position = (x[0], y[0]) if x and y else None
    return Statement(text, outline, keyword, name, tuple(found), position, _look(numbers), corners)


def _corner_spans(text: str, outline: Outline) -> tuple[Span, ...]:
    """Without `points`, the longest list is most likely that attribute, misspelt."""
    for name, values in outline.settings:
        if text[name.start : name.end].lower() == POINTS.name:
            return values
    longest = max((setting.values for setting in outline.settings), key=len, default=())
    return longest if len(longest) > 1 else ()


def _look(numbers: dict[str, list[int]]) -> Look:
    if not numbers:
        return PLAIN
    red, green, blue = numbers.get("color") or PLAIN.color
    scale, alpha, z = (numbers.get(name, [getattr(PLAIN, name)])[0] for name in ("scale", "alpha", "z"))
    return Look(scale, (red, green, blue), alpha, z)
