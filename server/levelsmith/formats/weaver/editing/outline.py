"""What an editor shows of a whole tab: symbols, links, colours and hints."""

from collections.abc import Callable, Iterator

from levelsmith.formats.editor import Hint, Kind, Link, Swatch, Symbol, Token, kind_of
from levelsmith.formats.weaver.cells import Sort
from levelsmith.formats.weaver.editing.hover import names_of, summary
from levelsmith.formats.weaver.editing.spot import inside_quotes
from levelsmith.formats.weaver.names import Role, character_id, level_id
from levelsmith.formats.weaver.schemes import read_colour
from levelsmith.formats.weaver.sheets.delimited import TextSheet
from levelsmith.formats.weaver.tiles import TILES
from levelsmith.formats.weaver.world import Tab, World
from levelsmith.text.source import Span

# Plants borrow a kind that this game has no other use for, so that they stand out from bare floor.
_KINDS = {**{sort: kind_of(tile) for sort, tile in TILES.items()}, Sort.PLANTS: Kind.PLATFORM}
_COLUMN_KINDS = {"id": Kind.NUMBER, "name": Kind.NAME, "text": Kind.STRING}
_LONGEST_HINT = 20


def symbols(world: World, tab: Tab, sheet: TextSheet) -> list[Symbol]:
    def row(y: int) -> Span:
        return sheet.place(0, y).to(sheet.place(len(sheet.table.rows[y]) - 1, y))

    if tab.role is Role.CHARACTERS:
        return [
            Symbol(character_id(each.number), Kind.NAME, row(each.row), each.span, _one_line(each.name))
            for each in tab.cast.characters
        ]
    if tab.role is Role.COLOURS:
        return [
            Symbol(level_id(each.level), Kind.NAME, row(each.row), each.span, " ".join(each.colours))
            for each in tab.swatchbook.schemes
            if each.level is not None
        ]
    layout, children = tab.layout, []
    for index, word in sorted(
        each for sort in (Sort.START, Sort.CHARACTER, Sort.EXIT) for each in layout.each(sort)
    ):
        name = "start" if word.sort is Sort.START else word.spelling
        who = _name_of(world, word.number) if word.sort is Sort.CHARACTER else ""
        span = layout.span(index)
        children.append(
            Symbol(name, _KINDS[word.sort], span, span, f"{layout.address(index)} {who}".rstrip())
        )
    whole = sheet.span(0, len(sheet.text))
    return [Symbol(tab.name.strip() or sheet.id, Kind.HEADING, whole, tab.entrance, summary(tab), children)]


def links(world: World, tab: Tab, sheet: TextSheet) -> Iterator[Link]:
    mentions: list[tuple[Span, int | None]] = []
    if tab.role is Role.LEVEL:
        mentions = [(tab.layout.span(index), word.number) for index, word in tab.layout.each(Sort.EXIT)]
    elif tab.role is Role.COLOURS:
        mentions = [(each.span, each.level) for each in tab.swatchbook.schemes]
    for span, number in mentions:
        if number is not None and number in world.numbered:
            yield Link(inside_quotes(sheet, span), world.numbered[number].sheet.id)


def tokens(tab: Tab, sheet: TextSheet) -> Iterator[Token]:
    kind_at = _classifier(tab)
    for (x, y), value in sheet.table.filled():
        if kind := kind_at(x, y, value):
            yield Token(*sheet.place(x, y)[1:], kind)


def _classifier(tab: Tab) -> Callable[[int, int, str], Kind | None]:
    if tab.role is Role.LEVEL:
        return lambda x, y, value: _KINDS.get(tab.layout.words[value].sort)
    if tab.role is Role.CHARACTERS:
        top, kinds = tab.cast.heading_row, {x: _COLUMN_KINDS[name] for name, x in tab.cast.columns.items()}
        return lambda x, y, value: (
            Kind.COMMENT if y < top or x not in kinds else kinds[x] if y > top else Kind.HEADING
        )
    book = tab.swatchbook
    first = book.schemes[0].row if book.schemes else len(book.rows)
    return lambda x, y, value: (
        Kind.HEADING
        if y < first
        else Kind.NAME
        if x == book.column
        else Kind.NUMBER
        if read_colour(value)
        else None
    )


def swatches(tab: Tab, sheet: TextSheet) -> Iterator[Swatch]:
    for scheme in tab.swatchbook.schemes if tab.role is Role.COLOURS else ():
        for x, value in scheme.written():
            if colour := read_colour(value):
                red, green, blue = bytes.fromhex(colour[1:])
                yield Swatch(
                    inside_quotes(sheet, sheet.place(x, scheme.row)), (red, green, blue), _speller(value)
                )


def _speller(model: str) -> Callable[[tuple[int, int, int]], str]:
    def spell(rgb: tuple[int, int, int]) -> str:
        digits = bytes(rgb).hex()
        return "#" * model.startswith("#") + (digits.upper() if model.isupper() else digits)

    return spell


def hints(world: World, tab: Tab) -> Iterator[Hint]:
    """Who a cell's character is; and in the NPC tab, where each stands."""
    if tab.role is Role.LEVEL:
        for index, word in tab.layout.each(Sort.CHARACTER):
            if name := _name_of(world, word.number):
                yield Hint(tab.layout.span(index).end, name[:_LONGEST_HINT])
    elif tab.role is Role.CHARACTERS:
        for each in tab.cast.characters:
            if levels := world.holders(Sort.CHARACTER).get(each.number):
                yield Hint(each.span.end, f"in {names_of(levels)}")


def _name_of(world: World, number: int) -> str:
    return _one_line(world.characters[number].name) if number in world.characters else ""


def _one_line(text: str) -> str:
    return " ".join(text.split())
