import asyncio
import json
import re
import shlex

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from levelsmith.project.workspace import Workspace
from levelsmith.tasks.analysis.analyzer import analyze
from levelsmith.tasks.analysis.report import report
from tests.analyze.browser import opened
from tests.analyze.generators import PLANTED, analysis, corridor
from tests.lsp.driver import Driver
from tests.support import example_files, loaded, run

HOSTILE = "<img src=x onerror=alert(1)></title></a>"
PROGRESS = "levelsmith/progress"


@pytest.mark.browser
def test_the_report_in_a_browser(folder):
    name = "my <b>level.blockcode"
    text = PLANTED.replace("Percent 25 EndOfLine", f"Percent 25 EndOfLine // {HOSTILE}")
    here = folder({name: f'Name "{HOSTILE}"\n{text}'})
    assert run("analyze", name, "--seeds", 400, "-o", "report.html").code == 0
    found = analysis(name, "--seeds", 400)
    with opened(here / "report.html") as page:
        assert page.inner_text("h1") == HOSTILE
        assert page.locator("img, script").count() == 0
        assert "default-src 'none'" in page.get_attribute(
            "meta[http-equiv=Content-Security-Policy]", "content"
        )
        assert f"{found['playable'] * 100:g}%" in page.inner_text("#headlines")
        assert (
            page.text_content("#blame pre").strip()
            == f"9ReplacePoint 2 Rock Percent 25 EndOfLine // {HOSTILE}"
        )

        bars = page.locator(".histograms figure", has_text="rocks").locator("title").all_text_contents()
        failed = found["failures"][0]["count"]
        assert sum(map(int, re.findall(r"(\d+) unplayable", " ".join(set(bars))))) == failed
        assert page.locator(".histograms figure", has_text="route_length").count() == 0

        heat_map = page.locator("#range figure:visible")
        squares = [re.search(r": (\d+) level", tip) for tip in heat_map.locator("title").all_text_contents()]
        assert sum(int(square[1]) for square in squares) == 400 - failed
        assert page.locator("#cells figure h3").all_inner_texts() == ["Solid", "On the route"]
        assert all(chart.bounding_box()["height"] > 100 for chart in page.locator(".chart svg:visible").all())

        assert page.locator("#gallery h2").all_inner_texts() == [
            "Failing levels",
            "Typical levels",
            "Extremes",
        ]
        for caption in page.locator("#gallery figcaption").all():
            command = shlex.split(caption.locator("code").inner_text())
            level = json.loads(run(*command[1:], "--output-format", "json").out)
            assert caption.inner_text().startswith(f"Seed {level['seed']}")
            assert level["playable"] == ("unplayable" not in caption.inner_text())


@pytest.mark.browser
def test_another_pair_of_metrics_is_one_click_away(folder):
    here = folder({"a.blockcode": PLANTED + "ReplacePoint 3 NextWaypoint Percent 50 EndOfLine"})
    run("analyze", "a.blockcode", "--seeds", 200, "-o", "report.html")
    with opened(here / "report.html") as page:
        for label in page.locator("#range label").all()[::-2]:
            label.click()
            tip = page.locator("#range figure:visible").locator("title").first.text_content()
            assert re.findall(r"(\w+) \d+[,:]", tip) == label.inner_text().split(" and ")


def test_cells_are_counted():
    study = analyze(loaded(PLANTED, "blockcode"), range(400), count_cells=True)
    cells, failed = study.tally.cells, study.analysis.failures[0].count
    assert (cells.solid[2, 0], cells.solid[2, 1], cells.solid[1, 1]) == (400, failed, 0)
    assert cells.route == {(x, 1): 400 - failed for x in range(5)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", {path.parent: path for path in example_files()}.values(), ids=lambda path: path.name
)
def test_every_format_has_a_report(path):
    page = report(analyze(Workspace().open(path), range(12), count_cells=True), "make --seed")
    assert 'class="command"' in page


def test_tiles_are_counted_for_the_heat_map_if_one_metric_varies():
    pit = loaded("Map\ns1 1 f1\n. . .\nEndOfMap\nFill 1 Void Percent 50 EndOfLine\n", "blockcode")
    page = report(analyze(pit, range(30), count_cells=True), "make --seed")
    tips = re.findall(r"route_length [^,]*, solid tiles [^:]*: (\d+) level", page)
    assert sum(map(int, tips)) == 30


def test_a_generator_that_always_fails_has_a_report():
    file = loaded(corridor("Fill 2 Rock", "ReplacePoint 1 Rock Percent 50"), "blockcode")
    page = report(analyze(file, range(20), count_cells=True), "make --seed")
    assert "Failing levels" in page
    assert "Typical levels" not in page


@pytest.fixture
async def editor():
    driver = Driver()
    await driver.start()
    yield driver
    await driver.stop()


async def test_an_editor_gets_the_report_of_its_unsaved_text(editor, folder):
    """With enough seeds for the server to start workers."""
    folder({"a.blockcode": corridor("ReplacePoint 1 Rock")})
    uri = editor.open("a.blockcode", PLANTED)
    result = await editor.private("report", uri=uri, seeds=15_000)
    assert "have ReplacePoint 2 Rock Percent 25" in result["html"]
    news = editor.sent(PROGRESS)
    done = [each["done"] for each in news]
    assert (done[0], sorted(done)) == (0, done)
    assert news[-1] == {"uri": uri, "done": 15_000, "total": 15_000}


async def test_an_editor_can_cancel_the_report(editor):
    uri = editor.open("untitled:one", PLANTED, "levelsmith-blockcode")
    request = editor.client.protocol.send_request(
        "levelsmith/report", {"uri": uri, "seeds": 10**9}, msg_id="long"
    )
    await editor.until(lambda: any(each["done"] for each in editor.sent(PROGRESS)))
    editor.client.cancel_request(types.CancelParams("long"))
    with pytest.raises(JsonRpcException) as refusal:
        await asyncio.wait_for(asyncio.wrap_future(request), 30)
    assert refusal.value.code == types.LSPErrorCodes.RequestCancelled
    editor.received.clear()
    assert "<html" in (await editor.private("report", uri=uri, seeds=5))["html"]
    assert {each["total"] for each in editor.sent(PROGRESS)} == {5}


async def test_an_editor_is_told_why_there_is_no_report(editor):
    uri = editor.open("untitled:one", corridor("ReplacePoint 1 Rokc"), "levelsmith-blockcode")
    for seeds, words in ((10, "Rokc"), (0, "seeds must be"), ("many", "seeds must be")):
        with pytest.raises(JsonRpcException, match=words):
            await editor.private("report", uri=uri, seeds=seeds)
