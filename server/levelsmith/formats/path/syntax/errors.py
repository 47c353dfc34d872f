"""Says what was expected where a statement left the grammar, and what was probably meant."""

from itertools import islice, takewhile

from levelsmith.formats.path.attributes import ATTRIBUTES, Element
from levelsmith.formats.path.syntax.outline import Parts
from levelsmith.formats.path.syntax.words import (
    FOREIGN_COMMENT,
    KEYWORDS,
    WORTH_GUESSING,
    is_sign,
    shown,
    within,
    words,
)
from levelsmith.lint.finding import Finding, Fix, misspelt, replacement
from levelsmith.text.characters import QUOTES, quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Word
from levelsmith.text.statements import Mismatch
from levelsmith.text.suggestions import nearest

USAGE = {Element.POINT: "point NAME { x=X y=Y }", Element.TRIANGLE: "triangle NAME { points=A,B,C }"}


def unclosed(text: str, outline: Parts) -> Finding:
    end = within(len(text), len(text))
    last = outline.settings[-1].span if outline.settings else within(len(text) - 1, len(text))
    return Finding(last, f"expected `}}` to close this {outline.keyword}", fix=Fix.of("Add }", end, " }"))


def explain(text: str, outline: Parts, mismatch: Mismatch) -> Finding:
    before = list(takewhile(lambda word: word.end <= mismatch.offset, words(text)))
    every = [*before, *islice(words(text, before[-1].end if before else 0), WORTH_GUESSING)]
    found = every[len(before)] if len(before) < len(every) else None
    comments = (word for word in every[: len(before) + 1] if FOREIGN_COMMENT.match(text, word.start))
    if comment := next(comments, None):
        return _foreign_comment(comment)
    if found and not before:
        return _not_a_definition(found, outline)
    assert outline.keyword is not None
    if found and found.text in QUOTES:
        edits = tuple(Edit(word.span, "") for word in every if word.text in QUOTES)
        message = f"found {shown(found.text)}, but names and values take no quotes"
        return Finding(found.span, message, fix=Fix("Remove the quotes", edits))
    if all(word.text != "{" for word in before):
        return _in_head(every, before, found, outline.keyword)
    return _in_body(every, before, found, outline.keyword)


def _foreign_comment(comment: Word) -> Finding:
    sign = within(comment.start, comment.start + (1 if comment.text[0] in "#;" else 2))
    fix = None if comment.text.startswith("/*") else replacement(sign, "//")
    return Finding(sign, "a comment starts with `//` and runs to the end of the line", fix=fix)


def _not_a_definition(found: Word, outline: Parts) -> Finding:
    expected = f"expected `point` or `triangle`, found {shown(found.text)}"
    if found.text in "};,":
        cause = "this `}` closes nothing" if found.text == "}" else "nothing is needed between definitions"
        return Finding(found.span, expected, note=cause, fix=Fix.of(f"Remove {found.text}", found.span, ""))
    meant = nearest(found.text, KEYWORDS)
    if outline.name and outline.name.end == found.end:
        meant = f"{outline.keyword} {found.text[outline.name.start - found.start :]}"
    hint = f"write {USAGE[outline.keyword or Element.POINT]}, or start a comment with //"
    return misspelt(found.span, expected, meant, help=hint)


def _in_head(every: list[Word], before: list[Word], found: Word | None, keyword: Element) -> Finding:
    usage = f"write {USAGE[keyword]}"
    if len(before) == 1:
        wanted = "the point's name" if keyword is Element.POINT else "a name or `{`"
        return _expected(wanted, before, found, usage)
    if found and not is_sign(found) and any(word.text == "{" for word in every):
        return _expected("`{`", before, found, "a name is one word, of letters and digits")
    if found and found.text == "=" and before[-1].text.lower() in ATTRIBUTES:
        return _in_head(every, before[:-1], before[-1], keyword)
    if found and found.text.lower() in ATTRIBUTES:
        return _expected("`{`", before, found, fix=Fix.of("Add {", found.span.before, "{ "))
    return _expected("`{`", before, found, usage)


def _in_body(every: list[Word], before: list[Word], found: Word | None, keyword: Element) -> Finding:
    sign, last = before[-2], before[-1]
    if last.text in ("=", ","):
        return _expected("a value" if last.text == "=" else "another value", before, found)
    if found and found.text == "=" and sign.text == ",":
        return _separated(every, sign)
    if found and found.text == "=" and sign.text == "=":
        if last.text.lower() in ATTRIBUTES:
            name = before[-3]
            return Finding(name.span.to(sign.span), f"expected a value after {quote(name.text + '=')}")
        return Finding(last.span, f"expected a space before the next attribute in {quote(last.text + '=')}")
    if last.text == "{" or sign.text in ("=", ","):
        if found and found.text == ";":
            return _expected("`,`", before, found) if _is_short_list(before) else _separated(every, found)
        return _expected("an attribute or `}`", before, found)
    if found and found.text == ":":
        edits = tuple(Edit(word.span, "=") for word in every if word.text == ":")
        return _expected("`=`", before, found, fix=Fix("Change to =", edits))
    if last.text.lower() in ATTRIBUTES:
        return _expected("`=`", before, found)
    if _is_short_list(before[:-1]):
        return Finding(last.span, f"expected `,` between {quote(sign.text)} and {quote(last.text)}")
    return _expected("an attribute or `}`", before[:-1], last, f"write {USAGE[keyword]}")


def _is_short_list(before: list[Word]) -> bool:
    texts = [word.text.lower() for word in before]
    sign = max((index for index, text in enumerate(texts) if text == "="), default=0)
    attribute = ATTRIBUTES.get(texts[sign - 1]) if sign else None
    return attribute is not None and texts[sign:].count(",") + 1 < attribute.values


def _separated(every: list[Word], sign: Word) -> Finding:
    """Reports attributes that are written as a list, with commas or semicolons between them."""
    texts = [*(word.text for word in every), "", ""]

    def is_glued(index: int) -> bool:
        return texts[index + 1] not in ("", "}") and every[index + 1].start == every[index].end

    edits = tuple(
        Edit(word.span, " " if is_glued(index) else "")
        for index, word in enumerate(every)
        if word.text == ";" or (word.text == "," and (texts[index + 2] == "=" or texts[index + 1] == "}"))
    )
    message = f"expected only a space after an attribute, found {quote(sign.text)}"
    return Finding(sign.span, message, fix=Fix(f"Remove {sign.text}", edits))


def _expected(
    what: str, before: list[Word], found: Word | None, help: str | None = None, fix: Fix | None = None
) -> Finding:
    message = f"expected {what} after {quote(before[-1].text)}"
    if found is None:
        return Finding(before[-1].span, message, help=help, fix=fix)
    return Finding(found.span, f"{message}, found {shown(found.text)}", help=help, fix=fix)
