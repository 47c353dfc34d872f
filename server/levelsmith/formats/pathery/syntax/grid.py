"""The base map of a map code, where open cells are counted and have no text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING

from levelsmith.errors import UsageError
from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.converter import OPEN
from levelsmith.formats.pathery.syntax.header import CodeHeader
from levelsmith.formats.pathery.syntax.items import Items
from levelsmith.text.edits import Edit, shared_ends
from levelsmith.text.source import LINE_BREAK, Source, Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import TextGrid

if TYPE_CHECKING:
    from levelsmith.tilemap.splices import Splice

_LETTERS = {tiles.TILES[block].spelling: letter for letter, block in tiles.LEGACY_LETTERS.items()}


class CodeGrid(TextGrid):
    def __init__(self, source: Source, header: CodeHeader, items: Items, height: int) -> None:
        self._header, self._items, self._width = header, items, header.width
        table = tiles.LEGACY_LETTERS if header.legacy else tiles.BY_CODE
        # The question mark keeps an unknown code from passing for a tile's name, such as `Ice`.
        spellings = {
            code: tiles.TILES[table[code]].spelling if code in table else f"?{code}"
            for code in set(items.codes)
        }
        cells = [OPEN] * (header.width * height)
        self._count = bisect_left(items.cells, len(cells))
        for index in range(self._count):
            cells[items.cells[index]] = spellings[items.codes[index]]
        rows = [cells[start : start + header.width] for start in range(0, len(cells), header.width)]
        self.source = source
        super().__init__(source, rows, [self.span_of((0, y)).start for y in range(height)])

    def span_of(self, cell: Cell) -> Span:
        """An open cell has an empty span, after the tile before it."""
        items, place = self._items, cell[1] * self._width + cell[0]
        index = bisect_right(items.cells, place) - 1
        if index < 0:
            return self._header.span.after
        span = self.source.span(items.starts[index], items.ends[index])
        return span if items.cells[index] == place else span.after

    def cell_at(self, offset: int) -> Cell | None:
        index = bisect_right(self._items.starts, offset) - 1
        if not 0 <= index < self._count or offset >= self._items.ends[index]:
            return None
        y, x = divmod(self._items.cells[index], self._width)
        return x, y

    def set_cells(self, cells: Mapping[Cell, str], fill: str) -> list[Edit]:
        """A tile that comes or goes changes the gap of the next, so all between two that stay is redone."""
        items = self._items
        self._require_no_overflow()
        changed = {y * self._width + x: tiles.BY_WORD[spelling] for (x, y), spelling in cells.items()}
        kept = [index for index, place in enumerate(items.cells) if place not in changed]
        stretches: dict[int, list[int]] = {}
        for place in sorted(changed):
            stretches.setdefault(bisect_left(kept, place, key=items.cells.__getitem__), []).append(place)
        edits = []
        for following, places in stretches.items():
            before = kept[following - 1] if following else None
            after = kept[following] if following < len(kept) else None
            placed = [
                (place, self._code(changed[place])) for place in places if changed[place] != tiles.EMPTY
            ]
            edits.append(self._between(before, placed, after, items.cells.__getitem__))
        return edits

    def splice(self, splice: "Splice", fill: str) -> list[Edit]:
        """The header's size changes, and so do the gaps round the cells that come or go."""
        self._require_no_overflow()
        items, header = self._items, self._header
        width, height = splice.resized((header.width, header.height))
        places = self._places_after(splice, width)
        height = max(height, max(places.values(), default=0) // width + 1)
        cells = (
            (splice.cell(splice.at, n), tiles.BY_WORD[each]) for n, each in enumerate(splice.cells or ())
        )
        new = [(y * width + x, self._code(block)) for (x, y), block in cells if block != tiles.EMPTY]
        edits = [Edit(header.width_span, str(width)), Edit(header.height_span, str(height))]
        for before, after in pairwise([None, *places, None]):
            first = 0 if before is None else bisect_left(new, (places[before], ""))
            last = len(new) if after is None else bisect_left(new, (places[after], ""))
            if after is not None or new[first:last] or before != len(items.cells) - 1:
                edits.append(self._between(before, new[first:last], after, places.__getitem__))
        return edits

    def _places_after(self, splice: "Splice", width: int) -> dict[int, int]:
        """Returns the place of each item that stays. Commands keep their columns while there is room."""
        places, last = {}, -1
        for index, place in enumerate(self._items.cells):
            y, x = divmod(place, self._width)
            is_command = index >= self._count
            cell = (min(x, width - 1), y) if is_command and splice.is_column else splice.moved((x, y))
            if cell is not None:
                last = places[index] = max(cell[1] * width + cell[0], last + 1)
        return places

    def _require_no_overflow(self) -> None:
        if self._items.overflows:
            raise UsageError("remove the tiles past the last cell of the map code before you paint it")

    def _between(
        self,
        before: int | None,
        placed: list[tuple[int, str]],
        after: int | None,
        place_of: Callable[[int], int],
    ) -> Edit:
        """Returns the smallest edit that leaves just these tiles between two items, or the code's ends."""
        items, text = self._items, self.source.text
        start = self._header.span.end if before is None else items.ends[before]
        end = max(len(text.rstrip()), start) if after is None else items.starts[after]
        parts, last = [] if before is None else [""], -1 if before is None else place_of(before)
        for place, code in [*placed, *([] if after is None else [(place_of(after), "")])]:
            gap, last = place - last - 1, place
            parts.append(f"{gap}{code}" if self._header.legacy else f"{gap or ''},{code}")
        old, new = text[start:end], ".".join(parts if after is not None else [*parts, ""])
        first, dot, rest = new.partition(".") if before is not None else ("", "", new)
        new = first + dot + "".join(LINE_BREAK.findall(old)) + rest  # A wrapped code keeps its lines.
        head, tail = shared_ends(old, new)
        return Edit(self.source.span(start + head, end - tail), new[head : len(new) - tail])

    def _code(self, block: int) -> str:
        code = tiles.TILES[block].spelling
        if self._header.legacy and code not in _LETTERS:
            raise UsageError(
                f"a legacy map code has no letter for {tiles.name(block)}; convert it to words first"
            )
        return _LETTERS[code] if self._header.legacy else code
