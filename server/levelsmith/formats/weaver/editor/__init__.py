"""Answers an editor's questions about a CSV or TSV tab."""

from functools import partial

from levelsmith.formats.weaver.editor import completion, formatter, hover, names, symbols
from levelsmith.formats.weaver.editor.cursor import Cursor
from levelsmith.formats.weaver.world import Tab, World
from levelsmith.kit.editor import Editor
from levelsmith.sheets.delimited import TextSheet
from levelsmith.text.source import LINE_BREAK


def editor_of(world: World, tab: Tab, sheet: TextSheet) -> Editor:
    def cursor(offset: int) -> Cursor | None:
        cell = sheet.locate(offset)
        return cell and Cursor(world, tab, sheet, offset, *cell)

    return Editor(
        hover=lambda offset: hover.hover(cursor(offset)),
        completions=lambda offset: completion.completions(cursor(offset)),
        name_at=lambda offset: names.name_at(cursor(offset)),
        symbols=partial(symbols.symbols, world, tab, sheet),
        folds=lambda: (sheet.place(*at) for at, value in sheet.table.filled() if LINE_BREAK.search(value)),
        links=partial(symbols.links, world, tab, sheet),
        tokens=partial(symbols.tokens, tab, sheet),
        swatches=partial(symbols.swatches, tab, sheet),
        hints=partial(symbols.hints, world, tab),
        formatted=partial(formatter.formatted, tab, sheet),
    )
