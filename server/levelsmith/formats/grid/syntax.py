"""Finds the rows of a file. Any character may be a tile, so there is no syntax beyond line ends."""

import re

from levelsmith.formats.game.model import WrittenMap
from levelsmith.formats.grid.options import GridOptions
from levelsmith.formats.own import Definition
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.finding import Finding
from levelsmith.text.source import Source
from levelsmith.tilemap.textgrid import CharacterGrid

_LINE_END = r"(?>\r\n|\r|\n)"


def read_map(source: Source, definition: Definition[GridOptions]) -> WrittenMap | Finding:
    """Returns the file's map, or the finding that it is too large. Blanks that are no tiles end no row."""
    size, opening = definition.table.size, source.span(0, 0)
    if size and size[0] * size[1] > MAX_CELLS:
        return Finding(
            opening,
            f"a level of {size[0]:,}x{size[1]:,} cells is past the limit of {MAX_CELLS:,}",
            help=f"lower size under [{definition.key}] in levelsmith.toml",
        )
    blanks = "".join(blank for blank in " \t" if blank not in definition.table.tiles)
    rows, starts, cells = [], [], 0
    for line in re.finditer(rf"(?<![^\r\n])[^\r\n]*[^\r\n{blanks}]", source.text):
        cells += line.end() - line.start()
        if cells > MAX_CELLS:
            return Finding(opening, f"the level has more cells than the limit of {MAX_CELLS:,}")
        rows.append(line[0])
        starts.append(line.start())
    blank_lines = re.compile(f"{_LINE_END}((?:{f'[{blanks}]*+' if blanks else ''}{_LINE_END})++)")
    found = blank_lines.finditer(source.text, starts[0], starts[-1]) if rows else ()
    gaps = [source.span(*each.span(1)) for each in found]
    return WrittenMap(source.stem, CharacterGrid(source, rows, starts), definition, gaps)
