"""`levelsmith diff`, between two files and against git."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.mending.games import SOUND, SPIKED, TABLES, rows
from tests.support import run

SHORT_CUT = SOUND.replace("##D######", "##D####.#").replace("#k@.....#", "#k....@.#")
LONG_WAY = SOUND.replace("#k@.....#", "#k....@.#")


@pytest.fixture(autouse=True)
def _tables(folder):
    folder({"levelsmith.toml": TABLES})


def commit():
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.com"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Levels"]):
        subprocess.run(["git", *arguments], check=True, capture_output=True)


def records(*arguments):
    result = run("diff", *arguments, "--output-format", "json")
    assert result.code < 2, result.err
    return {each["name"]: each for each in map(json.loads, result.out.splitlines())}


def test_a_short_cut_is_told_in_words(folder):
    folder({"old.txt": LONG_WAY, "new.txt": SHORT_CUT})
    result = run("diff", "old.txt", "new.txt")
    assert result.code == 0
    assert (
        "the route fell from 13 moves to 3, and no longer passes the key at 1,1 and the door at 2,2"
        in result.out
    )
    record = records("old.txt", "new.txt")["new.txt"]
    assert (record["cells"], record["new"], record["gone"]) == ([[7, 2]], ["needless-lock"], [])
    assert (record["before"]["metrics"]["route_length"], record["after"]["playable"]) == (13, True)


def test_only_a_new_warning_or_error_fails(folder):
    folder(
        {"good.txt": SOUND, "bad.txt": SPIKED, "worse.txt": SPIKED.replace("^.", "^^"), "typo.orig": "#%\n"}
    )
    codes = [
        run("diff", f"{old}.txt", f"{new}.txt").code
        for old, new in (("good", "bad"), ("bad", "good"), ("bad", "worse"))
    ]
    assert codes == [1, 0, 0]
    assert records("bad.txt", "good.txt")["good.txt"]["gone"] == ["unplayable"]
    assert "it was unreadable, and is now playable" in run("diff", "typo.orig", "good.txt").out
    assert run("diff", "good.txt", "good.txt").out == "No level changed.\n"


def test_a_generator_is_compared_over_the_same_seeds(folder):
    folder({"old.txt": SOUND, "new.txt": SPIKED.replace("^", "?")})
    assert 0.4 < records("old.txt", "new.txt")["new.txt"]["after"]["playable"] < 0.6
    assert "% of 50 seeds" in run("diff", "old.txt", "new.txt", "--seeds", 50).out


def test_a_level_that_is_put_into_a_collection_shifts_no_other(folder):
    a, b, c = (rows(f"{'#' * (5 + n)}/#@{' ' * n}$.#/{'#' * (5 + n)}") for n in range(3))
    folder({"old.xsb": f"{b}\n{c}", "new.xsb": f"{a}\n{b}\n{c}"})
    (record,) = records("old.xsb", "new.xsb").values()
    assert (record["name"], record["before"]) == ("new.xsb: new #1", None)


def test_base_finds_changed_new_and_deleted_levels(folder, monkeypatch):
    home = folder({"maps/a.txt": SOUND, "maps/same.txt": SPIKED, "maps/gone.txt": SOUND})
    commit()
    folder({"maps/a.txt": SPIKED, "maps/new.txt": SOUND, "maps/same.txt": SPIKED.replace("\n", "\r\n")})
    Path("maps/gone.txt").unlink()
    monkeypatch.chdir(home / "maps")
    found = records("--base", "HEAD")
    assert list(found) == ["a.txt", "gone.txt", "new.txt"]
    assert (found["a.txt"]["new"], found["gone.txt"]["after"], found["new.txt"]["before"]) == (
        ["unplayable"],
        None,
        None,
    )
    assert list(records("--base", "HEAD", "gone.txt")) == ["gone.txt"]
    assert run("diff", "--base", "HEAD", "absent.txt").code == 2


def test_base_reads_the_old_table(folder):
    folder({"a.txt": SPIKED, "b.txt": SOUND})
    commit()
    folder({"levelsmith.toml": TABLES.replace('kind = "hazard"', 'kind = "open"')})
    found = records("--base", "HEAD")
    assert (list(found), found["a.txt"]["cells"], found["a.txt"]["gone"]) == (["a.txt"], [], ["unplayable"])


@pytest.mark.parametrize("revision", ["--output=made", "nowhere", "HEAD; touch made", ""])
def test_a_revision_is_data(folder, revision):
    commit()
    result = run("diff", f"--base={revision}")
    assert (result.code, Path("made").exists()) == (2, False)
    assert "git knows no revision" in result.err


def test_a_levels_text_stays_text(folder):
    table = TABLES.replace('name = "door"', 'name = "<b>[x](y) *z*"')
    folder({"levelsmith.toml": table, "old.txt": LONG_WAY, "new.txt": SHORT_CUT})
    markdown, html = (
        run("diff", "old.txt", "new.txt", "--output-format", form).out for form in ("markdown", "html")
    )
    assert r"\<b\>\[x\](y) \*z\*" in markdown
    assert "<b>" not in html
    assert html.count("<figure>") == 2
    assert "#d6249f" in html
