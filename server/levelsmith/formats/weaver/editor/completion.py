"""Offers what can be typed in a cell."""

from collections.abc import Iterator

from levelsmith.formats.weaver.editor.cursor import Cursor, inside_quotes
from levelsmith.formats.weaver.editor.hover import MEANINGS, summary
from levelsmith.formats.weaver.names import TabRole, character_id, level_id, renumbered
from levelsmith.formats.weaver.tables import HEADINGS
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.formats.weaver.world import names_of
from levelsmith.kit.editor import Completion, Kind
from levelsmith.text.source import LINE_BREAK, Span

_ROOM = (("1", "1", "1"), ("1", "s", "1"), ("1", "1", "1"))


def completions(cursor: Cursor) -> list[Completion]:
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
        yield Completion(span, "s", Kind.START, MEANINGS[CellType.START])
    yield Completion(span, "1", Kind.OPEN, MEANINGS[CellType.FLOOR])
    yield Completion(span, "2", Kind.HAZARD, MEANINGS[CellType.HOLE])
    yield Completion(span, "p", Kind.PLATFORM, MEANINGS[CellType.PLANTS])
    # What nothing uses yet is what the designer most likely came to place.
    placed = world.holders[CellType.CHARACTER]
    for number in sorted(world.characters, key=lambda each: (each in placed, each)):
        yield Completion(span, character_id(number), Kind.ITEM, world.characters[number].name)
    for number in sorted(world.numbered, key=lambda each: (each in world.reached, each)):
        if number != cursor.tab.number:
            yield Completion(span, level_id(number), Kind.EXIT, summary(world.numbered[number]))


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
            yield Completion(span, level_id(number), Kind.NAME, "Has no colours yet.")
    elif cursor.x > cursor.tab.color_table.column:
        users = {color: number for number, scheme in world.schemes.items() for color in scheme.colors}
        for color in sorted(users):
            yield Completion(span, color, Kind.NUMBER, f"As in level {users[color]}.")


def _is_new(cursor: Cursor) -> bool:
    return cursor.sheet.text.strip() == cursor.value
