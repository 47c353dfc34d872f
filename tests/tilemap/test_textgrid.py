import re
from random import Random

import pytest

from levelsmith.text.edits import apply_edits
from levelsmith.text.source import Source
from levelsmith.tilemap.textgrid import CharacterGrid, WordGrid


def grid_of(text, separator):
    source = Source("level", text)
    lines = [source.span(*line.span(1)) for line in re.finditer(r"> (.*?)\r\n", text)]
    if separator:
        return WordGrid(source, lines, re.compile(r"[^ ,]+"), separator)
    return CharacterGrid(source, list(map(source.read, lines)), [line.start for line in lines])


@pytest.mark.parametrize(
    ("separator", "tiles"), [("", ".#@"), (" ", ["0", "12", "door"]), (", ", ["0", "-1"])]
)
def test_cells_lead_to_their_text_and_back_and_a_stroke_changes_only_its_cells(separator, tiles):
    random = Random(separator)
    for _ in range(200):
        rows = [random.choices(tiles, k=random.randrange(5)) for _ in range(4)]
        text = "title\r\n" + "".join(f"> {separator.join(row)}\r\n" for row in rows)
        grid = grid_of(text, separator)
        cells = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
        assert {cell: grid.source.read(grid.span_of(cell)) for cell in cells} == cells
        covered = {at: cell for cell in cells for at in range(*grid.span_of(cell)[1:])}
        assert {at: cell for at in range(len(text)) if (cell := grid.cell_at(at))} == covered

        stroke = {(random.randrange(5), random.randrange(4)): random.choice(tiles) for _ in range(3)}
        painted = grid_of(apply_edits(text, grid.set_cells(stroke, tiles[0])), separator)
        everywhere = [(x, y) for x in range(5) for y in range(4)]
        expected = [(cells | stroke).get(cell, tiles[0]) for cell in everywhere]
        assert [painted.spelling_at(cell) or tiles[0] for cell in everywhere] == expected
        assert painted.source.text.startswith("title\r\n> ")


def test_a_row_of_words_is_cut_after_a_whole_word():
    grid = grid_of("> 10, 20, 30\r\n", ", ")
    assert apply_edits(grid.source.text, [grid.cut_row(0, 2)]) == "> 10, 20\r\n"
