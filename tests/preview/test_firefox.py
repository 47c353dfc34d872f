"""The page works in Firefox as well. `test_browser.py` tries it in depth, in Chromium."""

import shutil

import pytest

from tests.preview.firefox import firefox
from tests.preview.page import serving
from tests.support import EXAMPLES, needs, until

pytestmark = pytest.mark.firefox

YARD = "#######\n#@$  .#\n#     #\n#######\n"
HAS_COLORS = """canvas => canvas?.width > 0 &&
    new Set(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data).size > 8"""


async def test_the_folder_and_each_mode_work_in_firefox(tmp_path):
    program = needs(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    folder, level = tmp_path / "levels", tmp_path / "levels/yard.xsb"
    shutil.copytree(EXAMPLES / "pacman", folder)
    level.write_text(YARD)
    with serving(folder) as (address, _):
        async with firefox(program, tmp_path / "profile") as tab:
            await tab.resize(1280, 760)
            await tab.open(address)
            await tab.wait_for(f"({HAS_COLORS})($('.card[title=\"yard.xsb\"] canvas'))")
            await tab.screenshot(tmp_path / "firefox-folder.png")

            await tab.click('.card[title="yard.xsb"]')
            await tab.wait_for_text("#verdict", "Playable")
            await tab.wait_for(f"({HAS_COLORS})($('#picture'))")
            await tab.drag_over((2, 1))
            await tab.wait_for_text("#source-lines .selected", "$")
            await tab.screenshot(tmp_path / "firefox-look.png")

            await tab.press("2")
            await tab.click('#palette [value="#"]')
            await tab.drag_over((3, 2), (5, 2))
            until(lambda: "#  ####" in level.read_text(), "the stroke to be saved")
            await tab.click("#resize")
            await tab.press("Control", "ArrowRight")
            await tab.wait_for_text("#facts", "8x4")
            await tab.screenshot(tmp_path / "firefox-paint.png")

            await tab.click("#mode-play")
            await tab.wait_for("$('#outlook').ariaBusy === 'false'")
            await tab.press("ArrowRight")
            await tab.wait_for_text("#move-count", "1 move")
            await tab.screenshot(tmp_path / "firefox-play.png")

            await tab.resize(390, 780)
            await tab.click("#mode-paint")
            await tab.wait_for("$('#sides').checkVisibility()")
            assert await tab.value("document.documentElement.scrollWidth") <= 390
            await tab.screenshot(tmp_path / "firefox-narrow.png")
            assert tab.errors == []
