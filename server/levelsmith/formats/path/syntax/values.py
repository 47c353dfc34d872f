"""Reads the attributes of a definition that the grammar has accepted."""

import re
from collections.abc import Iterator

from levelsmith.formats.path.attributes import ATTRIBUTES, ATTRIBUTES_OF, COLOR, POINTS, Attribute, Element
from levelsmith.formats.path.syntax.outline import Parts, Setting
from levelsmith.formats.path.syntax.words import shown, within
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.finding import Finding, Fix, Related, Violation, misspelt, replacement
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count, listing
from levelsmith.text.suggestions import did_you_mean, nearest

MISSING_ATTRIBUTE = Rule(
    "missing-attribute", "A definition lacks a required attribute", Severity.ERROR, blocks=True
)
UNKNOWN_ATTRIBUTE = Rule(
    "unknown-attribute", "A definition has no such attribute", Severity.ERROR, blocks=True
)
DUPLICATE_ATTRIBUTE = Rule("duplicate-attribute", "An attribute is set twice", Severity.ERROR, blocks=True)

_WHOLE = re.compile(r"[-+]?([0-9]+)")
_DECIMAL = re.compile(rf"[-+]?[0-9]{{0,{MAX_DIGITS - 1}}}\.[0-9]+")
_HEX = re.compile(r"(?:#|0x)([0-9a-f]{6})", re.IGNORECASE)
_OTHER_WORDS = {"opacity": "alpha", "size": "scale", "tint": "color", "rgb": "color", "height": "z"}
_REQUIRED = {
    keyword: [name for name, each in own.items() if each.default is None]
    for keyword, own in ATTRIBUTES_OF.items()
}


class Values:
    def __init__(self, text: str, outline: Parts, keyword: Element) -> None:
        self._text, self._outline, self._keyword = text, outline, keyword
        self.numbers: dict[str, list[int]] = {}
        self.errors: list[Violation] = []
        self._given: dict[str, Setting] = {}
        unknown = []
        for setting in outline.settings:
            name = text[setting.name.start : setting.name.end].lower()
            if name not in ATTRIBUTES_OF[keyword]:
                unknown.append(setting)
            elif name in self._given:
                self._repeated(name, setting)
            else:
                self._given[name] = setting
                self._read(ATTRIBUTES[name], setting)
        missing = [name for name in _REQUIRED[keyword] if name not in self._given]
        for setting in unknown:
            self._unknown(setting, missing)
        # The rest of a definition that has no end may be yet to come.
        if missing and outline.is_closed:
            self._missing(missing)

    def _report(self, rule: Rule, finding: Finding) -> None:
        self.errors.append(Violation(rule, finding))

    def _texts(self, setting: Setting) -> list[str]:
        return [self._text[value.start : value.end] for value in setting.values]

    def _read(self, attribute: Attribute, setting: Setting) -> None:
        if len(setting.values) != attribute.values:
            self._report(INVALID_VALUE, _miscounted(attribute, setting, self._texts(setting)))
        elif attribute is not POINTS:
            texts = self._texts(setting)
            if error := next(_bad_numbers(attribute, setting, texts), None):
                self._report(INVALID_VALUE, error)
            else:
                self.numbers[attribute.name] = [int(value) for value in texts]

    def _repeated(self, name: str, setting: Setting) -> None:
        first = self._given[name]
        start = setting.name.start - (self._text[setting.name.start - 1] == " ")
        removal = Edit(within(start, setting.span.end), "")
        has_comment = "//" in self._text[start : setting.span.end]
        is_same = self._texts(first) == self._texts(setting) and not has_comment
        finding = Finding(
            setting.name,
            f"this {self._keyword} already has {name}",
            related=(Related(first.span, "first set here"),),
            fix=Fix(f"Remove the second {name}", (removal,), safe=is_same),
        )
        self._report(DUPLICATE_ATTRIBUTE, finding)

    def _unknown(self, setting: Setting, missing: list[str]) -> None:
        word = self._text[setting.name.start : setting.name.end]
        own = ATTRIBUTES_OF[self._keyword]
        free = [name for name in own if name not in self._given]
        meant = _OTHER_WORDS.get(word.lower()) or nearest(word, free) or next(iter(missing), None)
        if meant not in free or word.lower() in ATTRIBUTES:
            meant = None
        if meant in missing:
            missing.remove(meant)
        hint = f"a {self._keyword} takes {listing(list(own))}"
        if other := ATTRIBUTES.get(word.lower()):
            hint = f"{other.name} belongs to a {other.owner}; {hint}"
        message = f"a {self._keyword} has no attribute {shown(word)}"
        self._report(UNKNOWN_ATTRIBUTE, misspelt(setting.name, message, meant, help=hint))

    def _missing(self, names: list[str]) -> None:
        sample = "points=A,B,C" if self._keyword is Element.TRIANGLE else " ".join(f"{n}=0" for n in names)
        message = f"this {self._keyword} has no {listing(names, 'and no')}"
        finding = Finding(self._outline.head, message, help=f"write {sample} between the braces")
        self._report(MISSING_ATTRIBUTE, finding)


def _miscounted(attribute: Attribute, setting: Setting, texts: list[str]) -> Finding:
    given = shown(",".join(texts)) if 1 in (len(texts), attribute.values) else count(len(texts), "value")
    hexadecimal = _HEX.fullmatch(texts[0]) if attribute is COLOR and len(texts) == 1 else None
    meant = ",".join(map(str, bytes.fromhex(hexadecimal[1]))) if hexadecimal else None
    is_polygon = attribute is POINTS and len(texts) > POINTS.values
    return Finding(
        setting.value_span,
        f"{attribute.name} takes {attribute.takes}, not {given}{did_you_mean(meant)}",
        help="split a shape with more corners into triangles" if is_polygon else None,
        fix=replacement(setting.value_span, meant),
    )


def _bad_numbers(attribute: Attribute, setting: Setting, texts: list[str]) -> Iterator[Finding]:
    for span, text in zip(setting.values, texts, strict=True):
        whole = _WHOLE.fullmatch(text)
        if whole and len(whole[1]) > MAX_DIGITS:
            yield Finding(span, f"a number may have at most {MAX_DIGITS} digits")
        elif not whole or not attribute.least <= int(text) <= attribute.most:
            # A fraction in any other attribute is more likely a share of its range than a near miss.
            meant = str(round(float(text))) if attribute.least < 0 and _DECIMAL.fullmatch(text) else None
            message = f"{attribute.name} takes {attribute.takes}, not {shown(text)}"
            yield Finding(span, message, fix=replacement(span, meant))
