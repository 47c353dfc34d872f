"""Lists a tab's symbols, links, colours and hints."""

from collections.abc import Callable, Iterator

from levelsmith.formats.weaver.editor.cursor import inside_quotes
from levelsmith.formats.weaver.editor.hover import summary
from levelsmith.formats.weaver.names import Role, character_id, level_id
from levelsmith.formats.weaver.tables import read_color
from levelsmith.formats.weaver.tiles import TILES, CellType
from levelsmith.formats.weaver.world import Tab, World, names_of
from levelsmith.kit.editor import Hint, Kind, Link, Swatch, Symbol, Token, kind_of
from levelsmith.sheets.delimited import TextSheet
from levelsmith.text.phrases import one_line
from levelsmith.text.source import Span

# Plants borrow a kind that this game has no other use for, so that they stand out from bare floor.
_KINDS = {**{cell_type: kind_of(tile) for cell_type, tile in TILES.items()}, CellType.PLANTS: Kind.PLATFORM}
_COLUMN_KINDS = {"id": Kind.NUMBER, "name": Kind.NAME, "text": Kind.STRING}
_LONGEST_HINT, _LONGEST_NAME = 20, 100


def symbols(world: World, tab: Tab, sheet: TextSheet) -> list[Symbol]:
    def row(y: int) -> Span:
        return sheet.place(0, y).to(sheet.place(len(sheet.table.rows[y]) - 1, y))

    if tab.role is Role.CHARACTERS:
        return [
            Symbol(
                character_id(each.number),
                Kind.NAME,
                row(each.row),
                each.span,
                one_line(each.name, _LONGEST_NAME),
            )
            for each in tab.character_table.characters
        ]
    if tab.role is Role.COLORS:
        return [
            Symbol(level_id(each.level), Kind.NAME, row(each.row), each.span, " ".join(each.colors))
            for each in tab.color_table.schemes
            if each.level is not None
        ]
    model, children = tab.model, []
    for cell, word in model.each(CellType.START, CellType.CHARACTER, CellType.EXIT):
        name = "start" if word.type is CellType.START else word.spelling
        who = _name_of(world, word.number) if word.type is CellType.CHARACTER else ""
        span = model.span(cell)
        children.append(Symbol(name, _KINDS[word.type], span, span, f"{model.address(cell)} {who}".rstrip()))
    whole = sheet.span(0, len(sheet.text))
    return [Symbol(tab.name.strip() or sheet.id, Kind.HEADING, whole, tab.entrance, summary(tab), children)]


def links(world: World, tab: Tab, sheet: TextSheet) -> Iterator[Link]:
    mentions: list[tuple[Span, int | None]] = []
    if tab.role is Role.LEVEL:
        mentions = [(tab.model.span(cell), word.number) for cell, word in tab.model.each(CellType.EXIT)]
    elif tab.role is Role.COLORS:
        mentions = [(each.span, each.level) for each in tab.color_table.schemes]
    for span, number in mentions:
        if number is not None and number in world.numbered:
            yield Link(inside_quotes(sheet, span), world.numbered[number].sheet.id)


def tokens(tab: Tab, sheet: TextSheet) -> Iterator[Token]:
    kind_at = _classifier(tab)
    for (x, y), value in sheet.table.filled():
        if kind := kind_at(x, y, value):
            yield Token.of(sheet.place(x, y), kind)


def _classifier(tab: Tab) -> Callable[[int, int, str], Kind | None]:
    if tab.role is Role.LEVEL:
        return lambda x, y, value: _KINDS.get(tab.model.words[value].type)
    if tab.role is Role.CHARACTERS:
        top, kinds = (
            tab.character_table.heading_row,
            {x: _COLUMN_KINDS[name] for name, x in tab.character_table.columns.items()}
            | dict.fromkeys(tab.character_table.text_columns, Kind.STRING),
        )
        return lambda x, y, value: (
            Kind.COMMENT if y < top or x not in kinds else kinds[x] if y > top else Kind.HEADING
        )
    book = tab.color_table
    first = book.schemes[0].row if book.schemes else len(book.rows)
    return lambda x, y, value: (
        Kind.HEADING
        if y < first
        else Kind.NAME
        if x == book.column
        else Kind.NUMBER
        if read_color(value)
        else None
    )


def swatches(tab: Tab, sheet: TextSheet) -> Iterator[Swatch]:
    for scheme in tab.color_table.schemes if tab.role is Role.COLORS else ():
        for x, value in scheme.written():
            if color := read_color(value):
                red, green, blue = bytes.fromhex(color[1:])
                yield Swatch(
                    inside_quotes(sheet, sheet.place(x, scheme.row)), (red, green, blue), _speller(value)
                )


def _speller(model: str) -> Callable[[tuple[int, int, int]], str]:
    def spell(rgb: tuple[int, int, int]) -> str:
        digits = bytes(rgb).hex()
        return ("#" if model.startswith("#") else "") + (digits.upper() if model.isupper() else digits)

    return spell


def hints(world: World, tab: Tab) -> Iterator[Hint]:
    """Says who a cell's character is and, in the NPC tab, where each character stands."""
    if tab.role is Role.LEVEL:
        for cell, word in tab.model.each(CellType.CHARACTER):
            if name := _name_of(world, word.number):
                yield Hint(tab.model.span(cell).end, name[:_LONGEST_HINT])
    elif tab.role is Role.CHARACTERS:
        for each in tab.character_table.characters:
            if levels := world.holders(CellType.CHARACTER).get(each.number):
                yield Hint(each.span.end, f"in {names_of(levels)}")


def _name_of(world: World, number: int) -> str:
    return one_line(world.characters[number].name, _LONGEST_NAME) if number in world.characters else ""
