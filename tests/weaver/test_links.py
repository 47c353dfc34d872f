"""Links, against a server on loopback that stands in for Google's."""

import json

import pytest

import levelsmith
from levelsmith.files import downloads
from tests.support import EXAMPLES, run
from tests.weaver.stand_in import BOOKS, serving_sheets
from tests.weaver.worlds import findings, level


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving_sheets() as server:
        yield server


def test_a_link_is_read_from_its_export_through_a_redirect(server):
    assert level(server.link("good"), "--level", "2") == level(EXAMPLES / "weaver/lvl02.weaver.csv")
    assert server.asked == ["/spreadsheets/d/good/export?format=xlsx", "/files/good"]


@pytest.mark.parametrize("path", ["d/good", "d/good/", "u/1/d/good/edit", "d/good?x=1"])
def test_python_loads_a_link_in_any_of_its_forms(server, path):
    assert levelsmith.load(f"{server.origin}/spreadsheets/{path}").generate().name == "lvl01"


@pytest.mark.parametrize("end", ["pub?output=xlsx", "pubhtml", "pub?gid=0&single=true&output=csv"])
def test_a_published_sheet_is_read_whole(server, end):
    assert levelsmith.load(f"{server.origin}/spreadsheets/d/e/good/{end}").generate().name == "lvl01"
    assert server.asked == ["/spreadsheets/d/e/good/pub?output=xlsx"]


def test_a_sheet_that_is_no_longer_published_says_how_to_publish_it(server):
    assert "Publish to web" in run("check", f"{server.origin}/spreadsheets/d/e/gone/pubhtml").err


def test_sarif_gives_a_link_and_a_workbook_a_path_and_a_region(server, folder):
    folder({"a.weaver.xlsx": BOOKS["flawed"]})
    log = json.loads(run("check", ".", server.link("flawed"), "--output-format", "sarif").out)
    results = log["runs"][0]["results"]
    places = [each["locations"][0]["physicalLocation"] for each in results]
    assert [(each["artifactLocation"]["uri"], each["region"]["startColumn"]) for each in places] == [
        ("a.weaver.xlsx", 2),
        ("google-sheets/flawed.xlsx", 2),
    ]
    assert results[1]["message"]["text"].startswith(f"{server.link('flawed')}: lvl01!B1: ")


def test_check_takes_links_beside_files_and_names_the_link(server, folder):
    folder({"cave.weaver.csv": "1"})
    link = server.link("flawed")
    found = [(each["file"], each["cell"]) for each in findings(link, ".", link)]
    assert found == [("cave.weaver.csv", "cave!A1"), (link, "lvl01!B1")]


def test_the_configuration_of_the_working_folder_applies(server, folder):
    folder({"levelsmith.toml": '[check]\nignore = ["unknown-npc"]'})
    assert findings(server.link("flawed")) == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("401", "not shared (HTTP 401). In Google Sheets, choose Share"),
        ("403", "not shared (HTTP 403). In Google Sheets, choose Share"),
        ("404", "not found"),
        ("500", "HTTP 500"),
        ("private", "sign-in page, so the sheet is private. In Google Sheets, choose Share"),
        ("200", "sign-in page"),
        ("circle", "redirects"),
        ("cut", "closed before the whole sheet"),
        ("hangs-up", "the connection failed"),
    ],
)
def test_each_failure_has_its_own_message(server, name, cause):
    result = run("check", server.link(name))
    assert result.code == 2
    assert f"cannot read {server.link(name)}" in result.err
    assert cause in result.err


@pytest.mark.parametrize(
    ("name", "limit", "cause"),
    [
        ("silent", "SILENCE_SECONDS", "sent nothing for 0.2 seconds"),
        ("stalled", "SILENCE_SECONDS", "sent nothing for 0.2 seconds"),
        ("trickle", "DOWNLOAD_SECONDS", "not done after 0.2 seconds"),
    ],
)
def test_a_stall_times_out(server, monkeypatch, name, limit, cause):
    monkeypatch.setattr(downloads, limit, 0.2)
    result = run("generate", server.link(name))
    assert result.code == 2
    assert cause in result.err


def test_a_body_past_the_limit_is_not_read_to_its_end(server):
    [found] = findings(server.link("endless"))
    assert (found["rule"], server.sent_all) == ("too-large", False)
    assert "16 MB" in found["message"]


@pytest.mark.parametrize(
    ("path", "options", "cause"),
    [
        ("/document/d/good/edit", [], "not a link to a Google sheet"),
        ("/spreadsheets/d/e/", [], "not a link to a Google sheet"),
        ("/spreadsheets/d/good/edit", ["--format", "pathery"], "pathery"),
    ],
)
def test_what_cannot_be_a_sheet_is_not_fetched(server, path, options, cause):
    result = run("check", server.origin + path, *options)
    assert (result.code, server.asked) == (2, [])
    assert cause in result.err


def test_a_link_inside_a_file_is_never_fetched(server, folder):
    link = server.link("good")
    folder({"lvl01.weaver.csv": link, "npcs.weaver.csv": f"id,name,text\n1,Ada,{link}"})
    assert "unknown-tile" in run("check").out
    assert server.asked == []
