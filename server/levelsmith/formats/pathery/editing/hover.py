"""Hover, in words and inside a map code."""

from bisect import bisect_right
from collections.abc import Iterator

from levelsmith.formats.editor import Hover
from levelsmith.formats.pathery import keywords, tiles
from levelsmith.formats.pathery.editing.manual import MANUAL
from levelsmith.formats.pathery.editing.roles import BEFORE_NUMBER
from levelsmith.formats.pathery.keywords import VERBS, Keyword
from levelsmith.formats.pathery.odds.running import how_often
from levelsmith.formats.pathery.odds.supply import supply
from levelsmith.formats.pathery.program import BaseMap, Command, Program, Word
from levelsmith.formats.pathery.reading import Reading
from levelsmith.formats.pathery.tiles import Block
from levelsmith.formats.pathery.writing import command_words
from levelsmith.text.characters import printable
from levelsmith.text.phrases import count, percentage
from levelsmith.text.source import Span

_LONGEST_USAGE = 300


def hover(reading: Reading, offset: int) -> Hover | None:
    program = reading.program
    for word in reading.settings:
        if word.span.holds(offset):
            return _setting(program, word)
    index = bisect_right(program.statements, offset, key=lambda statement: statement.span.start) - 1
    if index >= 0 and program.statements[index].span.holds(offset):
        words = program.statements[index].words
        place = bisect_right(words, offset, key=lambda word: word.span.start) - 1
        return _word(reading, index, place) if words[place].span.holds(offset) else None
    return _cell(program.base, offset) if program.base else None


def _setting(program: Program, word: Word) -> Hover | None:
    header, base = program.header, program.base
    size = [f"The base map is {base.width} wide and {base.height} high."] if base and base.whole else []
    if word.text == ":":
        walls = "unlimited walls" if header.walls == tiles.UNLIMITED_WALLS else count(header.walls, "wall")
        title = f"Map code: {printable(header.name)}" if header.name else "Map code"
        return Hover(word.span, title, [*size, f"The header allows {walls}."])
    if word.text == keywords.CODES[Keyword.TO]:
        return Hover(word.span, f"Divider ({word.text})", ["Outside a WallCount this tile does nothing."])
    keyword = keywords.BY_WORD.get(word.text.lower())
    return keyword and _keyword(word.span, keyword, size if keyword is Keyword.MAP else [])


def _cell(base: BaseMap, offset: int) -> Hover | None:
    cell = bisect_right(base.starts, offset) - 1
    span = base.span(cell) if cell >= 0 else None
    if span is None or not span.holds(offset) or base.cells[cell] == tiles.UNREADABLE:
        return None
    block = base.cells[cell]
    place = f"At [{cell % base.width}, {cell // base.width}]. " if base.whole else ""
    return _block(span, block, [f"{place}The base map has {tiles.amount(f'{base.counts[block]:,}', block)}."])


def _word(reading: Reading, index: int, place: int) -> Hover | None:
    """Goes by the words and not by the tree, so that it works in a half-typed command."""
    program = reading.program
    statement = program.statements[index]
    words, word = statement.words, statement.words[place]
    command = next((each for each in statement.options if each.span.holds(word.span.start)), None)
    keyword, block = keywords.BY_WORD.get(word.text.lower()), tiles.BY_WORD.get(word.text.lower())
    before = keywords.BY_WORD.get(words[place - 1].text.lower()) if place else None
    if keyword in VERBS and keyword is not None:
        following = words[place + 1].text.lower() if place + 1 < len(words) else ""
        source = None if keyword is Keyword.WALL_COUNT else tiles.BY_WORD.get(following)
        facts = [*_left(program, index, source, command), *_runs(program, command)]
        spelt = command_words(command)[:_LONGEST_USAGE] if command and reading.is_code else None
        return _keyword(word.span, keyword, facts, spelt)
    if keyword is Keyword.OR and statement.options:
        options = len(statement.options)
        return _keyword(
            word.span, keyword, [f"Each of these {options} is picked in {percentage(1 / options)} of maps."]
        )
    if keyword is None and before in BEFORE_NUMBER:
        keyword = before
    if keyword is not None:
        return _keyword(
            word.span, keyword, list(_runs(program, command)) if keyword in keywords.CONDITIONS else []
        )
    if block is None:
        return None
    return _block(word.span, block, list(_left(program, index, block, command)) if before in VERBS else [])


def _keyword(span: Span, keyword: Keyword, facts: list[str], usage: str | None = None) -> Hover:
    code = keywords.CODES.get(keyword)
    entry = MANUAL[keyword]
    return Hover(
        span, f"{keyword} ({code})" if code else str(keyword), [entry.meaning, *facts], usage or entry.usage
    )


def _block(span: Span, block: Block, facts: list[str]) -> Hover:
    tile = tiles.TILES[block]
    name = f"Selector {tile.name}" if block in tiles.SELECTORS else tile.name
    return Hover(
        span, name if name == tile.spelling else f"{name} ({tile.spelling})", [tiles.MEANINGS[block], *facts]
    )


def _left(program: Program, index: int, block: Block | None, command: Command | None) -> Iterator[str]:
    if block is None or program.base is None:
        return
    if left := supply(program, program.base, index, block, command.condition if command else None):
        floor = "" if left.exact or not left.least else f", and at least {left.least:,}"
        need = f" It needs {command.need:,}." if command else ""
        yield f"Left at this point: {tiles.amount(str(left), block)}{floor}.{need}"


def _runs(program: Program, command: Command | None) -> Iterator[str]:
    running = how_often(program)[command.span.start] if command else None
    if running and not running.doubted and running.chance < 1 - 1e-12:
        yield f"It runs in {percentage(running.chance)} of maps." if running.can_run else "It never runs."
