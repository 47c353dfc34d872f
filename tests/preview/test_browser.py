"""`levelsmith preview` in a real browser."""

import re
import signal
from io import BytesIO
from itertools import islice
from random import Random
from xml.etree import ElementTree

import pytest
from openpyxl import Workbook
from PIL import Image, ImageChops, ImageFilter, ImageStat
from playwright.sync_api import expect

import levelsmith
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.render import png
from levelsmith.scene.marks import MISTAKE
from tests.lsp.test_diagnostics import RISKY
from tests.mechanics import keep
from tests.mending import games
from tests.preview.desk import Desk
from tests.preview.levels import (
    COLLECTING,
    DEPOT,
    GOLD_IN_THE_AIR,
    HALL,
    KEEP,
    OWN_FORMATS,
    PIT,
    YARD,
    random_level,
)
from tests.preview.page import PreviewPage, serving
from tests.preview.tour import ONE_OF_EACH_FORMAT, Tour
from tests.spelunky2 import files as spelunky
from tests.support import EXAMPLES, screenshot_path, until

WALL = (0x8A, 0x6F, 0x52, 255)
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("example", ONE_OF_EACH_FORMAT.values(), ids=ONE_OF_EACH_FORMAT)
def test_every_control_works_on_every_format(studio, example):
    page, path = studio.open(example.as_posix()), studio.folder / example

    def selected_line(line):
        expect(page["source-lines"].locator("div:has(.selected)").first).to_have_attribute(
            "data-line", str(line)
        )

    Tour(page, path, text=lambda: path.read_bytes().decode(), selected_line=selected_line).take()


def test_the_seed_and_its_controls_come_and_go_with_the_dice(studio):
    fixed = "Map\n s1 1 1 f1\n . . . .\nEndOfMap\n"
    page = studio.open("fixed.blockcode", fixed, seed=3)
    expect(page.window).to_have_url(re.compile("&file=fixed.blockcode$"))
    expect(page["dice"]).to_be_hidden()
    page.press("n", "r", "g")
    studio.write({"fixed.blockcode": fixed + "ReplacePoint 1 Rock EndOfLine\n"})
    expect(page["dice"]).to_be_visible()
    expect(page["facts"]).to_contain_text("seed 3")
    expect(page.window).to_have_url(re.compile("&seed=3$"))


@pytest.mark.parametrize("example", ONE_OF_EACH_FORMAT.values(), ids=ONE_OF_EACH_FORMAT)
def test_the_canvas_looks_like_the_exported_picture(studio, example):
    document = Workspace().open(EXAMPLES / example).document
    scene = document.picture(document.generate(7), RouteQuery())
    page = studio.open(example.as_posix(), seed=7)
    page.wait_for(scene.title)
    exported = Image.open(BytesIO(png.draw(scene)))
    exported = exported.crop((24, 76, 24 + scene.width * scene.scale, 76 + scene.height * scene.scale))

    def looks_alike():
        _, _, scale = page.view()
        screen, size = (
            Image.open(BytesIO(page.stage.screenshot())),
            (scene.width * scale, scene.height * scale),
        )
        # The page rounds half a pixel up.
        left, top = ((whole - part + 1) // 2 for whole, part in zip(screen.size, size, strict=True))
        drawn = screen.crop((left, top, left + size[0], top + size[1]))
        both = (
            each.convert("RGB").resize((200, 150)).filter(ImageFilter.BoxBlur(2))
            for each in (drawn, exported)
        )
        difference = ImageChops.difference(*both).convert("L")
        return ImageStat.Stat(difference).mean[0] < 2.5 and difference.getextrema()[1] < 60

    # A level whose search is slow is first drawn without its route.
    until(looks_alike, "the canvas to look like the export", patience=40)


def test_a_folder_shows_broken_levels_first_and_follows_new_files(studio):
    page = studio.open()
    cards = page["levels"].locator("a")
    expect(cards.filter(has_text="lvl02")).to_have_count(1)
    studio.write({"zz <i>.blockcode": KEEP.replace("Rock", "Rokc")})
    expect(cards.first).to_contain_text("zz <i>.blockcode")
    expect(cards.first.locator(".thumbnail")).to_contain_text("Line 8")
    expect(cards.first.locator(".badge")).to_have_text("1 error")
    cards.first.click()
    expect(page["error"]).to_contain_text("Rokc")
    expect(page["source-lines"].locator(".mark.error")).to_have_text("Rokc")
    (studio.folder / "zz <i>.blockcode").unlink()
    expect(page["error"]).to_contain_text("has been deleted or moved")
    page.press("a")
    castle = cards.filter(has_text="castle")
    castle.scroll_into_view_if_needed()
    expect(castle.locator("canvas")).to_be_visible()
    castle.click()
    page.enter_seed(12)
    expect(page.window).to_have_url(re.compile(r"&file=pathery/castle.blockcode&seed=12$"))
    page.window.reload()
    expect(page["facts"]).to_contain_text("seed 12 ")
    page.window.go_back()
    expect(castle).to_be_visible()


def test_saves_are_followed_and_a_broken_file_takes_no_orders(studio):
    page = studio.open("keep.blockcode", KEEP, seed=3)
    page.enter_seed("seven")
    expect(page["notice"]).to_contain_text("A seed is a whole number")
    studio.write({"keep.blockcode": KEEP.replace('"Keep"', "Keep Keep")})
    expect(page["error"]).to_contain_text("Line 1")
    expect(page["notice"]).to_be_empty()
    assert page.color_at(0.5, 2.5)[3] == 255
    expect(page.button("Next seed")).to_be_disabled()
    page.click(1, 1)
    page.press("n", "g", "w", "2")
    page["error"].click()
    expect(page["source-lines"].locator(".current")).to_have_attribute("data-line", "1")

    studio.write({"keep.blockcode": KEEP.replace("Keep", "<img src=x onerror=alert(1)>")})
    expect(page["title"]).to_have_text("<img src=x onerror=alert(1)>")
    expect(page["facts"]).to_have_text("seed 3 · score 4 · 2 walls")
    expect(page["go-to-source"]).to_have_attribute("aria-pressed", "true")
    expect(page.stage).to_be_visible()
    page["source-lines"].locator("[data-line='8']").click()
    until(lambda: page.color_at(0.5, 2, "marks")[3], "the outline of what line 8 made")


def test_a_neighbour_and_the_configuration_are_followed(studio):
    page = studio.open("walk/follow.txt", HALL)
    studio.write({"walk/levelsmith.toml": OWN_FORMATS["walk/levelsmith.toml"].replace('"wall"', '"hedge"')})
    expect(page["legend"]).to_contain_text("hedge")
    studio.write({"walk/levelsmith.toml": "[formats"})
    expect(page["error"]).to_contain_text("levelsmith.toml")
    expect(studio.open()["folder-problems"]).to_contain_text("not valid TOML")
    studio.write({"world/npcs.weaver.csv": "id,name,text\nnpc01,Ada,Hello\n"})
    page = studio.open("world/lvl01.weaver.csv", "s,1,npc01\n")
    studio.write({"world/npcs.weaver.csv": "id,name,text\nnpc01,Ada,Farewell\n"})
    expect(page["captions"]).to_contain_text("Farewell")


def test_seeds_are_searched_with_progress_and_cancel(studio):
    level = levelsmith.parse(RISKY, "blockcode")
    failing = [seed for seed in range(40) if not level.generate(seed).playable]
    page = studio.open("risky.blockcode", RISKY, seed=39)
    page.button(f"Show seed {failing[0]}").click()
    expect(page["verdict"]).to_have_text("Unplayable")
    page.press("u")
    expect(page["seed"]).to_have_value(str(failing[1]))
    page.press("r")
    expect(page["seed"]).not_to_have_value(str(failing[1]))
    page.enter_seed(0)
    page.button("Gallery of twelve seeds").click()
    expect(page["gallery"].locator(".bad b")).to_have_text([str(each) for each in failing if each < 12])

    castle = levelsmith.load(EXAMPLES / "pathery/castle.blockcode")
    fitting = [
        level.seed for level in islice(castle.find(where="route_length > 45", seeds=range(1, 9999)), 12)
    ]
    first = fitting[0]
    page = studio.open("pathery/castle.blockcode", seed=0)
    page.press("/")
    page["where"].fill("route_length > 45, walls > 0")
    page.press("Enter")
    expect(page["seed"]).to_have_value(str(first))
    page.stage.focus()
    page.press("n")
    expect(page["seed"]).to_have_value(str(fitting[1]))
    page.press("p", "g")
    expect(page["gallery"].locator("b")).to_have_text([*map(str, fitting)])
    page.press("g")
    page["where"].fill("route_lenght > 45")
    page.press("Enter")
    expect(page["notice"]).to_contain_text("route_length")
    page["where"].fill("route_length > 9999")
    page.press("Enter")
    expect(page["progress"]).to_have_attribute("value", re.compile(r"0\.\d"))
    page.button("Cancel").click()
    expect(page["job"]).to_be_hidden()
    expect(page["seed"]).to_have_value(str(first))


def test_walls_stay_with_their_file_and_seed_and_two_tabs_agree(studio):
    page = studio.open("walls.blockcode", KEEP, seed=3)
    other = studio.open("walls.blockcode", seed=3)
    page.button("Build walls").click()
    page.click(2, 0)
    for each in (page, other):
        expect(each["facts"]).to_have_text("seed 3 · score 6 · 1 of 2 walls")
    page.click(0, 2)
    expect(page["notice"]).to_contain_text(re.compile("rock", re.IGNORECASE))
    page.click(1, 1)
    expect(page["verdict"]).to_have_text("Blocked")
    expect(page["notice"]).to_contain_text("Blocked: ")
    expect(page.metric("Route length")).to_have_count(0)
    page.press("n")
    expect(page["facts"]).to_have_text("seed 4 · score 4 · 2 walls")
    expect(page["notice"]).to_be_empty()
    page.press("p")
    studio.write({"walls.blockcode": KEEP.replace("s1 .  .", "s1 .  r1")})
    expect(page["notes"]).to_contain_text("not built")
    expect(page["facts"]).to_contain_text("1 of 2 walls")
    studio.write({"walls.blockcode": KEEP})
    page.window.reload()
    expect(page["facts"]).to_contain_text("2 of 2 walls")

    page.press("c")
    expect(page["notice"]).to_contain_text("clipboard")
    page.window.bring_to_front()
    code = levelsmith.parse(KEEP, "blockcode").generate(3).cells
    assert (
        levelsmith.parse(page.window.evaluate("navigator.clipboard.readText()"), "pathery").generate().cells
        == code
    )
    page["layers"].get_by_label("Reach").uncheck()
    for ending in ("svg", "png"):
        page.button("Save the picture").click()
        with page.window.expect_download() as download:
            page.button(f"Save as {ending.upper()}").click()
        assert download.value.suggested_filename == f"walls-3.{ending}"
        download.value.save_as(studio.folder / f".saved.{ending}")
    drawing = ElementTree.parse(studio.folder / ".saved.svg").getroot()
    assert "reach" not in {each.get("data-layer") for each in drawing.iter()}
    assert "2 of 2 walls" in "".join(drawing.itertext())
    assert Image.open(studio.folder / ".saved.png").width == int(drawing.get("width"))


def test_found_walls_stay_after_cancel_and_never_replace_better_ones(studio):
    page = studio.open("pathery/castle.blockcode", seed=8)
    page.press("b")
    expect(page["facts"]).to_contain_text("of 14 walls")
    page.button("Cancel").click()
    expect(page["job"]).to_be_hidden()
    expect(page["clear"]).to_be_visible()

    page = studio.open("best.blockcode", KEEP, seed=3)
    page.press("b")
    expect(page["notice"]).to_have_text(re.compile(r"The best walls found score \d+$"))
    expect(page["own-walls"]).to_be_hidden()
    page.press("b")
    expect(page["notice"]).to_contain_text("so those that are built stay")


def test_a_collection_is_leafed_through_and_its_boxes_are_pushed(studio):
    page = studio.open("pack.xsb", "\n" * 40 + DEPOT)
    page.wait_for("Near")
    page.enter("Play")
    page.press("ArrowRight")
    until(lambda: page.color_at(3.5, 1.3, "marks")[3] == 255, "the pushed box")
    page.press("ArrowRight")
    expect(page["outlook"]).to_have_text("Won in 2 moves")
    page.press("PageDown")
    page.wait_for("Far")
    expect(page["move-count"]).to_have_text("0 moves")
    page.press("ArrowRight", "ArrowUp")
    expect(page["outlook"]).to_have_text("Lost at move 2")
    expect(page["source-lines"].get_by_text("Far")).to_be_in_viewport()


def test_a_soft_lock_offers_to_play_its_moves(studio):
    (studio.folder / "lock").mkdir()
    keep.project(studio.folder / "lock", ".D.@k.DE", keep.NO_SOFT_LOCK)
    page = studio.open("lock/level.txt")
    page.button("Play its moves").click()
    expect(page["moves"]).to_have_text("→←←←")
    expect(page["outlook"]).to_have_text("Lost at move 4")


def test_two_points_with_no_route_between_them_say_why(studio):
    page = studio.open("walk/parted.txt", "@.#.\n>.#.\n")
    page.press("t")
    page.click(1, 0)
    page.click(3, 1)
    expect(page["verdict"]).to_have_text("No route")
    expect(page["notice"]).to_contain_text("cannot get from 1,0 to 3,1")
    page.press("Escape")
    expect(page["verdict"]).to_have_text("Playable")


def test_each_tool_paints_and_the_file_keeps_its_encoding_and_line_ends(studio):
    def saved(rows):
        return "".join(f"{row}\r\n" for row in rows.split()).encode("utf-16")

    name = "walk/tools.txt"
    page = studio.open(name, saved("@..... ...... ...... .....>"))
    other = studio.open(name)
    other.enter("Paint")
    page.enter("Paint")
    page.choose_tile("#")
    page.drag((2, 0), (2, 3))
    studio.expect_saved(name, saved("@.#... ..#... ..#... ..#..>"))
    for each in (page, other):
        expect(each["verdict"]).to_have_text("Unplayable")
        expect(each["findings"]).to_contain_text("unplayable")
    page.choose_tile("$")
    page.press("m")
    page.drag((4, 1), (3, 0))
    page.press("i")
    page.click(2, 2)
    expect(page["palette"].locator("[aria-pressed=true]")).to_contain_text("wall")
    page.press("f")
    page.click(0, 3)
    studio.expect_saved(name, saved("@##$$. ###$$. ###... ###..>"))
    page.press("Control+z")
    other.button("Undo").click()
    studio.expect_saved(name, saved("@.#... ..#... ..#... ..#..>"))
    page.press("Control+y")
    studio.expect_saved(name, saved("@.#$$. ..#$$. ..#... ..#..>"))

    studio.write({name: saved("@.#$$. ..#$$. ...... ..#..>")})
    page.button("Undo").click()
    expect(page["notice"]).to_contain_text("saved by another program")
    studio.expect_saved(name, saved("@.#$$. ..#$$. ...... ..#..>"))


def test_quick_strokes_all_land_and_one_on_a_stale_picture_is_refused(studio):
    name = "walk/quick.txt"
    page = studio.open(name, "@.......\n.......>\n")
    page.press("2")
    page.choose_tile("#")
    page.stage.focus()
    page.press("ArrowRight", *["ArrowRight", "Enter"] * 6)
    studio.expect_saved(name, "@######.\n.......>\n")
    page.hold((1, 1), (2, 1))
    studio.write({name: "........\n@######.\n.......>\n"})
    expect(page["facts"]).to_contain_text("8x3")
    page.mouse.up()
    expect(page["notice"]).to_contain_text("that stroke was left out")
    studio.expect_saved(name, "........\n@######.\n.......>\n")


def test_a_stroke_that_deals_other_rooms_says_so(studio):
    text = (EXAMPLES / "rooms/tomb.rooms").read_text()
    page = studio.open("rooms/dealt.rooms", text, seed=7)
    page.enter("Paint")
    page.choose_tile("1")
    page.press("m")
    page.drag((0, 9), (39, 14))
    expect(page["notice"]).to_contain_text("this seed deals other rooms")
    page.press("Control+z")
    studio.expect_saved("rooms/dealt.rooms", text)


def test_a_stroke_over_an_inherited_chunk_names_the_cells_that_it_left_out(studio):
    studio.write({"mod/generic.lvl": spelunky.level("chunk_air", "11111\n" * 3)})
    text = spelunky.level("setroom0_0", spelunky.rows("6000000000"))
    page = studio.open("mod/mine.lvl", text)
    page.enter("Paint")
    page.choose_tile("1")
    page.drag((3, 1), (6, 1))
    expect(page["notice"]).to_have_text(
        "The stroke left out 2 cells: 3,1 comes from generic.lvl; open that file to paint it"
    )
    studio.expect_saved(
        "mod/mine.lvl", spelunky.level("setroom0_0", spelunky.rows("6000000000", "0000011000"))
    )


def test_a_path_is_edited_by_its_points(studio):
    page = studio.open("yard.path.txt", YARD)
    page.enter("Paint")
    page.hold((-40.0, -20.0), (30.0, 50.0))
    page.press("Escape")
    page.mouse.up()
    page.press("]", "]", "Enter", "ArrowRight", "Shift+ArrowUp", "Enter")
    moved = YARD.replace("x=40 y=-20", "x=41 y=-25")
    studio.expect_saved("yard.path.txt", moved)
    expect(page["source-lines"]).to_contain_text("x=41")
    page.press("t")
    for corner in [(41.0, -25.0), (40.0, 60.0), (-40.0, 60.0)]:
        page.click(*corner)
    expect(page["facts"]).to_contain_text("2 triangles")
    for corner in [(40.0, 60.0), (41.0, -25.0), (-40.0, 60.0)]:
        page.click(*corner)
    studio.expect_saved("yard.path.txt", moved)


def test_a_workbook_says_where_to_edit_it_and_names_its_cells(studio):
    book, data = Workbook(), BytesIO()
    book.active.title = "lvl01"
    book.active.append(["s", 1, "lvl02"])
    book.create_sheet("lvl02").append(["s", 1, 1, "lvl01"])
    book.save(data)
    page = studio.open("book/world.weaver.xlsx", data.getvalue())
    page["level"].select_option("lvl02")
    page.wait_for("lvl02")
    expect(page.window).to_have_url(re.compile("level=lvl02"))
    page.click(2, 1)
    expect(page["notice"]).to_have_text("That is cell lvl02!B1")
    expect(page["source"]).to_be_hidden()
    page.enter("Paint")
    expect(page["paint-note"]).to_be_visible()
    expect(page["paint-tools"]).to_be_hidden()


def test_play_names_the_move_that_lost_and_an_edit_replays_the_moves(studio):
    page = studio.open("jump/pit.txt", PIT)
    page.enter("Play")
    page.press(*["ArrowRight"] * 4)
    expect(page["outlook"]).to_have_text("Lost at move 4")
    page.press("h")
    expect(page["notice"]).to_have_text("No moves win from here")
    page.button("Go back to before move 4").click()
    expect(page["outlook"]).to_have_text("Can still be won")
    page.press("Shift+ArrowRight", "Enter")
    page.click(8, 1)
    expect(page["outlook"]).to_have_text("Won in 5 moves")

    page = studio.open("walk/hall.txt", HALL)
    page.enter("Play")
    page.press("ArrowDown", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowRight")
    expect(page["moves"]).to_have_text("↓↓→→")
    expect(page["holding"]).to_have_text("gold1")
    studio.write({"walk/hall.txt": HALL.replace("$..", "$.#")})
    expect(page["notice"]).to_contain_text("Move 4 can no longer be made")
    expect(page["move-count"]).to_have_text("3 moves")
    studio.write({"walk/hall.txt": HALL})
    expect(page["move-count"]).to_have_text("4 moves")


def open_to_play(studio, folder, rows, *keys):
    """Returns the page of a level with the tiles of `keep`, and a desk that knows the right answers."""
    (studio.folder / folder).mkdir()
    desk = Desk(keep.project(studio.folder / folder, rows, *keys))
    page = studio.open(f"{folder}/level.txt")
    page.enter("Play")
    return page, desk


def make_move(page, means, option, options):
    """Makes a move without a hint, by the keyboard alone or by choosing a cell."""
    if means == "keyboard":
        in_order = sorted(options, key=lambda each: each["towards"])
        page.press(*["]"] * (in_order.index(option) + 1), "Enter")
        return
    rivals = [each for each in options if each["towards"] == option["towards"]]
    for _ in range(rivals.index(option) + 1):
        (page.tap if means == "touch" else page.click)(*option["towards"])
    if len(rivals) > 1:
        page.button("Go").click()


@pytest.mark.parametrize(
    ("studio", "means"), [({}, "mouse"), ({}, "keyboard"), (PHONE, "touch")], indirect=["studio"]
)
def test_every_move_of_the_solver_can_be_made(studio, means, tmp_path):
    def winnable(*keys):
        while True:
            rows = random_level(random, keep.JUMP in keys)
            if levelsmith.load(keep.project(tmp_path, rows, *keys)).generate().playable:
                return rows, *keys

    random, jumping = Random(means), (keep.JUMP, COLLECTING)
    levels = [(GOLD_IN_THE_AIR, *jumping), winnable(*jumping), winnable(*jumping), winnable(COLLECTING)]
    for number, level in enumerate(levels):
        page, desk = open_to_play(studio, f"{means}{number}", *level)
        moves = []
        while hint := desk.call("outlook", moves=moves).get("hint"):
            options = desk.call("play", moves=moves)["options"]
            make_move(page, means, next(each for each in options if each["move"] == hint), options)
            moves.append(hint)
            expect(page["moves"].locator("li").last).to_have_attribute("title", f"Move {len(moves)}: {hint}")
        expect(page["outlook"]).to_contain_text("Won in")
        page.window.close()


def test_a_cell_that_several_jumps_pass_aims_at_each_in_turn(studio):
    page, desk = open_to_play(studio, "several", "......./.#.#.../.#@#..E/#######", keep.JUMP)
    passing = [each["move"] for each in desk.call("play")["options"] if [2, 1] in each["path"]]
    expect(page.button("Go")).to_be_disabled()
    page.click(2, 1)
    expect(page["notice"]).to_contain_text(f"{len(passing)} moves pass here")
    page.click(2, 1)
    page.button("Go").click()
    expect(page["moves"].locator("li")).to_have_attribute("title", f"Move 1: {passing[1]}")


@pytest.mark.parametrize("studio", [PHONE], indirect=True)
def test_a_finger_follows_hints_that_name_no_key(studio):
    page, desk = open_to_play(studio, "hinted", GOLD_IN_THE_AIR, keep.JUMP, COLLECTING)
    expect(page["hint"]).to_have_text("Tap a ring to move there")
    for number, _ in enumerate(desk.call("outlook")["solution"], start=1):
        page["show-hint"].tap()
        expect(page["notice"]).to_contain_text("Go makes the move")
        page.button("Go").tap()
        expect(page["moves"].locator("li")).to_have_count(number)
    expect(page["outlook"]).to_contain_text("Won in")
    expect(page["hint"]).to_be_empty()


def test_no_slip_loses_a_play(studio):
    page = studio.open("jump/slip.txt", PIT)
    page.enter("Play")
    page.press(*"ddadd", "d")
    expect(page["outlook"]).to_have_text("Lost at move 6")
    page.button("Go back to before move 6").dblclick()
    expect(page["outlook"]).to_have_text("Can still be won")
    page["rewind"].dispatch_event("click")  # A second click may come before the button has gone.
    expect(page["moves"]).to_have_text("→→←→→")
    page.press("r")
    expect(page["move-count"]).to_have_text("0 moves")
    page.press("y")
    expect(page["moves"]).to_have_text("→→←→→")
    page.press("y")
    expect(page["outlook"]).to_have_text("Lost at move 6")
    expect(page["bring-back"]).to_be_disabled()
    page["back"].click()
    page.window.go_back()
    expect(page["moves"]).to_have_text("→→←→→→")


def test_the_arrow_keys_outlive_a_click_on_any_control(studio):
    page = studio.open("arrows.xsb", DEPOT)
    page.enter("Play")
    page.press("ArrowRight")
    page["level"].click()
    page["level"].select_option("Far")
    page.wait_for("Far")
    expect(page["move-count"]).to_have_text("0 moves")
    page.press("ArrowUp")
    expect(page["moves"]).to_have_text("↑")
    page.button("Previous level").click()
    expect(page["moves"]).to_have_text("→")
    studio.write({"arrows.xsb": DEPOT.replace("Near", "Close")})
    page.wait_for("Close")
    page.press("ArrowRight")
    expect(page["outlook"]).to_have_text("Won in 2 moves")

    page = studio.open("walk/arrows.txt", "@..>\n")
    page.enter("Paint")
    page.choose_tile("$")
    page.press("ArrowRight", "ArrowRight", "Enter")
    studio.expect_saved("walk/arrows.txt", "@$.>\n")

    page = studio.open("arrows.blockcode", KEEP)
    page.enter_seed(5)
    page.press("ArrowRight")
    expect(page["pointer"]).to_have_text("x 0, y 0")


def test_walls_outlive_escape_and_are_copied_for_the_command_line(studio):
    page = studio.open("escape.blockcode", KEEP, seed=3)
    page.press("w")
    page.click(2, 0)
    expect(page["facts"]).to_contain_text("1 of 2 walls")
    page.press("s")
    expect(page["endings"]).to_be_visible()
    page.press("Escape")
    expect(page["endings"]).to_be_hidden()
    page.button("Copy walls").click()
    expect(page["notice"]).to_contain_text("clipboard")
    assert page.window.evaluate("navigator.clipboard.readText()") == ".0,2.:"
    page.press("Escape")
    expect(page["facts"]).to_have_text("seed 3 · score 4 · 2 walls")
    page.press("Control+z")
    expect(page["facts"]).to_have_text("seed 3 · score 6 · 1 of 2 walls")
    page["undo-marks"].click()
    expect(page["facts"]).to_have_text("seed 3 · score 4 · 2 walls")
    expect(page["undo-marks"]).to_be_hidden()


@pytest.mark.parametrize("studio", [PHONE], indirect=True)
def test_on_a_phone_everything_fits_and_a_finger_plays(studio):
    page = studio.open("rooms/tomb.rooms")
    outside = """() => [...document.querySelectorAll("header *, nav *, footer *, #details > *")]
        .filter(each => each.checkVisibility() && each.getBoundingClientRect().right > 390)
        .map(each => each.id)"""
    for mode in ("Look", "Paint", "Play"):
        page.enter(mode)
        assert page.window.evaluate(outside) == []
        assert page.stage.bounding_box()["height"] > 330
    page = studio.open("walk/touch.txt", HALL)
    page.enter("Play")
    page.button("Right").tap()
    left, top, scale = page.view()
    page.stage.tap(position={"x": left + 5.5 * scale, "y": top + 1.5 * scale})
    expect(page["moves"]).to_have_text("→→")


def test_a_million_cells_are_drawn_zoomed_and_painted(studio):
    rows = ["." * 1000] * 500 + ["." + "#" * 999] * 500
    rows[0] = "@" + "." * 998 + ">"
    page = studio.open("walk/huge.txt", "\n".join(rows))
    page.wait_for("huge")
    assert page.color_at(500, 250)[0] > 240
    assert page.color_at(500, 750)[0] < 150
    page.press(*"+" * 9, "2")
    until(lambda: page.color_at(500.7, 500.25) == WALL, "the sharp picture")
    page.choose_tile("$")
    page.click(500, 499)
    rows[499] = "." * 500 + "$" + "." * 499
    studio.expect_saved("walk/huge.txt", "\n".join(rows))
    (studio.folder / "walk/huge.txt").unlink()


def test_the_page_says_when_the_program_is_gone(browser):
    with (
        serving(EXAMPLES / "pathery/castle.blockcode", "--seed", 5) as (address, process),
        browser.new_page() as tab,
    ):
        tab.goto(address)
        page = PreviewPage(tab)
        expect(page["facts"]).to_contain_text("seed 5 ")
        expect(page["back"]).to_be_hidden()
        process.send_signal(signal.SIGINT)
        expect(page["gone"]).to_contain_text("has stopped")
        expect(page.button("Next seed")).to_be_disabled()
        assert process.wait() == 0


@pytest.mark.parametrize(
    "studio", [{"viewport": {"width": 1200, "height": 680}, "color_scheme": "dark"}], indirect=True
)
def test_screenshots(studio, tmp_path):
    """`make screenshot` keeps them for the manual."""

    def save(page, name):
        page.settle()
        page.window.screenshot(path=screenshot_path(name, tmp_path))

    page = studio.open("pathery/castle.blockcode", seed=7)
    page.click(13, 4)
    expect(page["source-lines"].locator(".selected").first).to_be_visible()
    save(page, "look.png")
    page = studio.open("grid/levels/adit.txt")
    page.enter("Paint")
    page.choose_tile("=")
    page.press("m")
    expect(page["source-lines"]).to_contain_text("@")
    page.hold((10, 7), (14, 7))
    save(page, "paint.png")
    page = studio.open("grid/levels/adit.txt")
    page.enter("Play")
    for number in range(1, 5):
        page.press("h")
        expect(page["notice"]).to_contain_text("Enter")
        page.press("Enter")
        expect(page["move-count"]).to_contain_text(str(number))
    expect(page["outlook"]).to_have_attribute("aria-busy", "false")
    save(page, "play.png")
    studio.write({"traced/yard.png": (EXAMPLES / "path/courtyard.png").read_bytes()})
    page = studio.open("traced/yard.path.txt", "", seed=1)
    expect(page["floor"]).to_have_attribute("aria-pressed", "true")
    page.trace((10, 390), (10, 290), (190, 234), (505, 234), (590, 275), (605, 390))
    expect(page["facts"]).to_contain_text("4 triangles")
    page.press("o")
    page.trace((250, 300), (300, 280), (350, 300), (340, 330), (260, 330))
    expect(page["facts"]).to_contain_text("11 triangles")
    page.press("s")
    page["far-scale"].fill("600")
    page["far-scale"].press("Enter")
    expect(page["source-lines"]).to_contain_text("scale=600")
    expect(page["findings"]).to_have_attribute("aria-busy", "false")
    save(page, "trace.png")


@pytest.mark.parametrize(
    "studio",
    [{"viewport": {"width": 1080, "height": 518}, "device_scale_factor": 2, "color_scheme": "dark"}],
    indirect=True,
)
def test_screenshot_of_a_mistake(studio, tmp_path):
    """The README's picture: the example's island is moved up by one tile."""
    files = {f"raised/{path.name}": path.read_bytes() for path in (EXAMPLES / "platformer").iterdir()}
    files["raised/foxwood.tmx"] = files["raised/foxwood.tmx"].replace(b'"island"', b'"island" offsety="-16"')
    studio.write(files)
    page = studio.open("raised/foxwood.tmx")
    expect(page["findings"].locator("li")).to_have_text([re.compile("the ledge at 17,7 .* too high")])
    until(lambda: page.color_at(17.5, 8) == (*bytes.fromhex(MISTAKE[1:]), 255), "the frame round the ledge")
    page.settle()
    page.window.screenshot(path=screenshot_path("mistake.png", tmp_path))


def test_a_switch_shows_the_art_or_what_the_proof_sees(studio, tmp_path):
    page = studio.open("ldtk/crypt.ldtk")
    page.wait_for("Gate")
    floor = 0xD9, 0xCD, 0xB4, 255
    until(lambda: page.color_at(10.5, 0.5) != WALL and page.color_at(1.5, 5.5) == floor, "the art")
    page.stage.page.screenshot(path=screenshot_path("art.png", tmp_path))
    page["layers"].get_by_label("art").uncheck()
    until(lambda: page.color_at(1.5, 5.5) != floor, "the proof's own tiles")
    page.stage.page.screenshot(path=screenshot_path("no-art.png", tmp_path))
    page["layers"].get_by_label("art").check()
    until(lambda: page.color_at(1.5, 5.5) == floor, "the art again")


def test_mends_are_ghosts_until_the_level_is_sound(studio, tmp_path):
    studio.write({"mending/levelsmith.toml": games.TABLES})
    page = studio.open("mending/a.txt", games.SPIKED)
    first = page["mends"].locator("li").first
    expect(first).to_have_text("remove the spikes at 3,3")
    until(lambda: 0 < page.color_at(3.5, 3.5, "marks")[3] < 255, "a faint ghost")
    page.stage.page.screenshot(path=screenshot_path("mend.png", tmp_path))
    first.hover()
    until(lambda: page.color_at(3.5, 3.5, "marks")[3] == 255, "a solid ghost")
    studio.write({"mending/a.txt": games.SOUND})
    expect(first).to_have_count(0)
    until(lambda: page.color_at(3.5, 3.5, "marks")[3] == 0, "the ghost to go")
