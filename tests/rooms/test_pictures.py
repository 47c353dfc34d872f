"""`generate --room` draws templates, and a stroke on a level's picture changes the template."""

import pytest
from PIL import Image

from levelsmith.errors import UsageError
from levelsmith.scene.contact_sheet import contact_sheet
from levelsmith.scene.shapes import Frame, Tiles
from levelsmith.text.edits import apply_edits
from tests.rooms.files import HOLE, OPEN, STEP, TOMB, TOMB_PATH, WALLED, document, file
from tests.support import EXAMPLES, run

BROKEN = file(sides=(OPEN, WALLED), drop=(HOLE, STEP[11:]))


@pytest.mark.parametrize("name", ["Sides 2", "sides-2", "SIDES2", "Sides room 2"])
def test_a_room_is_drawn_by_any_form_of_its_name_though_the_file_is_broken(folder, name):
    folder({"a.rooms": BROKEN})
    result = run("generate", "a.rooms", "--room", name)
    assert (result.code, result.out.split(" · ")[:2]) == (0, ["Sides 2", "line 25"])


def test_a_sheet_as_printed(folder, snapshot):
    folder({"a.rooms": BROKEN})
    assert run("generate", "a.rooms", "--room", "all").out == snapshot
    assert run("generate", "a.rooms", "--room", "drop").out.startswith("a · 2 rooms\n")


def test_a_sheet_is_written_as_svg_or_png(folder):
    here = folder({})
    assert [run("generate", TOMB_PATH, "--room", "all", "-o", name).code for name in ("a.svg", "a.png")] == [
        0,
        0,
    ]
    assert all(name in (here / "a.svg").read_text("utf-8") for name in document(TOMB).templates)
    assert Image.open(here / "a.png").format == "PNG"


def test_each_cell_of_a_sheet_is_the_text_that_it_points_to():
    rooms = document(TOMB)
    sheet = contact_sheet("", map(rooms.template_picture, rooms.templates), len(rooms.templates))
    [tiles] = [each for each in sheet.shapes() if isinstance(each, Tiles)]
    cells = zip(tiles.grid.cells, tiles.origins, strict=True)
    drawn = {span.start: tiles.grid.palette[number].spelling for number, span in cells if span}
    assert len(drawn) == 80 * len(rooms.templates)
    assert all(TOMB[offset] == spelling for offset, spelling in drawn.items())


def test_a_sheet_says_when_it_leaves_rooms_out():
    room = document(TOMB, size=(400, 200), grid=(1, 1)).template_picture("Sides 1")
    sheet = contact_sheet("", [room] * 10, 10)
    assert sum(isinstance(each, Frame) for each in sheet.shapes()) == 3
    assert sheet.captions == ["Only the first 3 rooms fit in one picture."]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((TOMB_PATH, "--room", "Sieds 2"), "did you mean `Sides 2`?"),
        ((TOMB_PATH, "--room", ""), "a whole set, or all"),
        ((TOMB_PATH, "--room", "all", "--seed", 1), "takes no seed"),
        ((TOMB_PATH, "--room", "all", "-o", "a.json"), "text, svg or png"),
        ((TOMB_PATH, "--room", "all", "-o", "out/"), "name a file"),
        (("a.rooms", "--room", "all", "-o", "a.rooms"), "will not write"),
        ((EXAMPLES / "pathery" / "castle.blockcode", "--room", "all"), "blockcode format, has none"),
    ],
)
def test_a_wrong_request_is_explained(folder, arguments, message):
    folder({"a.rooms": TOMB})
    result = run("generate", *arguments)
    assert (result.code, message in result.err) == (2, True), result.err


def test_a_stroke_changes_one_character_of_the_template():
    rooms = document(TOMB)
    level = rooms.generate(7)
    painter, offset = rooms.painter(level), level.origins[19 * 40 + 23].start
    assert painter.spelling_at((23, 19)) == TOMB[offset] != "$"
    assert apply_edits(TOMB, painter.paint({(23, 19): "$"})) == TOMB[:offset] + "$" + TOMB[offset + 1 :]
    with pytest.raises(UsageError, match="not written"):
        painter.paint({(40, 0): "1"})
