"""Completion and signature help: what may come next, judged from the words before the cursor."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from levelsmith.formats.editor import Completion, Kind, Signature
from levelsmith.formats.pathery import keywords, tiles
from levelsmith.formats.pathery.editing.manual import MANUAL
from levelsmith.formats.pathery.editing.outline import kind_of_block
from levelsmith.formats.pathery.editing.roles import BEFORE_NUMBER
from levelsmith.formats.pathery.keywords import CONDITIONS, VERBS, WAYPOINTS, Keyword
from levelsmith.formats.pathery.odds.supply import supply
from levelsmith.formats.pathery.reading import Reading
from levelsmith.formats.pathery.syntax import pieces
from levelsmith.formats.pathery.tiles import Block
from levelsmith.text.source import Source, Span

_SNIPPETS = {
    Keyword.REPLACE_POINT: "ReplacePoint ${1:1} ${2:Rock} EndOfLine",
    Keyword.FILL: "Fill ${1:1} ${2:Rock} EndOfLine",
    Keyword.SURROUND_POINT: "SurroundPoint ${1:Rock} ${2:Ice} EndOfLine",
    Keyword.SURROUND_BLOCK: "SurroundBlock ${1:Rock} ${2:Ice} EndOfLine",
    Keyword.WALL_COUNT: "WallCount ${1:10} To ${2:15} EndOfLine",
    Keyword.NAME: 'Name "${1:My map}"',
    Keyword.WALLS: "Walls ${1:10}",
    Keyword.MAP: "Map\n  .  .  1  1  1  .  .\n  s1 .  1  1  1  .  f1\n  .  .  1  1  1  .  .\nEndOfMap",
}
_ENDINGS = (Keyword.END_OF_LINE, Keyword.OR)
_COMMON_FIRST = sorted(tiles.BLOCKS, key=lambda block: block not in (tiles.ROCK, tiles.ICE, tiles.VOID))
_LONGEST_WORD = 40


@dataclass(frozen=True)
class _Place:
    word: Span
    """The one that is being typed."""
    rule: str
    """That of the piece that the cursor continues, or nothing between pieces."""
    start: int = 0
    command: tuple[str, ...] = ()
    """The words from the last command word up to the one being typed, in lower case."""

    @property
    def verb(self) -> Keyword | None:
        return keywords.BY_WORD[self.command[0]] if self.command else None

    def has(self, *wanted: Keyword) -> bool:
        return any(keywords.BY_WORD.get(word) in wanted for word in self.command)


def completions(reading: Reading, offset: int) -> Iterator[Completion]:
    if reading.is_code:
        yield from _in_code(reading.source, offset)
        return
    place = _place(reading.source, offset)
    if place is None or place.rule in ("name", "walls", "extra"):
        return
    if place.rule == "map":
        for block in tiles.BLOCKS:
            yield Completion(place.word, tiles.short(block), kind_of_block(block), tiles.noun(block))
        yield from _keywords(place, [Keyword.END_OF_MAP])
    elif place.verb is None:
        yield from _openings(reading, place)
    else:
        yield from _arguments(reading, place)


def signature(reading: Reading, offset: int) -> Signature | None:
    place = None if reading.is_code else _place(reading.source, offset)
    if place is None or place.verb is None:
        return None
    if place.verb is Keyword.WALL_COUNT:
        arguments = ["Least", "[To Most]"]
    else:
        arguments = ["FromBlock", "ToBlock..." if place.verb is Keyword.REPLACE_POINT else "ToBlock"]
    words = [str(place.verb), *arguments, "[Percent N]", "EndOfLine"]
    return Signature(words, _slot(place), MANUAL[place.verb].meaning)


def _slot(place: _Place) -> int:
    """Of the signature's five words, the one that comes next."""
    last, given = keywords.BY_WORD.get(place.command[-1]), len(place.command) - 1
    if place.has(*CONDITIONS):
        return 3 if last is Keyword.PERCENT else 4
    if given < 2 or place.verb is Keyword.REPLACE_POINT or last is Keyword.TO:
        return min(given + 1, 2)
    return 3


def _place(source: Source, offset: int) -> _Place | None:
    """None inside a comment."""
    text = source.text
    if "//" in text[source.line_start(source.position(offset).line) : offset]:
        return None
    word = _word_at(source, offset, r"[^\s/]")
    *_, piece = [None, *pieces.cut(text[: word.start])]
    if piece is None:
        return _Place(word, "")
    said = [match[0].lower() for match in pieces.words(text[piece.start : piece.end])]
    if piece.rule in ("name", "walls", "extra"):
        on_its_line = source.position(piece.start).line == source.position(offset).line
        return _Place(word, piece.rule if on_its_line else "")
    if said[-1] in ("endofline", "endofmap"):
        return _Place(word, "")
    verbs = [index for index, each in enumerate(said) if keywords.BY_WORD.get(each) in VERBS]
    command = said[verbs[-1] :] if verbs else []
    return _Place(word, piece.rule, piece.start, () if "or" in command else tuple(command))


def _word_at(source: Source, offset: int, letter: str) -> Span:
    before = source.text[max(offset - _LONGEST_WORD, 0) : offset][::-1]
    left, right = (
        re.match(f"{letter}*", side) for side in (before, source.text[offset : offset + _LONGEST_WORD])
    )
    return source.span(offset - (left.end() if left else 0), offset + (right.end() if right else 0))


def _openings(reading: Reading, place: _Place) -> Iterator[Completion]:
    """A whole command is inserted only where the line has no more."""
    is_last = not reading.source.excerpt(place.word)[2].partition("//")[0].strip()
    present = {
        keywords.BY_WORD.get(word.text.lower()) for word in reading.settings if word.span != place.word
    }
    headings = [each for each in (Keyword.MAP, Keyword.NAME, Keyword.WALLS) if each not in present]
    for keyword in (*VERBS, *(() if place.rule == "statement" else headings)):
        snippet = _SNIPPETS[keyword] if is_last else None
        yield Completion(place.word, str(keyword), Kind.KEYWORD, MANUAL[keyword].meaning, snippet)


def _arguments(reading: Reading, place: _Place) -> Iterator[Completion]:
    slot, last = _slot(place), keywords.BY_WORD.get(place.command[-1])
    if last in BEFORE_NUMBER:
        return
    if slot == 1:
        yield from _from_blocks(reading, place)
        return
    if slot == 2 and place.verb is Keyword.WALL_COUNT:
        yield from _keywords(place, [Keyword.TO])
    if len(place.command) > 2 or place.verb is Keyword.WALL_COUNT:
        yield from _keywords(place, _ENDINGS if slot == 4 else (*_ENDINGS, *CONDITIONS))
    if slot == 2 and place.verb is not Keyword.WALL_COUNT:
        yield from _keywords(place, WAYPOINTS)
        yield from (_block(place, block, tiles.MEANINGS[block]) for block in _COMMON_FIRST)


def _from_blocks(reading: Reading, place: _Place) -> Iterator[Completion]:
    """Those that can be on the map at this point, selectors first."""
    program, base = reading.program, reading.program.base
    if base is None:
        yield from (_block(place, block, tiles.MEANINGS[block]) for block in tiles.SELECTORS)
        return
    index = bisect_left(program.statements, place.start, key=lambda statement: statement.span.start)
    placed = (
        block for each in program.statements[:index] for option in each.options for block in option.placed
    )
    candidates = {*placed, *(block for block in tiles.BLOCKS if base.counts[block])}
    for block in sorted(candidates, key=lambda block: (block not in tiles.SELECTORS, block)):
        left = supply(program, base, index, block, None)
        if left is None:
            yield _block(place, block, tiles.MEANINGS[block])
        elif left.most:
            yield _block(place, block, f"{left} left")


def _block(place: _Place, block: Block, detail: str) -> Completion:
    return Completion(place.word, tiles.name(block), kind_of_block(block), detail)


def _keywords(place: _Place, offered: Iterable[Keyword]) -> Iterator[Completion]:
    return (Completion(place.word, str(each), Kind.KEYWORD, MANUAL[each].meaning) for each in offered)


def _in_code(source: Source, offset: int) -> Iterator[Completion]:
    word = _word_at(source, offset, "[A-Za-z0-9]")
    if source.text[max(word.start - 1, 0) : word.start] == "," and ":" in source.text[: word.start]:
        for block in tiles.BLOCKS[1:]:
            yield Completion(word, tiles.TILES[block].spelling, kind_of_block(block), tiles.noun(block))
        yield from (
            Completion(word, code, Kind.KEYWORD, str(keyword)) for keyword, code in keywords.CODES.items()
        )
