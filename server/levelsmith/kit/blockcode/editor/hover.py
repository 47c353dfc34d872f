"""Explains the word at the cursor, in words and inside a map code."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from levelsmith.generators.blockcode.dialect import Block, Dialect
from levelsmith.generators.blockcode.keywords import BEFORE_NUMBER, CONDITIONS, VERBS, Keyword, keyword_of
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.odds.frequency import frequencies
from levelsmith.generators.blockcode.odds.supply import Probe, supplies
from levelsmith.generators.blockcode.program import BaseMap, Command, Program
from levelsmith.kit.blockcode.editor.manual import MANUAL
from levelsmith.kit.blockcode.editor.roles import Role, roles
from levelsmith.kit.editor import Hover
from levelsmith.text.characters import printable
from levelsmith.text.phrases import between, count, listing, percentage
from levelsmith.text.source import Span
from levelsmith.tilemap.tile import visible

_LONGEST_USAGE = 300


def hover(script: Script, offset: int) -> Hover | None:
    program = script.program
    for word in script.settings:
        if word.span.holds(offset) and (keyword := keyword_of(word.text)):
            facts = size_of(program.base) if keyword in (Keyword.MAP, Keyword.SIZE) else []
            return _keyword(program.dialect, word.span, keyword, facts)
    index = bisect_right(program.statements, offset, key=lambda statement: statement.span.start) - 1
    if index >= 0 and program.statements[index].span.holds(offset):
        words = program.statements[index].words
        place = bisect_right(words, offset, key=lambda word: word.span.start) - 1
        return _word(script, index, place) if words[place].span.holds(offset) else None
    return _cell(program.dialect, program.base, offset) if program.base else None


def size_of(base: BaseMap | None) -> list[str]:
    return [f"The base map is {base.width} wide and {base.height} high."] if base and base.whole else []


def _cell(dialect: Dialect, base: BaseMap, offset: int) -> Hover | None:
    cell = base.cell_at(offset) if base.text else 0
    span = None if cell is None else base.span(cell)
    if cell is None or span is None or not span.holds(offset) or base.cells[cell] == dialect.unreadable:
        return None
    block = base.cells[cell]
    place = f"At [{cell % base.width}, {cell // base.width}]. " if base.whole and base.text else ""
    amount = dialect.amount(f"{base.cells.count(block):,}", block)
    return _block(dialect, span, block, [f"{place}The base map has {amount}."])


def _word(script: Script, index: int, place: int) -> Hover | None:
    program, dialect = script.program, script.program.dialect
    statement = program.statements[index]
    span = statement.words[place].span
    command = next((each for each in statement.options if each.span.holds(span.start)), None)
    padded: list[Role] = ["", *roles(dialect, (word.text for word in statement.words)), ""]
    before, role, following = padded[place : place + 3]
    if isinstance(role, str) and before in BEFORE_NUMBER:
        role = before
    elif isinstance(role, str) and command:
        role, following = command.verb, "" if command.source is None else command.source
    if isinstance(role, int):
        return _block(dialect, span, role, list(_left(program, index, before, role, command)))
    if isinstance(role, str):
        return None
    facts = list(_left(program, index, role, following, command))
    if role is Keyword.LEARN and command:
        facts += _learnt(dialect, command)
    if role in (*VERBS, *CONDITIONS):
        facts += _runs(program, command)
    elif role is Keyword.OR and (options := len(statement.options)):
        facts.append(f"Each of these {options} is picked in {percentage(1 / options)} of maps.")
    if command and script.is_code and role in VERBS:
        return _keyword(dialect, span, role, facts, program.words_of(command)[:_LONGEST_USAGE])
    return _keyword(dialect, span, role, facts)


def _keyword(
    dialect: Dialect, span: Span, keyword: Keyword, facts: Sequence[str], usage: str | None = None
) -> Hover:
    code, entry = dialect.codes.get(keyword), MANUAL[keyword]
    title = f"{keyword} ({code})" if code else str(keyword)
    return Hover(span, title, [entry.meaning, *facts], usage or entry.usage)


def _block(dialect: Dialect, span: Span, block: Block, facts: Sequence[str]) -> Hover:
    tile = dialect.tiles[block]
    name = f"Selector {tile.name}" if block in dialect.selectors else printable(tile.name)
    title = name if tile.spelling in (name, tile.name) else f"{name} ({visible(tile.spelling)})"
    return Hover(span, title, [tile.description, *facts])


def _left(program: Program, index: int, verb: Role, block: Role, command: Command | None) -> Iterator[str]:
    if not isinstance(block, int) or verb not in VERBS or verb is Keyword.BORDER:
        return
    for left in supplies(program, [Probe(index, block, command.condition if command else None)]).values():
        floor = "" if left.exact or not left.least else f", and at least {left.least:,}"
        need = f" It needs {between(*command.needs)}." if command and command.needs.high else ""
        yield f"Left at this point: {program.dialect.amount(str(left), block)}{floor}.{need}"


def _learnt(dialect: Dialect, command: Command) -> Iterator[str]:
    if lesson := command.lesson:
        terrain, rare = (
            listing(list(map(dialect.name, sorted(each)))) for each in (lesson.tiles, lesson.rare)
        )
        patterns = count(len(lesson.patterns[max(lesson.patterns)].windows), "pattern")
        yield printable(f"From {count(len(lesson.examples), 'level')} it has {patterns} of {terrain}.")
        if lesson.rare:
            yield printable(f"It leaves {rare} for later commands to place.")


def _runs(program: Program, command: Command | None) -> Iterator[str]:
    frequency = frequencies(program)[command.span.start] if command else None
    if frequency and not frequency.doubted and frequency.chance < 1 - 1e-12:
        yield f"It runs in {percentage(frequency.chance)} of maps." if frequency.can_run else "It never runs."
