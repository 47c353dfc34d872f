"""What can be typed in a cell."""

from collections.abc import Iterator
from typing import NamedTuple

from levelsmith.formats.editor import Completion, Kind
from levelsmith.formats.weaver.cells import Sort
from levelsmith.formats.weaver.characters import HEADINGS
from levelsmith.formats.weaver.editing.hover import MEANINGS, names_of, summary
from levelsmith.formats.weaver.editing.spot import Spot, inside_quotes
from levelsmith.formats.weaver.names import Role, character_id, level_id, renumbered
from levelsmith.text.source import LINE_BREAK

_ROOM = (("1", "1", "1"), ("1", "s", "1"), ("1", "1", "1"))


class _Offer(NamedTuple):
    label: str
    kind: Kind
    detail: str
    snippet: str | None = None


def completions(spot: Spot) -> list[Completion]:
    sheet = spot.sheet
    if LINE_BREAK.search(sheet.read(spot.span)):
        return []
    span = inside_quotes(sheet, spot.span) if spot.value else sheet.span(spot.offset, spot.offset)
    span = sheet.span(min(span.start, spot.offset), max(span.end, spot.offset))
    if sheet.read(span).count('"'):
        return []
    offers = {Role.LEVEL: _tiles, Role.CHARACTERS: _in_cast, Role.COLOURS: _in_colours}[spot.tab.role](spot)
    return [Completion(span, *offer) for offer in offers]


def _tiles(spot: Spot) -> Iterator[_Offer]:
    world, separator = spot.world, spot.sheet.separator
    if _is_new(spot):
        yield _Offer(
            "room", Kind.KEYWORD, "Three by three, with a start.", "\n".join(map(separator.join, _ROOM))
        )
    if Sort.START not in spot.tab.layout.sorts or spot.word.sort is Sort.START:
        yield _Offer("s", Kind.START, MEANINGS[Sort.START])
    yield _Offer("1", Kind.OPEN, MEANINGS[Sort.FLOOR])
    yield _Offer("2", Kind.HAZARD, MEANINGS[Sort.HOLE])
    yield _Offer("p", Kind.PLATFORM, MEANINGS[Sort.PLANTS])
    # What nothing uses yet is what the designer most likely came to place.
    for number in sorted(world.characters, key=lambda each: (each in world.holders(Sort.CHARACTER), each)):
        yield _Offer(character_id(number), Kind.ITEM, world.characters[number].name)
    for number in sorted(world.numbered, key=lambda each: (each in world.reached, each)):
        if number != spot.tab.number:
            yield _Offer(level_id(number), Kind.EXIT, summary(world.numbered[number]))


def _in_cast(spot: Spot) -> Iterator[_Offer]:
    world, cast = spot.world, spot.tab.cast
    if _is_new(spot):
        row = spot.sheet.separator.join
        snippet = row(HEADINGS) + "\n" + row(["1", "${1:name}", '"${2:text}"$0'])
        yield _Offer(row(HEADINGS), Kind.KEYWORD, "The headings, and a first character.", snippet)
    if spot.y == cast.heading_row:
        yield from (_Offer(each, Kind.PROPERTY, "Heading") for each in HEADINGS if each not in cast.columns)
    elif spot.in_id_column:
        placed = world.holders(Sort.CHARACTER)
        others = [each for each in cast.characters if each.row != spot.y]
        model = cast.value("id", others[-1].row) if others else "1"
        for number in sorted(placed.keys() - world.characters.keys()):
            yield _Offer(
                renumbered(model, number), Kind.NAME, f"Stands in {names_of(placed[number])}, with no row."
            )
        free = max([0, *placed, *(each.number for each in others)]) + 1
        yield _Offer(renumbered(model, free), Kind.NAME, "The next free number.")


def _in_colours(spot: Spot) -> Iterator[_Offer]:
    world = spot.world
    if spot.in_id_column:
        for number in sorted(world.numbered.keys() - world.schemes.keys()):
            yield _Offer(level_id(number), Kind.NAME, "Has no colours yet.")
    elif spot.x > spot.tab.swatchbook.column:
        users = {colour: number for number, scheme in world.schemes.items() for colour in scheme.colours}
        yield from (_Offer(colour, Kind.NUMBER, f"As in level {users[colour]}.") for colour in sorted(users))


def _is_new(spot: Spot) -> bool:
    """Whether the file holds nothing but the word that is being typed."""
    return spot.sheet.text.strip() == spot.value
