"""Nothing on the page outlives the file, level, seed, configuration or art that it was made from."""

import re
import shutil
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.editors.workbench import until
from tests.preview.levels import DEPOT, HALL, KEEP, OWN_FORMATS, YARD

WALK = OWN_FORMATS["walk/levelsmith.toml"]
WORLD = {"lvl01.weaver.csv": "s,1,lvl02,npc07\n", "lvl02.weaver.csv": "s,1,1,1,lvl01\n"}
CROWDED = """\
################
#@             #
# $ $ $ $ $ $  #
#  $ $ $ $ $ $ #
# $ $ $ $ $ $  #
#              #
########## #####
#.........     #
#.........     #
################
"""
"""No search solves it while a test waits."""


def in_folder(name, files):
    return {f"{name}/{file}": text for file, text in files.items()}


def card_of(page, name):
    card = page["levels"].locator(f"a[title='{name}']")
    expect(page["folder-facts"]).to_have_text(re.compile(r"\d+ levels(?!.*to check)"))
    card.scroll_into_view_if_needed()
    return card


def thumbnail_of(page, name):
    return card_of(page, name).locator("canvas").evaluate("canvas => canvas.toDataURL()")


def art(color):
    data = BytesIO()
    Image.new("RGB", (200, 200), color).save(data, "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "files", "change"),
    [
        (
            "a.txt",
            {"a.txt": HALL, "levelsmith.toml": WALK},
            {"levelsmith.toml": WALK.replace("solid", "hazard")},
        ),
        ("a.path.txt", {"a.path.txt": YARD, "a.png": art("red")}, {"a.png": art("blue")}),
    ],
    ids=["configuration", "art"],
)
def test_a_thumbnail_follows_what_it_is_made_from(studio, name, files, change):
    studio.write(in_folder(f"thumb-{name}", files))
    page = studio.open()
    picture = card_of(page, f"thumb-{name}/{name}").locator("canvas")
    before = picture.evaluate("canvas => canvas.toDataURL()")
    studio.write(in_folder(f"thumb-{name}", change))
    drawn = "all => all.map(canvas => canvas.toDataURL())"
    until(lambda: picture.evaluate_all(drawn) not in ([], [before]), "another thumbnail")


def test_a_thumbnail_has_the_own_route_of_its_level_and_not_the_last_one_found(studio):
    studio.write({"walk/routed.txt": HALL, "walk/untouched.txt": HALL})
    page = studio.open("walk/routed.txt")
    page.press("t")
    page.click(5, 1)
    page.click(3, 1)
    expect(page["verdict"]).to_have_text("Route found")
    page.button("All levels").click()
    assert thumbnail_of(page, "walk/routed.txt") == thumbnail_of(page, "walk/untouched.txt")


def test_paging_to_a_broken_level_leaves_nothing_of_the_one_before(studio):
    studio.write({"paged/levelsmith.toml": WALK.replace("movement", "many = true\nmovement")})
    page = studio.open("paged/a.txt", HALL + "\n" * 60 + HALL.replace("$", "%"))
    expect(page["verdict"]).to_have_text("Playable")
    page.press("PageDown")
    expect(page["error"]).to_be_visible()
    expect(page["level"]).to_have_value("a #2")
    expect(page["title"]).to_be_empty()
    expect(page["blank"]).to_be_visible()
    expect(page["source-lines"].locator(".mark.error")).to_be_in_viewport()
    assert page.color_at(2.5, 2.5)[3] == 0
    page.press("PageUp")
    expect(page["verdict"]).to_have_text("Playable")


def test_a_win_is_not_shown_on_the_next_board_whose_search_can_be_cancelled_and_resumed(studio):
    studio.write({"slow/levelsmith.toml": "[check]\nstates = 100_000_000\n"})
    page = studio.open("slow/a.xsb", f"#####\n#@$.#\n#####\n\n{CROWDED}")
    page.enter("Play")
    page.press("ArrowRight")
    expect(page["outlook"]).to_have_text("Won in 1 move")
    page.press("PageDown")
    expect(page["outlook"]).to_have_text("Searching…")
    expect(page["progress"]).to_be_visible()
    page.button("Cancel").click()
    expect(page["outlook"]).to_have_text("Not searched")
    page.button("Hint").click()
    expect(page["outlook"]).to_have_text("Searching…")
    page.press("PageUp")
    expect(page["outlook"]).to_have_text("Won in 1 move")
    expect(page["job"]).to_be_hidden()
    page.window.close()
    shutil.rmtree(studio.folder / "slow")


def test_a_neighbours_level_has_its_own_source_and_findings_and_a_card_opens_its_own_level(studio):
    studio.write(in_folder("linked", WORLD))
    page = studio.open("linked/lvl01.weaver.csv")
    expect(page["findings"]).to_contain_text("npc07")
    page["level"].select_option("lvl02")
    page.wait_for("lvl02")
    expect(page["source-name"]).to_have_text("lvl02.weaver.csv")
    expect(page["findings"]).to_have_attribute("aria-busy", "false")
    expect(page["findings"]).not_to_contain_text("npc07")
    page.button("All levels").click()
    card_of(page, "linked/lvl01.weaver.csv").click()
    expect(page["level"]).to_have_value("lvl01")
    expect(page["source-name"]).to_have_text("lvl01.weaver.csv")


def test_a_table_of_characters_keeps_its_own_source_beside_the_first_level(studio):
    studio.write(in_folder("cast", WORLD))
    page = studio.open("cast/npcs.weaver.csv", "id,name,text\nnpc07,Ada,Hello\n", level="lvl01")
    expect(page["source-name"]).to_have_text("npcs.weaver.csv")


def test_a_file_that_cannot_be_opened_shows_no_other_files_source(studio):
    studio.write({"gone.blockcode": KEEP.replace("Keep", "Gone")})
    page = studio.open("gone.blockcode")
    page.button("All levels").click()
    card_of(page, "rooms/tomb.rooms").click()
    expect(page["source-name"]).to_have_text("tomb.rooms")
    (studio.folder / "gone.blockcode").unlink()
    page.window.evaluate("history.go(-2)")
    expect(page["error"]).to_contain_text("deleted or moved")
    expect(page["source"]).to_be_hidden()
    expect(page.window).to_have_title(re.compile("^gone"))


def test_a_filter_takes_quotation_marks_and_stays_with_its_file(studio):
    page = studio.open("pathery/castle.blockcode", seed=0)
    page.press("g", "/")
    page["where"].fill("\"walls > 0\", 'walls < 99'")
    page.press("Enter")
    expect(page["gallery"].locator("[aria-busy=false]:visible")).to_have_count(12)
    page.button("All levels").click()
    card_of(page, "rooms/tomb.rooms").click()
    page.wait_for("tomb")
    expect(page.stage).to_be_visible()
    expect(page["conditions"]).to_be_hidden()
    expect(page["where"]).to_have_value("")


def test_a_renamed_file_keeps_its_seed_and_walls(studio):
    page = studio.open("old.blockcode", KEEP, seed=41)
    page.press("w")
    page.click(2, 0)
    expect(page["facts"]).to_contain_text("1 of 2 walls")
    (studio.folder / "old.blockcode").rename(studio.folder / "new.blockcode")
    page.button("All levels").click()
    card_of(page, "new.blockcode").click()
    expect(page["facts"]).to_have_text("seed 41 · score 6 · 1 of 2 walls")


def test_a_level_is_kept_through_a_new_title_an_empty_file_and_a_new_file_name(studio):
    page = studio.open("titled.xsb", DEPOT, level="Far")
    page.wait_for("Far")
    page.enter("Play")
    page.press("ArrowRight")
    expect(page["move-count"]).to_have_text("1 move")
    studio.write({"titled.xsb": DEPOT.replace("Far", "Farther")})
    page.wait_for("Farther")
    page.press("ArrowRight")
    expect(page["move-count"]).to_have_text("2 moves")
    studio.write({"titled.xsb": ""})
    expect(page["error"]).to_be_visible()
    studio.write({"titled.xsb": DEPOT.replace("; Far", "")})
    expect(page["level"]).to_have_value("titled #2")
    (studio.folder / "titled.xsb").rename(studio.folder / "moved.xsb")
    page.window.goto(f"{studio.address}&file=moved.xsb")
    expect(page["level"]).to_have_value("moved #2")


def test_a_level_loses_its_verdict_with_its_table_and_a_broken_table_is_named(studio):
    studio.write({"claim/levelsmith.toml": "[formats"})
    page = studio.open("claim/a.txt", HALL.replace("$.", "$#").replace("#.#.#.#", "###.#.#"))
    expect(page["error"]).to_contain_text(re.compile("levelsmith.toml:1: .*not valid TOML"))
    studio.write({"claim/levelsmith.toml": WALK})
    expect(page["verdict"]).to_be_visible()
    expect(page["findings"]).not_to_be_empty()
    studio.write({"claim/levelsmith.toml": WALK.replace("*.txt", "*.map")})
    expect(page["error"]).to_contain_text("no longer among the files of any format")
    expect(page["verdict"]).to_be_hidden()
    expect(page["findings"]).to_be_empty()
