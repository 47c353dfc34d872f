"""The report that an editor gets can be passed on, and read in a narrow panel."""

import html
import json
import re
import shlex

import pytest

from tests.analyze.browser import opened
from tests.analyze.generators import PLANTED
from tests.support import run


def commands(page):
    found = re.findall(r'<code class="command">(.*?)</code>', page)
    return [shlex.split(html.unescape(re.sub("</?span>", "", each))) for each in found]


async def test_a_report_gives_commands_only_where_they_make_its_levels(connect, folder):
    home = folder({"maps/a.blockcode": PLANTED.replace("\n", "\r\n"), "b.dat": PLANTED})
    editor = await connect(root=home)

    async def page_of(uri):
        page = (await editor.private("report", uri=uri, seeds=5))["html"]
        assert str(home) not in page
        return page

    for uri in (editor.open("b.dat", PLANTED, "blockcode"), editor.open("maps/a.blockcode", PLANTED)):
        *_, command = commands(await page_of(uri))
        assert json.loads(run(*command[1:], "--output-format", "json").out)["seed"] == int(command[-1])

    editor.change(uri, PLANTED.replace("Percent 25", "Percent 75"))
    for unsaved in (uri, editor.open("untitled:Untitled-1", PLANTED)):
        page = await page_of(unsaved)
        assert "--seed" not in page
        assert "text that is not saved" in page


@pytest.mark.browser
def test_nothing_is_cut_off_on_a_narrow_page(folder):
    home = folder({"a.blockcode": PLANTED})
    assert run("analyze", "a.blockcode", "--seeds", 100, "-o", "report.html").code == 0
    with opened(home / "report.html") as page:
        page.set_viewport_size({"width": 390, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        boxes = [cell.bounding_box() for cell in page.locator("#failures td, #blame td, #metrics td").all()]
        assert len(boxes) > 20
        assert max(box["x"] + box["width"] for box in boxes) <= 390
