"""Paints the cells of a CSV or TSV file, and keeps its quoting, spacing and separators."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from levelsmith.errors import UsageError
from levelsmith.formats.weaver.editor.cursor import inside_quotes
from levelsmith.formats.weaver.level import WeaverLevel
from levelsmith.formats.weaver.names import character_id, level_id
from levelsmith.formats.weaver.picture import swatch
from levelsmith.formats.weaver.tabs import TabSet
from levelsmith.formats.weaver.tiles import read_word
from levelsmith.kit.painter import Painter
from levelsmith.kit.resizer import Resizer
from levelsmith.sheets.delimited import TextSheet
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile, Trait


class SheetPainter(Painter):
    """A stroke in the right or the bottom margin makes the sheet larger."""

    def __init__(self, level: WeaverLevel, sheet: TextSheet, world: TabSet) -> None:
        super().__init__()
        self._model = level.model
        self._sheet = sheet
        links = [*map(character_id, sorted(world.characters)), *map(level_id, sorted(world.numbered))]
        spellings = ["1", "2", "s", "p", "pp", "ppp", *links, ""]
        self.palette = [swatch(level, read_word(spelling)) for spelling in spellings]
        self.resizer = self._resizer if self._model.rows else None

    def _resizer(self) -> Resizer:
        """Empty cells stay empty, and all others run on as floor. The game adds the border itself."""
        sheet, size = self._sheet, (self._model.width - 2, self._model.height - 2)
        text = sheet.as_grid()
        tiles = {value: Tile(value, value, Trait.ITEM) for value in text.uses}
        floor = Tile("1", "floor")
        tiles |= {value: floor for value in tiles if read_word(value).spelling == floor.spelling}
        tiles |= {"1": floor, "": Tile("", "nothing")}
        return Resizer(text, size, tiles, floor.spelling, pad="", borders=())

    def spelling_at(self, cell: Cell) -> str | None:
        is_on_sheet = 0 < cell[0] < self._model.width and 0 < cell[1] < self._model.height
        return self._model.word(cell).spelling if is_on_sheet else None

    def why_unpaintable(self, cell: Cell) -> str:
        return "the sheet has no such cell; add a row or a column with Resize first"

    def paint(self, cells: Mapping[Cell, str]) -> Sequence[Edit]:
        rows: defaultdict[int, dict[int, str]] = defaultdict(dict)
        for (x, y), spelling in sorted(cells.items()):
            if spelling and not read_word(spelling).is_tile:
                raise UsageError("the palette has no such tile")
            if spelling != self._model.word((x, y)).spelling:
                if self.spelling_at((x, y)) is None:
                    raise UsageError(self.why_unpaintable((x, y)))
                rows[y - 1][x - 1] = spelling
        # Insertions at one place are joined, so that their order is not left to whoever applies them.
        texts: defaultdict[Span, str] = defaultdict(str)
        for y in sorted(rows):
            for span, text in self._paint_row(y, rows[y]):
                texts[span] += text
        return [Edit(span, text) for span, text in texts.items()]

    def _paint_row(self, y: int, stroke: Mapping[int, str]) -> Iterator[tuple[Span, str]]:
        sheet = self._sheet
        quote = '"' if sheet.fields(0)[0].is_quoted else ""

        def written(columns: range) -> list[str]:
            return [quote + stroke.get(x, "") + quote for x in columns]

        end = len(sheet.text)
        if y >= sheet.row_count or (y and sheet.fields(y)[0].left == end):
            row = sheet.separator.join(written(range(max(sheet.table.width, max(stroke) + 1))))
            is_ended = y < sheet.row_count
            yield sheet.span(end, end), row + sheet.newline if is_ended else sheet.newline + row
            return
        fields = sheet.fields(y)
        tail = "".join(sheet.separator + each for each in written(range(len(fields), max(stroke) + 1)))
        for x in filter(stroke.__contains__, range(len(fields))):
            # Bare lines at the top are not rows, so the level would move up.
            would_vanish = not stroke[x] and len(fields) == 1 and not fields[0].is_quoted and not tail
            yield inside_quotes(sheet, sheet.place(x, y)), sheet.separator if would_vanish else stroke[x]
        if tail:
            yield sheet.span(fields[-1].right, fields[-1].right), tail
