"""Completion and signature help, from the words before the cursor."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from levelsmith.generators.blockcode.dialect import Block, Dialect, quoted
from levelsmith.generators.blockcode.keywords import (
    BEFORE_NUMBER,
    CONDITIONS,
    PARAMETERS,
    VERBS,
    WAYPOINTS,
    Keyword,
    keyword_of,
)
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.odds.supply import Probe, supplies
from levelsmith.generators.blockcode.program import Program
from levelsmith.generators.blockcode.syntax import pieces
from levelsmith.kit.blockcode.editor.manual import MANUAL, snippet
from levelsmith.kit.blockcode.editor.roles import Role, kind_of_block, roles
from levelsmith.kit.editor import Completion, Kind, Signature
from levelsmith.kit.tile_editor import snippet_text
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.textgrid import CharacterGrid
from levelsmith.tilemap.tile import Trait, visible

_HEADINGS = (Keyword.MAP, Keyword.SIZE, Keyword.NAME, Keyword.WALLS, Keyword.FORMAT)
_MODIFIERS = ("[Times N]", "[Percent N]", "EndOfLine")


@dataclass(frozen=True)
class _Place:
    word: Span
    rule: str
    """The rule of the piece that the cursor continues, or empty between pieces."""
    start: int = 0
    said: tuple[Role, ...] = ()
    """The words before the cursor: those of a setting, or those from the last command word on."""

    @property
    def verb(self) -> Keyword | None:
        first = self.said[0] if self.said else None
        return first if isinstance(first, Keyword) and first in VERBS else None


def completions(script: Script, offset: int) -> Iterator[Completion]:
    dialect, place = script.program.dialect, _place(script, offset)
    if place is None:
        return
    if place.rule == "map":
        yield from _cells(script, place, offset)
    elif place.rule == "format":
        for name in script.formats:
            yield Completion(place.word, quoted(name), Kind.NAME, "A grid format")
    elif place.rule == "size":
        yield from _keywords(dialect, place, {2: [Keyword.BY], 4: [Keyword.OF]}.get(len(place.said), []))
        yield from _blocks(dialect, place, dialect.blocks if place.said[-1] is Keyword.OF else ())
    elif place.verb:
        yield from _arguments(script.program, place, place.verb)
    elif place.rule not in pieces.SETTINGS:
        yield from _openings(script, place)


def signature(script: Script, offset: int) -> Signature | None:
    place = _place(script, offset)
    if place is None or place.verb is None:
        return None
    words = [str(place.verb), *PARAMETERS[place.verb], *_MODIFIERS]
    return Signature(words, words.index(_slot(place, place.verb)), MANUAL[place.verb].meaning)


def _slot(place: _Place, verb: Keyword) -> str:
    times, percent, end = _MODIFIERS
    last, given, parameters = place.said[-1], len(place.said) - 1, PARAMETERS[verb]
    if any(role in CONDITIONS for role in place.said):
        return percent if last is Keyword.PERCENT else end
    if Keyword.TIMES in place.said:
        return times if last in BEFORE_NUMBER else percent
    if given < len(parameters) or verb in (Keyword.REPLACE_POINT, Keyword.LEARN) or last is Keyword.TO:
        return parameters[min(given, len(parameters) - 1)]
    return times


def _place(script: Script, offset: int) -> _Place | None:
    """Returns None inside a comment."""
    source, dialect, text = script.source, script.program.dialect, script.source.text
    if any(comment.start + 2 <= offset <= comment.end for comment in script.comments):
        return None
    word = _word_being_typed(source, offset)
    *_, piece = [None, *pieces.cut(text[: word.start], dialect)]
    if piece is None:
        return _Place(word, "")
    words = [match[0] for match in pieces.words(text[piece.start : piece.end])]
    if keyword_of(words[-1]) in (Keyword.END_OF_LINE, Keyword.END_OF_MAP):
        return _Place(word, "")
    said = () if piece.rule == "map" else tuple(roles(dialect, words))
    if piece.rule in (*pieces.SETTINGS, "size"):
        on_its_line = source.position(piece.start).line == source.position(offset).line
        return _Place(word, piece.rule, piece.start, said) if on_its_line else _Place(word, "")
    verbs = [index for index, role in enumerate(said) if role in VERBS]
    command = said[verbs[-1] :] if verbs else ()
    return _Place(word, piece.rule, piece.start, () if Keyword.OR in command else command)


def _word_being_typed(source: Source, offset: int) -> Span:
    """A quotation that is still open is one word, whatever spaces it holds."""
    word = source.word_around(offset, r"[^\s/]")
    before = source.text[source.line_at(offset).start : offset]
    opening = re.search(r'(?<!\S)"[^"]*$', before) if before.count('"') % 2 else None
    if opening is None:
        return word
    closing = re.compile(r'[^"\s]*"').match(source.text, offset)
    return word._replace(start=offset - len(opening[0]), end=closing.end() if closing else word.end)


def _cells(script: Script, place: _Place, offset: int) -> Iterator[Completion]:
    dialect, source = script.program.dialect, script.source
    if isinstance(dialect.read_rows(source, []), CharacterGrid):
        span = source.span(offset, offset)
    else:
        span = source.word_around(offset, r"[^\s/,;]")
    for block in dialect.cell_blocks:
        spelling = dialect.spelling(block)
        text = None if visible(spelling) == spelling else snippet_text(spelling)
        yield Completion(span, visible(spelling), kind_of_block(dialect, block), dialect.noun(block), text)
    yield from _keywords(dialect, place, [Keyword.END_OF_MAP])


def _openings(script: Script, place: _Place) -> Iterator[Completion]:
    """A whole command is inserted only where the line has no more."""
    dialect = script.program.dialect
    is_last = not script.source.excerpt(place.word)[2].partition("//")[0].strip()
    present = {keyword_of(word.text) for word in script.settings if word.span != place.word}
    if not present.isdisjoint((Keyword.MAP, Keyword.SIZE)):
        present |= {Keyword.MAP, Keyword.SIZE}
    headings = [each for each in _HEADINGS if each not in present and place.rule != "statement"]
    for keyword in (*VERBS, *headings):
        if keyword in dialect.keywords:
            text = snippet(dialect, keyword) if is_last else None
            yield Completion(place.word, str(keyword), Kind.KEYWORD, MANUAL[keyword].meaning, text)


def _arguments(program: Program, place: _Place, verb: Keyword) -> Iterator[Completion]:
    dialect, slot = program.dialect, _slot(place, verb)
    if place.said[-1] in BEFORE_NUMBER:
        return
    if slot == "FromBlock":
        yield from _from_blocks(program, place)
        return
    if place.said[-2:-1] in ((Keyword.WALL_COUNT,), (Keyword.TIMES,)):
        yield from _keywords(dialect, place, [Keyword.TO])
    if len(place.said) > len(PARAMETERS[verb]) or verb is Keyword.WALL_COUNT:
        times = () if Keyword.TIMES in place.said else (Keyword.TIMES,)
        modifiers = () if slot == _MODIFIERS[-1] else (*times, *CONDITIONS)
        yield from _keywords(dialect, place, (Keyword.END_OF_LINE, Keyword.OR, *modifiers))
    if verb is Keyword.LEARN:
        yield from _examples(dialect, place) if slot in PARAMETERS[verb] else ()
    elif "Block" in slot:
        yield from _keywords(dialect, place, () if verb is Keyword.SMOOTH else WAYPOINTS)
        solid_first = sorted(dialect.blocks, key=lambda block: Trait.SOLID not in dialect.tiles[block].traits)
        yield from _blocks(dialect, place, solid_first)


def _examples(dialect: Dialect, place: _Place) -> Iterator[Completion]:
    for path in map(quoted, dialect.example_files()):
        if path not in place.said:
            yield Completion(place.word, path, Kind.NAME, "An example level")
    if len(place.said) == 1:
        yield from _blocks(dialect, place, dialect.selectors)


def _from_blocks(program: Program, place: _Place) -> Iterator[Completion]:
    dialect, base = program.dialect, program.base
    if base is None:
        yield from _blocks(dialect, place, dialect.selectors)
        return
    index = bisect_left(program.statements, place.start, key=lambda statement: statement.span.start)
    earlier = (command for each in program.statements[:index] for command in each.options)
    placed = (block for command in earlier for block in command.placed)
    candidates = {*placed, *(block for block in dialect.blocks if block in base.cells)}
    probes = [
        Probe(index, block) for block in sorted(candidates, key=lambda b: (b not in dialect.selectors, b))
    ]
    left = supplies(program, probes)
    for probe in probes:
        if probe not in left:
            yield from _blocks(dialect, place, [probe.block])
        elif left[probe].most:
            yield from _blocks(dialect, place, [probe.block], f"{left[probe]} left")


def _blocks(
    dialect: Dialect, place: _Place, blocks: Iterable[Block], detail: str = ""
) -> Iterator[Completion]:
    for block in blocks:
        kind = kind_of_block(dialect, block)
        yield Completion(place.word, dialect.name(block), kind, detail or dialect.tiles[block].description)


def _keywords(dialect: Dialect, place: _Place, offered: Iterable[Keyword]) -> Iterator[Completion]:
    for keyword in offered:
        if keyword in dialect.keywords:
            yield Completion(place.word, str(keyword), Kind.KEYWORD, MANUAL[keyword].meaning)
