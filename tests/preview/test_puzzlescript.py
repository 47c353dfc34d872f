"""A PuzzleScript game in a real browser."""

from playwright.sync_api import expect

from tests.puzzlescript.games import PUSH, game
from tests.support import screenshot_path


def test_a_move_is_stepped_through_and_the_fatal_one_is_named(studio, tmp_path):
    page = studio.open("puzzlescript/hayloft.puzzlescript", level="hayloft #2")
    page.wait_for("hayloft #2")
    page.window.screenshot(path=screenshot_path("puzzlescript-look.png", tmp_path))
    page.button("Play").click()
    expect(page["outlook"]).to_have_text("Can still be won")
    page.keyboard.press("ArrowRight")
    expect(page["move-count"]).to_have_text("1 move")
    page.keyboard.press("t")
    expect(page["stages"].locator("[aria-pressed=true]")).to_have_text("The key is pressed")
    page.keyboard.press("t")
    expect(page["stages"].locator("[aria-pressed=true]")).to_contain_text("[ > Player | Hay ]")
    page.window.screenshot(path=screenshot_path("puzzlescript-stage.png", tmp_path))
    for key in ("Down", "Right", "Right", "Right", "Up", "Right"):
        page.keyboard.press(f"Arrow{key}")
    expect(page["stages"]).to_be_hidden()
    expect(page["outlook"]).to_contain_text("Lost at move")
    page.window.screenshot(path=screenshot_path("puzzlescript-play.png", tmp_path))


def test_the_action_and_the_tick_have_keys(studio):
    rules = "[ action Player | Ball ] -> [ Player | Crate ]\nright [ Crate ] -> [ right Crate ]"
    page = studio.open("timed.pzs", game(rules, "PB.G", prelude="realtime_interval 1"))
    page.button("Play").click()
    expect(page["outlook"]).to_have_text("Not judged")
    page.keyboard.press("x")
    page.keyboard.press(".")
    expect(page["outlook"]).to_have_text("Won in 2 moves")


def test_a_stroke_paints_with_the_legend(studio, tmp_path):
    page = studio.open("painted.pzs", game(PUSH, "PC.G\n...."))
    page.button("Paint").click()
    page["palette"].get_by_role("button", name="wall").click()
    page.click(1, 1)
    studio.expect_saved("painted.pzs", game(PUSH, "PC.G\n.#.."))
    page.window.screenshot(path=screenshot_path("puzzlescript-paint.png", tmp_path))
