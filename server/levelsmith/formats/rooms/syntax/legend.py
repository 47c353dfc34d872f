"""Reads the entries of the comment that describes the tiles, such as `2 = wall, 50%`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from levelsmith.formats.rooms.syntax.parser import GRAMMAR, Comment, Damage
from levelsmith.text.phrases import shortened
from levelsmith.text.source import Source, Span
from levelsmith.text.statements import Mismatch, StatementParser, branches, extent, tokens
from levelsmith.tilemap.kinds import TileKind

_KIND_WORDS = {
    **dict.fromkeys(("empty", "air", "nothing"), TileKind.OPEN),
    **dict.fromkeys(("ladder", "rope", "vine", "chain"), TileKind.LADDER),
    **dict.fromkeys(("platform", "ledge", "bridge", "plank"), TileKind.PLATFORM),
    **dict.fromkeys(("spike", "lava", "trap", "hazard", "fire", "acid", "thorn"), TileKind.HAZARD),
    **dict.fromkeys(("wall", "solid", "block", "ground", "boulder", "crate", "pillar"), TileKind.SOLID),
}
_MATERIALS = dict.fromkeys(("rock", "stone", "sandstone", "brick", "dirt", "earth"), TileKind.SOLID)
"""These give the kind only where no other word of their phrase says what is made of them."""
_WORD = re.compile(r"[^\W\d_]+")
_PERCENTAGE = re.compile(r"(?<!\d)(\d+(?:[.,]\d+)?)\s?(?:%|per ?cent\b)", re.IGNORECASE)
_END_OF_PHRASE = re.compile(
    r"[,;:(/]|\s[-\u2013]\s|\b(?:of|on|in|at|to|by|for|from|with|or|and|that|which|above|below|under|over)\b"
    r"|\b(?:\w+ing )?(?:up|down|left|right)\b",
    re.IGNORECASE,
)
_VAGUE_WORDS = {
    *("a", "an", "the", "be", "being", "chance", "percent"),
    *("tile", "cell", "space", "piece", "top", "edge", "corner", "segment", "pool", "pit", "lake"),
    *_MATERIALS,
}
"""Words that leave it to another to say what a thing is, as in "lava pool" and "solid rock"."""
_LONGEST_NAME = 60


@dataclass(frozen=True)
class TileEntry:
    """What the comment says of one character."""

    spelling: str
    span: Span
    """The character itself."""
    description: Span
    name: str
    main_word: str
    """The word of the description that decides the kind."""
    overruled_word: str | None
    """Another word of it, which would give another kind."""
    percent: float | None
    percent_span: Span | None

    @property
    def kind(self) -> TileKind | None:
        return _kind_named(self.main_word)

    @property
    def is_floor(self) -> bool:
        """A floor is solid when seen from the side, and open when seen from above."""
        return _singular(self.main_word) == "floor"


def _kind_named(word: str) -> TileKind | None:
    return _KIND_WORDS.get(_singular(word)) or _MATERIALS.get(_singular(word))


def _main_word(description: str) -> str:
    """Returns the last noun of the first phrase: "torch" of "wall torch", "rope" of "rope on a wall"."""
    for phrase in _END_OF_PHRASE.split(description):
        words: list[str] = _WORD.findall(phrase)
        nouns = [word for word in words if _singular(word) not in _VAGUE_WORDS]
        materials = [word for word in words if _singular(word) in _MATERIALS]
        if nouns or materials:
            return (nouns or materials)[-1]
    return ""


def read_entries(source: Source, comment: Comment, parser: StatementParser) -> Iterator[TileEntry]:
    start = comment.span.start + (0 if comment.damage is Damage.UNOPENED else 2)
    end = comment.span.end - (0 if comment.damage is Damage.UNCLOSED else 2)
    has_entry = re.compile(GRAMMAR.pattern("KEY")).search
    for line in re.compile(r"\S[^\r\n]*").finditer(source.text, start, end):
        if not has_entry(line[0]):
            continue
        tree = parser.parse(GRAMMAR, "legend", line[0])
        for branch in [] if isinstance(tree, Mismatch) else branches(tree):
            key, *words = tokens(branch)
            if any(character.isalnum() for word in words for character in word):
                at = line.start() + extent(key)[0] + len(key) // 2
                span = source.span(line.start() + extent(words[0])[0], line.start() + extent(words[-1])[1])
                yield _entry(source, source.span(at, at + 1), span)


def _entry(source: Source, key: Span, description: Span) -> TileEntry:
    text = source.read(description)
    main = _main_word(text)
    kind = _kind_named(main) or TileKind.OPEN
    words = {_singular(word): word for word in _WORD.findall(text)}
    # "Ladder on a wall" leaves no doubt, since a ladder comes before a wall in the table of words.
    first = next((words[each] for each in _KIND_WORDS if each in words), None)
    overruled = first if first and _kind_named(first) is not kind else None
    found = _PERCENTAGE.search(text)
    percent = float(found[1].replace(",", ".")) if found else None
    span = source.span(description.start + found.start(), description.start + found.end()) if found else None
    name = re.sub(r"(?i)^(an?|the) (?=\w)", "", " ".join(text[: 4 * _LONGEST_NAME].split()).strip(" ,;.(>*|"))
    name = shortened(name.removesuffix(" and").rstrip(","), _LONGEST_NAME)
    return TileEntry(source.read(key), key, description, name, main, overruled, percent, span)


def _singular(word: str) -> str:
    return word.lower().removesuffix("s")
