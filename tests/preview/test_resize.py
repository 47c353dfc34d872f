"""Paint adds and removes rows and columns, in every notation."""

import re
import shutil
from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from levelsmith.errors import UsageError
from levelsmith.kit import resizer
from levelsmith.tilemap.tile import Direction, Trait
from tests.grid.games import JUMP, TILES, WALK, config
from tests.preview.desk import Desk
from tests.preview.test_paint import PAINTABLE, SAVED_AS
from tests.support import EXAMPLES

SIDES = [side.value for side in Direction]
NUMBERS = '\n"0" = {}\n"1" = { kind = "solid" }\n"20" = { kind = "start" }\n"21" = { kind = "exit" }\n'
ROOM = "#####\n#@.>#\n#.$.#\n#####\n"


def desk_for(tmp_path, text, keys=WALK, tiles=TILES, name="level.txt", **subject):
    (tmp_path / "levelsmith.toml").write_text(config(keys, tiles))
    (tmp_path / name).write_bytes(text.encode())
    return Desk(tmp_path / name, **subject)


def resize(desk, *steps):
    """Each step is a side after a plus or a minus. Returns the text afterwards."""
    for step in steps:
        stroke = {"tool": "grow" if step[0] == "+" else "shrink", "side": step[1:]}
        desk.note = desk.call("paint", revision=desk.preview.revision, stroke=stroke)["note"]
    return desk.path.read_bytes().decode()


@pytest.mark.parametrize(
    ("keys", "before", "steps", "after"),
    [
        (WALK, ROOM, "+right +up", "######\n#....#\n#@.>.#\n#.$..#\n######\n"),
        (WALK, ROOM, "+left -down", "######\n#.@.>#\n######\n"),
        (WALK, "##>#\n#@.#\n####", "+right +down", "##>##\n#@..#\n#...#\n#####"),
        (JUMP, "....\n....\n@..>\n==##\n", "+left +right +down", "......\n......\n.@..>.\n===###\n===###\n"),
        (JUMP, "####\n#@>#\n####\n", "+down", "####\n#@>#\n####\n####\n"),
        (
            f'{WALK}\nafter = "map"',
            f"height 4\nwidth 5\ntile_width 5\nsize 5x4\nmap\n{ROOM}",
            "+right -up",
            "height 3\nwidth 6\ntile_width 5\nsize 6x3\nmap\n######\n#.$..#\n######\n",
        ),
        (
            f'{WALK}\nprefix = "D:"\nmany = true',
            "rows=1\nOne\nD:@>\n\nrows=1\nTwo\nD:>@\n",
            "+down",
            "rows=2\nOne\nD:@>\nD:..\n\nrows=1\nTwo\nD:>@\n",
        ),
        (
            f'{WALK}\nrows = "quoted"',
            'char m[2][4] = {"@..",  // top\n  "..>"}; // end\n',
            "+up +down +left",
            'char m[4][5] = {"....",\n  ".@..",  // top\n  "...>", // end\n  "...."};\n',
        ),
        (
            f'{WALK}\nrows = "quoted"',
            'm = ["...",\n  "@.>",  # way\n  "..."]\n',
            "-up +up -down",
            'm = ["...",\n  "@.>"]  # way\n',
        ),
    ],
)
def test_a_grid_of_characters(tmp_path, keys, before, steps, after):
    assert resize(desk_for(tmp_path, before, keys), *steps.split()) == after


@pytest.mark.parametrize(
    ("keys", "before", "steps", "after"),
    [
        ("csv", "20,0,0,\r\n0,0,21", "+right +down", "20,0,0,0,\r\n0,0,21,0,\r\n0,0,0,0"),
        ("csv", '"20";"0"\n"0";"21"\n', "+left +right -down", '"0";"20";"0";"0"\n'),
        ("words", "0  0  0\n20 0  21\n", "+left +right", "0 0  0  0  0\n0 20 0  21 0\n"),
        ("words", " 0  0  0\n20  0 21\n", "+right -left", "0  0 0\n0 21 0\n"),
        (
            'csv"\nrows = "bracketed',
            "W = 2\nm = [\n  [20, 0],\n  [0, 21]\n]\n",
            "+right +down",
            "W = 3\nm = [\n  [20, 0, 0],\n  [0, 21, 0],\n  [0, 0, 0]\n]\n",
        ),
    ],
)
def test_a_grid_of_values(tmp_path, keys, before, steps, after):
    assert resize(desk_for(tmp_path, before, f'{WALK}\ncells = "{keys}"', NUMBERS), *steps.split()) == after


@pytest.mark.parametrize(
    ("name", "before", "steps", "after"),
    [
        ("a.xsb", "  ###\n###.#\n#@$ #\n#####\n", "+left +right", "   ####\n####. #\n# @$  #\n#######\n"),
        ("a.xsb", "######\n#@$. #\n#  ###\n#  #\n####\n", "-right", "#####\n#@$.#\n#  ##\n#  #\n####\n"),
        ("a.sok", "5#|#@$.#|5#\n", "+right +down", "######\n#@$. #\n#    #\n######\n"),
        ("a.sok", "6#\n#@$. #\n#2 3#\n#2 #\n4#\n", "-right", "#####\n#@$.#\n#  ##\n#  #\n####\n"),
        ("a.xsb", "######\n#@$. #\n#   #\n#####\n", "-right", "#####\n#@$.#\n#   #\n####\n"),
        (
            "a.slc",
            '<SokobanLevels MaxWidth="5">\n<Level Id="a" Width="5" Height="3">\n'
            "<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n</Level></SokobanLevels>",
            "+right +up",
            '<SokobanLevels MaxWidth="6">\n<Level Id="a" Width="6" Height="4">\n'
            "<L>######</L>\n<L>#    #</L>\n<L>#@$. #</L>\n<L>######</L>\n</Level></SokobanLevels>",
        ),
        (
            "a.pacman",
            "x=4\ny=3\nMAPSTART\n####\n#R*#\n####\n",
            "+left +down",
            "x=5\ny=4\nMAPSTART\n#####\n# R*#\n#   #\n#####\n",
        ),
        ("a.weaver.csv", ",p,1\ns,1,2\n", "+left +up +right", ",,1,1,1\n,,p,1,1\n1,s,1,2,1\n"),
        ("a.pathery", "4.2.1.A...:,s1.2,f1.,r1.2,r1.", "+left", "5.2.1.A...:,s1.3,f1.,r1.3,r1."),
        ("a.pathery", "4.2.1.A...:,s1.2,f1.,r1.2,r1.", "-down", "4.1.1.A...:,s1.2,f1."),
    ],
)
def test_a_built_in_format(tmp_path, name, before, steps, after):
    assert resize(desk_for(tmp_path, before, name=name), *steps.split()) == after


def test_new_floor_does_not_lead_round_a_door(tmp_path):
    desk = desk_for(tmp_path, "####\n#@.#\n##D#\n#>.#\n####\n", tiles=TILES + '"D" = { needs = "gold" }\n')
    assert resize(desk, "+right") == "#####\n#@..#\n##D##\n#>..#\n#####\n"


def test_the_note_says_what_was_lost(tmp_path):
    desk = desk_for(tmp_path, ROOM)
    resize(desk, "-down")
    assert desk.note == "the level is now 5x3. It has lost gold, which Undo brings back"


@pytest.mark.parametrize(
    ("keys", "text", "step", "reason"),
    [
        ("size = [5, 4]", ROOM, "+left", "change size under"),
        ('after = "map"', f"start 1,1\nmap\n{ROOM}", "+left", "line 1 .* name a cell that would move"),
        ('after = "map"', "2 2\nmap\n@.\n.>\n", "+left", "not which number is the width"),
        ('after = "map"\nmany = true', f"width 5\nmap\n{ROOM}\n{ROOM}", "+left", "the size of all levels"),
        ("", "@>\n", "-up", "only one row"),
        ('world = { layout = [["level", ""]] }', ROOM, "+up", "no longer line up"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(tmp_path, keys, text, step, reason):
    desk = desk_for(tmp_path, text, f"{WALK}\n{keys}")
    with pytest.raises(UsageError, match=reason):
        resize(desk, step)
    assert desk.path.read_text() == text


def test_a_link_keeps_the_cell_that_it_arrives_at(tmp_path):
    door = '"D" = { leads-to = "level", arrives = "1,2" }\n'
    desk = desk_for(tmp_path, ROOM, f"{WALK}\nworld = {{}}", TILES + door)
    (tmp_path / "yard.txt").write_text(".D\n")
    resize(desk, "+right", "+down")
    with pytest.raises(UsageError, match="arrives at 1,2"):
        resize(desk, "+left")


def test_the_limit_on_cells_holds(tmp_path, monkeypatch):
    monkeypatch.setattr(resizer, "MAX_CELLS", 24)
    desk = desk_for(tmp_path, ROOM)
    resize(desk, "+left")
    with pytest.raises(UsageError, match="7x4 cells is past the limit"):
        resize(desk, "+left")


def test_the_commands_of_a_map_code_stay_as_they_are(tmp_path):
    words = Desk(EXAMPLES / "pathery/crossing.blockcode").preview.file.document
    desk = desk_for(tmp_path, words.convert("pathery").text, name="a.pathery")

    def commands():
        program = desk.preview.file.document.program
        return list(map(program.words_of, program.commands()))

    before = commands()
    resize(desk, "+up", "+left", *["-right"] * 10, "-down")
    assert commands() == before
    assert desk.shown.level.size == (4, 7)


def things(desk):
    grid = desk.painter.resizer()
    tiles = (grid.tiles[each] for y in range(grid.size[1]) for each in grid.row(y))
    return Counter(tile.name for tile in tiles if tile.traits & (Trait.START | Trait.EXIT | Trait.ITEM))


@pytest.mark.slow
@pytest.mark.parametrize("example", PAINTABLE, ids=str)
def test_growing_adds_no_thing_and_shrinking_takes_it_back(tmp_path, example):
    shutil.copytree(EXAMPLES / example.parts[0], tmp_path / example.parts[0])
    path, random = tmp_path / example, Random(example.name)
    path.write_bytes(random.choice(list(SAVED_AS.values()))(path.read_text()))
    desk, original = Desk(path), path.read_bytes()
    assert desk.call("scene", mode="paint")["paintKit"]["canResize"] == bool(desk.painter.resizer)
    if desk.painter.resizer is None:
        assert path.suffix in (".rooms", ".lvl")
        return
    if example.parts[0] == "grid":
        with pytest.raises(UsageError, match="have one size"):
            resize(desk, "+left")
        return
    is_laid_out = example.stem in ("village", "woods")
    sides = [side for side in random.sample(SIDES, 4) if not (is_laid_out and side == "up")]
    before, (width, height) = things(desk), desk.shown.level.size
    resize(desk, *(f"+{side}" for side in sides))
    assert desk.shown.level.size == (width + 2, height + len(sides) - 2)
    assert things(desk) == before
    resize(desk, *(f"-{side}" for side in reversed(sides)))
    assert path.read_bytes() == original


@pytest.mark.parametrize("seed", range(12))
def test_a_level_stays_as_playable_as_it_was(tmp_path, seed):
    random = Random(seed)
    cells = [*"@>", *random.choices("..#$^", k=10)]
    random.shuffle(cells)
    rows = ["######", *("#{}#".format("".join(cells[at : at + 4])) for at in (0, 4, 8)), "######"]
    desk = desk_for(tmp_path, "\n".join(rows))
    was_playable = desk.shown.level.playable
    grown = resize(desk, *(f"+{side}" for side in random.choices(SIDES, k=3))).split()
    assert desk.shown.level.playable or not was_playable
    assert set(grown[0] + grown[-1] + "".join(row[0] + row[-1] for row in grown)) == {"#"}


def test_the_page_resizes_by_mouse_and_by_keyboard(studio):
    text = "#####\n#@$.#\n#####\n"
    page = studio.open("small.xsb", text)
    page.enter("Paint")
    page.button("Resize").click()
    page.button("Add a column on the right").click()
    page.press("Control+ArrowUp", "Control+ArrowUp", "Control+Shift+ArrowUp")
    studio.expect_saved("small.xsb", "######\n#    #\n#@$. #\n######\n")
    expect(page["facts"]).to_contain_text("6x4")
    expect(page["notice"]).to_have_text(re.compile("now 6x4$"))
    page.press(*["Control+z"] * 4)
    studio.expect_saved("small.xsb", text)

    rooms = studio.open("rooms/tomb.rooms")
    rooms.enter("Paint")
    expect(rooms["resize"]).to_be_hidden()
