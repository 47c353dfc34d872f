"""Offers what can be typed in a cell."""

from collections.abc import Iterator
from typing import NamedTuple

from levelsmith.formats.weaver.editor.cursor import Cursor, inside_quotes
from levelsmith.formats.weaver.editor.hover import MEANINGS, summary
from levelsmith.formats.weaver.names import Role, character_id, level_id, renumbered
from levelsmith.formats.weaver.tables import HEADINGS
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.formats.weaver.world import names_of
from levelsmith.kit.editor import Completion, Kind
from levelsmith.text.source import LINE_BREAK

_ROOM = (("1", "1", "1"), ("1", "s", "1"), ("1", "1", "1"))


class _Offer(NamedTuple):
    label: str
    kind: Kind
    detail: str
    snippet: str | None = None


def completions(cursor: Cursor | None) -> list[Completion]:
    if cursor is None or LINE_BREAK.search(cursor.sheet.read(cursor.span)):
        return []
    sheet = cursor.sheet
    span = inside_quotes(sheet, cursor.span) if cursor.value else sheet.span(cursor.offset, cursor.offset)
    span = sheet.span(min(span.start, cursor.offset), max(span.end, cursor.offset))
    if sheet.read(span).count('"'):
        return []
    offers = {Role.LEVEL: _tiles, Role.CHARACTERS: _in_characters, Role.COLORS: _in_colors}
    return [Completion(span, *offer) for offer in offers[cursor.tab.role](cursor)]


def _tiles(cursor: Cursor) -> Iterator[_Offer]:
    world, separator = cursor.world, cursor.sheet.separator
    if _is_new(cursor):
        yield _Offer(
            "room", Kind.KEYWORD, "Three by three, with a start.", "\n".join(map(separator.join, _ROOM))
        )
    if CellType.START not in cursor.tab.model.types or cursor.word.type is CellType.START:
        yield _Offer("s", Kind.START, MEANINGS[CellType.START])
    yield _Offer("1", Kind.OPEN, MEANINGS[CellType.FLOOR])
    yield _Offer("2", Kind.HAZARD, MEANINGS[CellType.HOLE])
    yield _Offer("p", Kind.PLATFORM, MEANINGS[CellType.PLANTS])
    # What nothing uses yet is what the designer most likely came to place.
    for number in sorted(
        world.characters, key=lambda each: (each in world.holders(CellType.CHARACTER), each)
    ):
        yield _Offer(character_id(number), Kind.ITEM, world.characters[number].name)
    for number in sorted(world.numbered, key=lambda each: (each in world.reached, each)):
        if number != cursor.tab.number:
            yield _Offer(level_id(number), Kind.EXIT, summary(world.numbered[number]))


def _in_characters(cursor: Cursor) -> Iterator[_Offer]:
    world, table = cursor.world, cursor.tab.character_table
    if _is_new(cursor):
        row = cursor.sheet.separator.join
        snippet = row(HEADINGS) + "\n" + row(["1", "${1:name}", '"${2:text}"$0'])
        yield _Offer(row(HEADINGS), Kind.KEYWORD, "The headings, and a first character.", snippet)
    if cursor.y == table.heading_row:
        yield from (_Offer(each, Kind.PROPERTY, "Heading") for each in HEADINGS if each not in table.columns)
    elif cursor.in_id_column:
        placed = world.holders(CellType.CHARACTER)
        others = [each for each in table.characters if each.row != cursor.y]
        model = table.value("id", others[-1].row) if others else "1"
        for number in sorted(placed.keys() - world.characters.keys()):
            yield _Offer(
                renumbered(model, number), Kind.NAME, f"Stands in {names_of(placed[number])}, with no row."
            )
        free = max([0, *placed, *(each.number for each in others)]) + 1
        yield _Offer(renumbered(model, free), Kind.NAME, "The next free number.")


def _in_colors(cursor: Cursor) -> Iterator[_Offer]:
    world = cursor.world
    if cursor.in_id_column:
        for number in sorted(world.numbered.keys() - world.schemes.keys()):
            yield _Offer(level_id(number), Kind.NAME, "Has no colours yet.")
    elif cursor.x > cursor.tab.color_table.column:
        users = {color: number for number, scheme in world.schemes.items() for color in scheme.colors}
        yield from (_Offer(color, Kind.NUMBER, f"As in level {users[color]}.") for color in sorted(users))


def _is_new(cursor: Cursor) -> bool:
    """Returns whether the file holds nothing but the word that is being typed."""
    return cursor.sheet.text.strip() == cursor.value
