"""The checks for errors that one statement shows alone."""

import re
from collections.abc import Iterator

from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.rules.examples import GATE, YARD, ending_in
from levelsmith.formats.path.syntax.values import DUPLICATE_ATTRIBUTE, MISSING_ATTRIBUTE, UNKNOWN_ATTRIBUTE
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR
from levelsmith.text.characters import describe
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count
from levelsmith.text.source import Span

_ODD_SPACES = re.compile(r"//[^\r\n]*|((?:[^\S \t-\r]|[\u200b\ufeff\x1a])+)")
_ODD_IN_ASCII = "\x1a\x1c\x1d\x1e\x1f"


@check(SYNTAX_ERROR, wrong=ending_in("point gate { x=150 y=180", YARD), right=ending_in(GATE, YARD))
def syntax_error(mesh: Mesh) -> Iterator[Finding]:
    """A path is a list of `point NAME { ... }` and `triangle NAME { ... }`, where a triangle's name is
    optional. A name is made of letters and digits. Attributes are written `name=value`, with spaces between
    them.

    A broken definition costs one finding, and the rest of the file is still checked.
    """
    source = mesh.file.source  # The parser's own findings of this rule are the document's `parse_errors`.
    if source.text.isascii() and not any(character in source.text for character in _ODD_IN_ASCII):
        return
    kinds: dict[str, list[Span]] = {}
    for match in _ODD_SPACES.finditer(source.text):
        if match[1]:
            kinds.setdefault(match[1][0], []).append(source.span(*match.span()))
    for character, spans in kinds.items():
        yield Finding(
            spans[0],
            f"expected a plain space, found {describe(character)}",
            note=f"it is in {count(len(spans) - 1, 'more place')} too" if len(spans) > 1 else None,
            fix=Fix("Change to plain spaces", tuple(Edit(span, " ") for span in spans), safe=True),
        )


unknown_attribute = parse_error(
    UNKNOWN_ATTRIBUTE,
    """A point takes `x`, `y`, `scale`, `color`, `alpha` and `z`. A triangle takes only `points`.""",
    wrong=ending_in("point gate { x=150 y=180 colour=255,200,120 }", YARD),
    right=ending_in("point gate { x=150 y=180 color=255,200,120 }", YARD),
)


missing_attribute = parse_error(
    MISSING_ATTRIBUTE,
    """A point needs `x` and `y`, and a triangle needs `points`. The other attributes have defaults.""",
    wrong=ending_in("point gate { x=150 }", YARD),
    right=ending_in(GATE, YARD),
)


duplicate_attribute = parse_error(
    DUPLICATE_ATTRIBUTE,
    """A definition sets one attribute twice, and nothing says which value counts. If the two are the same,
    `--fix` removes the second.""",
    wrong=ending_in("point gate { x=150 y=180 x=160 }", YARD),
    right=ending_in(GATE, YARD),
)


invalid_value = parse_error(
    INVALID_VALUE,
    """All numbers are whole. `scale` is 0 or more, `alpha` is 0 to 255, and `color` is three numbers from 0
    to 255. `x`, `y` and `z` may be negative. `points` takes exactly three names.""",
    wrong=ending_in("point gate { x=150 y=180 alpha=300 }", YARD),
    right=ending_in("point gate { x=150 y=180 alpha=255 }", YARD),
)
