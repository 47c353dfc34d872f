"""A stroke changes the cells that it touches, and nothing else. Each paintable example is tried."""

import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest

from levelsmith.errors import UsageError
from levelsmith.kit.capabilities import HasTemplates
from levelsmith.preview import paint
from levelsmith.preview.request import Job, read_request
from levelsmith.project.workspace import Workspace
from levelsmith.scene.shapes import Tiles
from levelsmith.text.edits import apply_edits
from tests.grid.games import TILES, WALK, config
from tests.preview.desk import Desk
from tests.preview.levels import KEEP
from tests.support import EXAMPLES, example_files

STROKES = 8
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "unended": lambda text: text.rstrip("\n").encode(),
}


def is_paintable(path):
    document = Workspace().open(path).document
    if document.blocked or path.stem in ("colours.weaver", "npcs.weaver"):
        return False
    return bool(document.painter(document.generate(7)).palette)


PAINTABLE = [path.relative_to(EXAMPLES) for path in example_files() if is_paintable(path)]
SPACED = TILES.replace('"." = ', '" " = ') + '";" = { name = "moss" }\n'
OTHER_NOTATIONS = {
    "spaced/hall.txt": ("", "#####\n#@ $\n\n  #>#\n"),
    "many/pack.txt": ('many = true\nskip = [";"]', "; One\n####\n#@>#\n####\n\n; Two\n#####\n#@ >#\n#####\n"),
}
"""Files of a user's own in which a tile is spelt like a blank line or a comment."""
WHOLE_MAPS = [
    each for each in PAINTABLE if not isinstance(Workspace().open(EXAMPLES / each).document, HasTemplates)
]
WHOLE_MAPS += map(Path, OTHER_NOTATIONS)


@pytest.fixture(params=PAINTABLE, ids=str)
def path(request, tmp_path):
    folder = request.param.parts[0]
    if request.param.as_posix() in OTHER_NOTATIONS:
        keys, text = OTHER_NOTATIONS[request.param.as_posix()]
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "levelsmith.toml").write_text(config(f'{WALK}\npad = " "\n{keys}', SPACED))
        (tmp_path / request.param).write_text(text)
    else:
        shutil.copytree(EXAMPLES / folder, tmp_path / folder)
    return tmp_path / request.param


def saved(desk):
    return {each.name: each.read_bytes() for each in desk.path.parent.iterdir() if each.is_file()}


def written_cells(desk, name):
    """Returns what a file has in each cell of each of its templates, or else of each of its levels."""
    file = Workspace().open(desk.path.parent / name)
    cells = {}
    for template in getattr(file.document, "templates", ()):
        grid = next(
            each for each in file.document.template_picture(template).shapes() if type(each) is Tiles
        ).grid
        cells |= {(template, index): grid.palette[tile].spelling for index, tile in enumerate(grid.cells)}
    for level in () if cells else desk.preview.file.own_levels or [None]:
        document = file.selecting(level).searching(1).document
        made = document.generate(7)
        painter = document.painter(made)
        cells |= {(level, cell): painter.spelling_at(cell) for cell in product(*map(range, made.size))}
    return {place: spelling for place, spelling in cells.items() if (spelling or "").strip()}


def differences(before, after):
    return {key: after.get(key) for key in before.keys() | after.keys() if before.get(key) != after.get(key)}


def test_the_examples_cover_every_paintable_format():
    formats = {Workspace().open(EXAMPLES / each).document.format for each in PAINTABLE}
    assert formats >= {
        "blockcode",
        "pathery",
        "pacman",
        "rooms",
        "weaver",
        "spelunky2",
        "sokoban",
        "mine",
        "quarry",
    }


@pytest.mark.slow
@pytest.mark.parametrize("form", SAVED_AS)
def test_a_painted_cell_is_the_only_change(path, form):
    path.write_bytes(SAVED_AS[form](path.read_text("utf-8")))
    desk, random = Desk(path), Random(f"{path.name} {form}")
    painter, before = desk.painter, saved(desk)
    width, height = desk.shown.level.size
    cells = [cell for cell in product(range(width), range(height)) if painter.spelling_at(cell) is not None]
    known = {}
    strokes = ((random.choice(cells), random.choice(painter.palette).spelling) for _ in range(STROKES))
    for cell, tile in [
        *strokes,
        *((corner, painter.palette[1].spelling) for corner in (cells[0], cells[-1])),
    ]:
        desk.paint("pencil", tile, cell)
        after = saved(desk)
        changed = list(differences(before, after))
        assert len(changed) == (painter.spelling_at(cell) != tile), (cell, tile)
        for name in changed:
            old_lines, new_lines = (each[name].splitlines(keepends=True) for each in (before, after))
            if len(new_lines) == len(old_lines):
                pairs = [pair for pair in zip(old_lines, new_lines, strict=True) if pair[0] != pair[1]]
                if len(tile) > 2:  # Its column may have grown.
                    pairs = [(old, new) for old, new in pairs if old.split() != new.split()]
                [(old, new)] = pairs
                assert old[len(old.rstrip(b"\r\n")) :] == new[len(new.rstrip(b"\r\n")) :]
            else:  # A stroke in the margin under a sheet adds a row.
                assert (cell[1], len(new_lines)) == (height - 1, len(old_lines) + 1)
                assert after[name].startswith(before[name])
            now = written_cells(desk, name)
            desk.undo()
            known[name] = known.get(name) or written_cells(desk, name)
            [(place, spelling)] = differences(known[name], now).items()
            assert spelling == (tile.strip() or None)
            assert place[1] == cell or isinstance(desk.shown.document, HasTemplates)
        assert saved(desk) == before


@pytest.mark.slow
@pytest.mark.parametrize("path", WHOLE_MAPS, ids=str, indirect=True)
def test_a_row_or_a_column_of_any_tile_leaves_the_level_its_shape_or_is_refused(path):
    """A row of blanks or of comment marks could end a level, and split it in two."""
    desk, random = Desk(path), Random(path.name)
    painter, (width, height) = desk.painter, desk.shown.level.size
    known, before = written_cells(desk, path.name), saved(desk)
    blanks = [tile.spelling for tile in painter.palette if tile.spelling in ("", " ", ";")]
    rows = [((0, y), (width - 1, y)) for y in (0, height // 2, height - 1)]
    columns = [((x, 0), (x, height - 1)) for x in (0, width - 1)]
    tiles = [*blanks, *(each.spelling for each in random.sample(painter.palette, 2))]
    for tile, ((left, top), (right, bottom)) in product(tiles, rows + columns):
        try:
            desk.paint("rectangle", tile, (left, top), (right, bottom))
        except UsageError:
            assert saved(desk) == before
            continue
        for (_, (x, y)), spelling in differences(known, written_cells(desk, path.name)).items():
            assert (left <= x <= right, top <= y <= bottom, spelling) == (True, True, tile.strip() or None)
        desk.undo()


@pytest.mark.parametrize(
    ("tile", "cell", "rows"),
    [
        ("r1", (1, 1), ["s1 .  .  .  f1", ".  r1 .  .  .", "1  .  2  2  2"]),
        (".", (0, 0), [".  .  .  .  f1", ".  .  .  .  .", "1  .  2  2  2"]),
        ("r1", (4, 2), ["s1 .  .  .  f1", ".  .  .  .  .", "1  .  2  2  r1"]),
        ("c10", (1, 0), ["s1 c10 .  .  f1", ".  .   .  .  .", "1  .   2  2  2"]),
    ],
)
def test_the_columns_of_a_map_stay_lined_up(tmp_path, tile, cell, rows):
    (tmp_path / "a.blockcode").write_text(KEEP)
    desk = Desk(tmp_path / "a.blockcode")
    desk.paint("pencil", tile, cell)
    assert desk.path.read_text().splitlines()[3:6] == [f"  {row}" for row in rows]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("@ . .\n. . >\n", "@ 10 .\n. . >\n"),
        ("@ .  .\n. 10 >\n", "@ 10 .\n. 10 >\n"),
        ("@  . .\n.  . >\n", "@  10 .\n.  .  >\n"),
        ("@  .   .\n. . >\n", "@  10   .\n. . >\n"),
        ("@  .\t.\n.  .\t>\n", "@  10\t.\n.  .\t>\n"),
    ],
    ids=["single blanks", "room to spare", "a column grows", "not lined up", "tabs"],
)
def test_words_are_padded_only_where_they_were_lined_up_with_blanks(tmp_path, before, after):
    tiles = TILES + '"10" = { name = "moss" }\n'
    (tmp_path / "levelsmith.toml").write_text(config(f'{WALK}\ncells = "words"', tiles))
    (tmp_path / "a.txt").write_text(before)
    Desk(tmp_path / "a.txt").paint("pencil", "10", (1, 0))
    assert (tmp_path / "a.txt").read_text() == after


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_large_fill_is_one_edit_for_each_line(tmp_path, newline):
    text = newline.join(["@" + "." * 119, *["." * 120] * 118, "." * 119 + ">"])
    (tmp_path / "levelsmith.toml").write_text(config(WALK))
    (tmp_path / "a.txt").write_bytes(text.encode())
    desk = Desk(tmp_path / "a.txt")
    stroke = {"tool": "fill", "tile": "#", "points": [(5, 5)]}
    request = desk.subject | {
        "revision": desk.preview.revision,
        "layout": desk.shown.layout,
        "stroke": stroke,
    }
    edits = paint.paint(desk.preview, read_request(request), Job()).edits
    assert (len(edits), apply_edits(text, edits)) == (120, text.replace(".", "#"))


@pytest.mark.parametrize("path", [Path("many/pack.txt")], indirect=True)
def test_a_stroke_that_would_leave_the_level_unreadable_is_refused(path):
    desk = Desk(path)
    before = saved(desk)
    with pytest.raises(UsageError, match=r"could no longer be read: .* skip leaves it out"):
        desk.paint("pencil", ";", (0, 1))
    assert saved(desk) == before
