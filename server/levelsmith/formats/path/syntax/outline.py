"""Finds the parts of a statement: by the grammar or, if the statement is broken, by a best guess."""

from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from lark import Token, Tree

from levelsmith.caching import weak_cache
from levelsmith.formats.path.attributes import ATTRIBUTES, Element
from levelsmith.formats.path.syntax.words import GRAMMAR, KEYWORDS, WORTH_GUESSING, is_sign, within, words
from levelsmith.text.source import Span, Word
from levelsmith.text.statements import Mismatch, branches, extent, tokens
from levelsmith.text.suggestions import nearest

_ZEROS = str.maketrans("123456789", "0" * 9)
_ASSIGNS = ("=", ":")


class Setting(NamedTuple):
    """An attribute as it is written: `name=value,value`."""

    name: Span
    values: tuple[Span, ...]

    @property
    def span(self) -> Span:
        return self.name.to(self.values[-1]) if self.values else self.name

    @property
    def value_span(self) -> Span:
        return self.values[0].to(self.values[-1])


@dataclass(frozen=True)
class Parts:
    keyword: Element | None
    """The kind of definition, or None for text that resembles neither."""
    first_word: Span
    name: Span | None
    settings: tuple[Setting, ...]
    is_closed: bool
    mismatch: Mismatch | None = None

    @property
    def head(self) -> Span:
        return self.first_word.to(self.name or self.first_word)


def outline_of(text: str) -> Parts:
    """Ignores digits: thousands of numbered points then share a few outlines."""
    return _outline_of(text.translate(_ZEROS))


@weak_cache
def _outline_of(text: str) -> Parts:
    parsed = GRAMMAR.parse("definition", text)
    return _guessed(text, parsed) if isinstance(parsed, Mismatch) else _parsed(parsed)


def _parsed(tree: Tree[Token]) -> Parts:
    first, second, *_ = own = tokens(tree)
    spans = ([within(*extent(token)) for token in tokens(branch)] for branch in branches(tree))
    return Parts(
        Element(tree.data),
        within(*extent(first)),
        within(*extent(second)) if second.type == "WORD" else None,
        tuple(Setting(name, tuple(values)) for name, *values in spans),
        is_closed=own[-1].type == "CLOSE",
    )


def _guessed(text: str, mismatch: Mismatch) -> Parts:
    """Keeps a broken point's name defined, and a broken triangle's corners in use."""
    found = list(islice(words(text), WORTH_GUESSING))
    texts = [*(word.text for word in found), "", ""]
    keys = {index for index in range(len(found)) if texts[index + 1] in _ASSIGNS and texts[index + 2] != "{"}
    if texts[0].lower() in KEYWORDS:
        keys.discard(0)
    before_body = takewhile(lambda word: word.text != "{", found[: min(keys, default=len(found))])
    head = [word for word in before_body if not is_sign(word)]
    settings: list[tuple[Word, list[Span]]] = []
    for index, word in enumerate(found):
        if is_sign(word) or (head and word.start <= head[-1].start):
            continue
        if index in keys or (not settings and word.text.lower() in ATTRIBUTES):
            settings.append((word, []))
        elif settings:
            settings[-1][1].append(word.span)
    owners = (ATTRIBUTES[name].owner for key, _ in settings if (name := key.text.lower()) in ATTRIBUTES)
    keyword = KEYWORDS.get(found[0].text.lower()) or next(owners, None)
    return Parts(
        keyword,
        found[0].span,
        _guessed_name(head, keyword) if keyword and head else None,
        tuple(Setting(key.span, tuple(values)) for key, values in settings) if keyword else (),
        is_closed=text.endswith("}"),
        mismatch=mismatch,
    )


def _guessed_name(head: list[Word], keyword: Element) -> Span | None:
    first = head[0]
    if len(head) > 1:
        return (head[1] if first.text.lower() == keyword else head[-1]).span
    if first.text.lower().startswith(keyword) and len(first.text) > len(keyword):
        return within(first.start + len(keyword), first.end)
    return None if nearest(first.text, KEYWORDS) else first.span
