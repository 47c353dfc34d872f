"""New level on the folder's page, and Add a room in Paint."""

import os

import pytest
from playwright.sync_api import expect

from levelsmith.errors import UsageError
from levelsmith.web.library import LevelLibrary
from tests.new.test_own import WALK, config
from tests.new.test_templates import TOMB
from tests.preview.page import PreviewPage, serving
from tests.support import until


@pytest.mark.parametrize(
    "name", ["../a.xsb", "sub/../../a.xsb", "{outside}/a.xsb", "link/a.xsb", "", "a\0.xsb"]
)
def test_nothing_is_written_outside_the_folder(tmp_path, name):
    (tmp_path / "served").mkdir()
    if os.name != "nt":
        (tmp_path / "served/link").symlink_to(tmp_path)
    elif name.startswith("link"):
        pytest.skip("needs a symbolic link")
    with pytest.raises(UsageError, match="inside this folder"):
        LevelLibrary(str(tmp_path / "served")).create(name.format(outside=tmp_path), "sokoban")
    assert [each.name for each in tmp_path.iterdir()] == ["served"]


def test_the_preview_of_one_file_makes_no_other(folder):
    folder({"tomb.rooms": TOMB})
    with pytest.raises(UsageError, match="opened on one file"):
        LevelLibrary("tomb.rooms").create("a.xsb", "sokoban")


def test_only_formats_whose_files_lie_within_the_folder_are_offered(folder):
    folder(config(WALK, files="levels/*.txt") | {"art/a.png": ""})
    assert LevelLibrary(".").offers()[0].name == "levels/level1.txt"
    assert "game" not in [each.format for each in LevelLibrary("art").offers()]
    assert [each.format for each in LevelLibrary(".", "Sokoban").offers()] == ["sokoban"]


def test_an_empty_folder_gets_a_level_that_opens_in_paint(browser, tmp_path):
    with serving(tmp_path) as (address, _), browser.new_context() as window:
        page = PreviewPage(window.new_page())
        page.window.goto(address)
        expect(page["folder-facts"]).to_contain_text("No levels here yet")
        page.button("New level").click()
        expect(page["new-format"]).to_be_focused()
        page.press("Tab")  # That selects the name without its ending.
        page.keyboard.type("my yard")
        page["new-format"].select_option("Sokoban collection")
        expect(page["new-name"]).to_have_value("my yard.xsb")
        page["new-name"].press("Enter")
        page.wait_for("My yard")
        expect(page["verdict"]).to_contain_text("Playable")
        expect(page["palette"]).to_be_visible()
        page.click(1, 1)
        until(lambda: "\n##      #\n" in (tmp_path / "my yard.xsb").read_text(), "the stroke to be saved")

        page.press("a")
        expect(page["levels"].locator("a")).to_have_count(1)
        page.press("n")
        expect(page["new-name"]).to_have_value("level1.xsb")
        page["new-name"].focus()
        for name, reason in (
            ("MY YARD.xsb", "my yard.xsb exists already"),
            ("../<i>.xsb", "../<i>.xsb is not"),
        ):
            page["new-name"].fill(name)
            page.button("Create").click()
            expect(page["new-error"]).to_contain_text(reason, ignore_case=True)
        page.button("Cancel").click()
        expect(page["new-dialog"]).to_be_hidden()
    assert [each.name for each in tmp_path.iterdir()] == ["my yard.xsb"]


def test_paint_adds_a_room_and_undo_takes_it_back(studio):
    page = studio.open("added.rooms", TOMB, seed=1)
    page.enter("Paint")
    page["template-set"].select_option("Drop")
    page.button("Add a room").click()
    expect(page["notice"]).to_contain_text("and this seed shows it")
    assert len((studio.folder / "added.rooms").read_text().splitlines()) == len(TOMB.splitlines()) + 9
    page["undo"].click()
    studio.expect_saved("added.rooms", TOMB)
