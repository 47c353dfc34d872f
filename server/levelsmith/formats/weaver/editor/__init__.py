"""Answers an editor's questions about a CSV or TSV tab."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import starmap

from levelsmith.formats.weaver.editor import names
from levelsmith.formats.weaver.editor.cursor import Cursor, inside_quotes
from levelsmith.formats.weaver.names import TabRole, character_id, level_id, renumbered
from levelsmith.formats.weaver.tables import HEADINGS, read_color
from levelsmith.formats.weaver.tabs import Tab, TabSet, names_of
from levelsmith.formats.weaver.tiles import TILES, CellType, CellValue
from levelsmith.kit.editor import (
    Completion,
    Editor,
    Hint,
    Hover,
    Kind,
    Link,
    Name,
    Swatch,
    Symbol,
    Token,
    kind_of,
)
from levelsmith.play.walk_search import UNREACHED
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.sheet import KeyedRow
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.phrases import count, listing, one_line
from levelsmith.text.source import LINE_BREAK, ROW_END, Span
from levelsmith.tilemap.grid import Cell

# Plants borrow a kind that this game has no other use for, so that they stand out from bare floor.
_KINDS = {**{cell_type: kind_of(tile) for cell_type, tile in TILES.items()}, CellType.PLANTS: Kind.PLATFORM}
_COLUMN_KINDS = {"id": Kind.NUMBER, "name": Kind.NAME, "text": Kind.STRING}
_LONGEST_HINT, _LONGEST_NAME = 20, 100

_ROOM = (("1", "1", "1"), ("1", "s", "1"), ("1", "1", "1"))

_MEANINGS = {
    CellType.FLOOR: "Woven ground.",
    CellType.HOLE: "A rip in the cloth. The player can mend it, so it can be walked on.",
    CellType.START: "The player starts here. A level has exactly one.",
    CellType.PLANTS: "Floor with a plant for each p, scattered by the seed.",
}
_MOST_LISTED = 8


class WeaverEditor(Editor):
    def __init__(self, world: TabSet, tab: Tab, sheet: TextSheet) -> None:
        self._world = world
        self._tab = tab
        self._sheet = sheet

    def hover(self, offset: int) -> Hover | None:
        cursor = self._cursor(offset)
        return _hover(cursor) if cursor and cursor.is_on_value else None

    def completions(self, offset: int) -> Iterable[Completion]:
        cursor = self._cursor(offset)
        return _completions(cursor) if cursor else ()

    def name_at(self, offset: int) -> Name | None:
        cursor = self._cursor(offset)
        return names.name_at(cursor) if cursor and cursor.is_on_value else None

    def _cursor(self, offset: int) -> Cursor | None:
        cell = self._sheet.locate(offset)
        return cell and Cursor(self._world, self._tab, self._sheet, offset, *cell)

    def symbols(self) -> Iterator[Symbol]:
        tab, sheet = self._tab, self._sheet
        if tab.role is TabRole.CHARACTERS:
            for each in tab.character_table.characters:
                yield self._row_symbol(character_id(each.number), each, one_line(each.name, _LONGEST_NAME))
        elif tab.role is TabRole.COLORS:
            for scheme in tab.color_table.schemes:
                if scheme.level is not None:
                    yield self._row_symbol(level_id(scheme.level), scheme, " ".join(scheme.colors))
        else:
            cells = tab.model.each(CellType.START, CellType.CHARACTER, CellType.EXIT)
            children, whole = list(starmap(self._cell_symbol, cells)), sheet.span(0, len(sheet.text))
            name = tab.name.strip() or sheet.id
            yield Symbol(name, Kind.HEADING, whole, tab.entrance, _summary(tab), children)

    def _row_symbol(self, name: str, entry: KeyedRow, detail: str) -> Symbol:
        sheet, y = self._sheet, entry.row
        row = sheet.place(0, y).to(sheet.place(len(sheet.table.rows[y]) - 1, y))
        return Symbol(name, Kind.NAME, row, entry.span, detail)

    def _cell_symbol(self, cell: Cell, word: CellValue) -> Symbol:
        name = "start" if word.type is CellType.START else word.spelling
        who = self._name_of(word.number) if word.type is CellType.CHARACTER else ""
        span, address = self._tab.model.span(cell), self._tab.model.address(cell)
        return Symbol(name, _KINDS[word.type], span, span, f"{address} {who}".rstrip())

    def _name_of(self, number: int) -> str:
        character = self._world.characters.get(number)
        return one_line(character.name, _LONGEST_NAME) if character else ""

    def folds(self) -> Iterable[Span]:
        cells = self._sheet.table.filled()
        return (self._sheet.place(*at) for at, value in cells if LINE_BREAK.search(value))

    def links(self) -> Iterator[Link]:
        tab, levels = self._tab, self._world.numbered
        mentions: list[tuple[Span, int | None]] = []
        if tab.role is TabRole.LEVEL:
            mentions = [(tab.model.span(cell), word.number) for cell, word in tab.model.each(CellType.EXIT)]
        elif tab.role is TabRole.COLORS:
            mentions = [(each.span, each.level) for each in tab.color_table.schemes]
        for span, number in mentions:
            if number is not None and number in levels:
                yield Link(inside_quotes(self._sheet, span), levels[number].sheet.id)

    def tokens(self) -> Iterator[Token]:
        for (x, y), value in self._sheet.table.filled():
            if kind := self._kind_at(x, y, value):
                yield Token.of(self._sheet.place(x, y), kind)

    def _kind_at(self, x: int, y: int, value: str) -> Kind | None:
        tab = self._tab
        if tab.role is TabRole.LEVEL:
            return _KINDS.get(tab.model.words[value].type)
        if tab.role is TabRole.CHARACTERS:
            table = tab.character_table
            kinds = (_COLUMN_KINDS[name] for name, column in table.columns.items() if column == x)
            kind = Kind.STRING if x in table.text_columns else next(kinds, None)
            if kind is None or y < table.heading_row:
                return Kind.COMMENT
            return Kind.HEADING if y == table.heading_row else kind
        if not tab.color_table.schemes or y < tab.color_table.schemes[0].row:
            return Kind.HEADING
        if x == tab.color_table.column:
            return Kind.NAME
        return Kind.NUMBER if read_color(value) else None

    def swatches(self) -> Iterator[Swatch]:
        if self._tab.role is not TabRole.COLORS:
            return
        for scheme in self._tab.color_table.schemes:
            for x, value in scheme.written():
                if color := read_color(value):
                    red, green, blue = bytes.fromhex(color[1:])
                    span = inside_quotes(self._sheet, self._sheet.place(x, scheme.row))
                    yield Swatch(span, (red, green, blue), partial(_spelt_like, value))

    def hints(self) -> Iterator[Hint]:
        """Says who a cell's character is and, in the NPC tab, where each character stands."""
        tab = self._tab
        if tab.role is TabRole.LEVEL:
            for cell, word in tab.model.each(CellType.CHARACTER):
                if name := self._name_of(word.number):
                    yield Hint(tab.model.span(cell).end, name[:_LONGEST_HINT])
        elif tab.role is TabRole.CHARACTERS:
            for each in tab.character_table.characters:
                if levels := self._world.holders[CellType.CHARACTER].get(each.number):
                    yield Hint(each.span.end, f"in {names_of(levels)}")

    def formatted(self) -> str | None:
        """Spells each tile the usual way, drops the blanks at the ends of rows, and ends the last row."""
        tab, sheet = self._tab, self._sheet
        if not tab.is_whole:
            return None
        if not sheet.table.rows:
            return sheet.text
        text = apply_edits(sheet.text, _tidying(tab, sheet))
        body = text.rstrip(" \t\r\n".replace(sheet.separator, ""))
        ending = ROW_END.search(text, len(body))
        text = body + (ending.group() if ending else sheet.newline)
        # The separator is told by the cells, so in a file that mixes several, tidying could tip the balance.
        after = Tab(replace(sheet, text=text))
        return text if _meaning(after) == _meaning(tab) else None


def _tidying(tab: Tab, sheet: TextSheet) -> Iterator[Edit]:
    for y, row in enumerate(sheet.table.rows):
        if tab.role is TabRole.LEVEL:
            for x, value in enumerate(row):
                word, span = tab.model.words[value], sheet.place(x, y)
                if word.is_tile and sheet.read(span) != word.spelling:
                    yield Edit(span, word.spelling)
        last = sheet.fields(y)[-1]
        yield Edit(sheet.span(last.end if last.end > last.start else last.left, last.right), "")


def _meaning(tab: Tab) -> object:
    rows = tab.sheet.table.rows
    return [[tab.model.words[value] for value in row] for row in rows] if tab.role is TabRole.LEVEL else rows


def _spelt_like(model: str, rgb: tuple[int, int, int]) -> str:
    digits = bytes(rgb).hex()
    return ("#" if model.startswith("#") else "") + (digits.upper() if model.isupper() else digits)


# Completion


def _completions(cursor: Cursor) -> list[Completion]:
    if LINE_BREAK.search(cursor.sheet.read(cursor.span)):
        return []
    sheet = cursor.sheet
    span = inside_quotes(sheet, cursor.span) if cursor.value else sheet.span(cursor.offset, cursor.offset)
    span = sheet.span(min(span.start, cursor.offset), max(span.end, cursor.offset))
    if sheet.read(span).count('"'):
        return []
    offers = {TabRole.LEVEL: _tiles, TabRole.CHARACTERS: _in_characters, TabRole.COLORS: _in_colors}
    return list(offers[cursor.tab.role](cursor, span))


def _tiles(cursor: Cursor, span: Span) -> Iterator[Completion]:
    world, separator = cursor.world, cursor.sheet.separator
    if _is_new(cursor):
        rows = "\n".join(map(separator.join, _ROOM))
        yield Completion(span, "room", Kind.KEYWORD, "Three by three, with a start.", rows)
    if CellType.START not in cursor.tab.model.types or cursor.word.type is CellType.START:
        yield Completion(span, "s", Kind.START, _MEANINGS[CellType.START])
    yield Completion(span, "1", Kind.OPEN, _MEANINGS[CellType.FLOOR])
    yield Completion(span, "2", Kind.HAZARD, _MEANINGS[CellType.HOLE])
    yield Completion(span, "p", Kind.PLATFORM, _MEANINGS[CellType.PLANTS])
    # What nothing uses yet is what the designer most likely came to place.
    placed = world.holders[CellType.CHARACTER]
    for number in sorted(world.characters, key=lambda each: (each in placed, each)):
        yield Completion(span, character_id(number), Kind.ITEM, world.characters[number].name)
    for number in sorted(world.numbered, key=lambda each: (world.is_reached(world.numbered[each]), each)):
        if number != cursor.tab.number:
            yield Completion(span, level_id(number), Kind.EXIT, _summary(world.numbered[number]))


def _in_characters(cursor: Cursor, span: Span) -> Iterator[Completion]:
    world, table = cursor.world, cursor.tab.character_table
    if _is_new(cursor):
        row = cursor.sheet.separator.join
        snippet = row(HEADINGS) + "\n" + row(["1", "${1:name}", '"${2:text}"$0'])
        yield Completion(span, row(HEADINGS), Kind.KEYWORD, "The headings, and a first character.", snippet)
    if cursor.y == table.heading_row:
        missing = (each for each in HEADINGS if each not in table.columns)
        yield from (Completion(span, each, Kind.PROPERTY, "Heading") for each in missing)
    elif cursor.in_id_column:
        placed = world.holders[CellType.CHARACTER]
        others = [each for each in table.characters if each.row != cursor.y]
        model = table.value("id", others[-1].row) if others else "1"
        for number in sorted(placed.keys() - world.characters.keys()):
            detail = f"Stands in {names_of(placed[number])}, with no row."
            yield Completion(span, renumbered(model, number), Kind.NAME, detail)
        free = max([0, *placed, *(each.number for each in others)]) + 1
        yield Completion(span, renumbered(model, free), Kind.NAME, "The next free number.")


def _in_colors(cursor: Cursor, span: Span) -> Iterator[Completion]:
    world = cursor.world
    if cursor.in_id_column:
        for number in sorted(world.numbered.keys() - world.schemes.keys()):
            yield Completion(span, level_id(number), Kind.NAME, "Has no colors yet.")
    elif cursor.x > cursor.tab.color_table.column:
        users = {color: number for number, scheme in world.schemes.items() for color in scheme.colors}
        for color in sorted(users):
            yield Completion(span, color, Kind.NUMBER, f"As in level {users[color]}.")


def _is_new(cursor: Cursor) -> bool:
    return cursor.sheet.text.strip() == cursor.value


# Hover


def _hover(cursor: Cursor) -> Hover | None:
    if cursor.character is not None:
        title, paragraphs = _character(cursor.world, cursor.character)
    elif cursor.level is not None:
        title, paragraphs = _level(cursor.world, cursor.level)
    elif cursor.tab.role is TabRole.LEVEL and cursor.word.is_tile:
        word = cursor.word
        title = count(word.number, "plant") if word.type is CellType.PLANTS else word.type.name.capitalize()
        paragraphs = [_MEANINGS[word.type]]
    elif cursor.tab.role is TabRole.COLORS and (stripe := _stripe(cursor)):
        title, paragraphs = stripe
    else:
        return None
    if cursor.tab.role is TabRole.LEVEL:
        paragraphs.append(_whereabouts(cursor))
    return Hover(cursor.span, title, paragraphs)


def _summary(level: Tab) -> str:
    model = level.model
    counted = ((CellType.CHARACTER, "character"), (CellType.HOLE, "hole"), (CellType.EXIT, "exit"))
    things = [count(number, noun) for cell_type, noun in counted if (number := model.types.count(cell_type))]
    return ", ".join([f"{model.width - 2} by {model.height - 2}", *things])


def _character(world: TabSet, number: int) -> tuple[str, list[str]]:
    character = world.characters.get(number)
    if character is None:
        return character_id(number), ["The world has no character with this number."]
    levels = world.holders[CellType.CHARACTER].get(number, ())
    title = f"{character_id(number)}: {character.name}" if character.name else character_id(number)
    return title, [*filter(None, character.text.split("\n")), f"Stands in {names_of(levels) or 'no level'}."]


def _level(world: TabSet, number: int) -> tuple[str, list[str]]:
    level = world.numbered.get(number)
    if level is None:
        return level_id(number), ["The world has no level with this number."]
    paragraphs = [f"{level.sheet.id}: {_summary(level)}."]
    if onward := sorted(level.model.mentioned(CellType.EXIT))[:_MOST_LISTED]:
        paragraphs.append(f"It leads on to {listing([level_id(each) for each in onward])}.")
    return f"Level {number}", paragraphs


def _stripe(cursor: Cursor) -> tuple[str, list[str]] | None:
    color = read_color(cursor.value)
    scheme = next((each for each in cursor.tab.color_table.schemes if each.row == cursor.y), None)
    if color is None or scheme is None or scheme.level is None:
        return None
    place = sum(x <= cursor.x and read_color(value) is not None for x, value in scheme.written())
    return color, [f"Stripe {place} of {len(scheme.colors)} in level {scheme.level}."]


def _whereabouts(cursor: Cursor) -> str:
    model = cursor.tab.model
    steps, cell = model.steps_to((cursor.x + 1, cursor.y + 1)), cursor.sheet.address(cursor.x, cursor.y)
    if steps == 0 or CellType.START not in model.types:
        return f"Cell {cell}."
    if steps == UNREACHED:
        return f"Cell {cell}, out of the player's reach."
    return f"Cell {cell}, {count(steps, 'step')} from the start."
