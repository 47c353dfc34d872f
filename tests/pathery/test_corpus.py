"""Real maps, with the site's own scores."""

import csv

import pytest

import levelsmith
from tests.support import run, shared

pytestmark = pytest.mark.corpus


def sample(opening):
    lines = shared("sources/pathery-blockcode.txt").read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith(opening))


def test_every_score_is_the_sites():
    with shared("corpus/pathery/scores.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    scores = [
        levelsmith.parse(row["code"], "pathery").generate(0).route(walls=row["walls"]).length for row in rows
    ]
    assert len(rows) > 100
    assert dict(zip((row["id"] for row in rows), scores, strict=True)) == {
        r["id"]: int(r["moves"]) for r in rows
    }


def test_legacy_codes_are_read_and_written_in_the_modern_form():
    for code in shared("corpus/pathery/legacy.txt").read_text(encoding="utf-8").split("\n"):
        if code.strip():
            level = levelsmith.parse(code, "pathery").generate(0)
            assert level.playable
            assert levelsmith.parse(level.details["code"], "pathery").generate(0).cells == level.cells


def test_the_small_sample():
    file = levelsmith.parse(sample("6.6.5.Testmap"), "pathery")
    assert [(each.rule, each.severity) for each in file.check()] == [("no-effect", "warning")]
    for level in map(file.generate, range(50)):
        assert (level.width, level.height, level.playable) == (6, 4, True)
        assert (level.metrics["rocks"], level.metrics["walls"]) == (5, 5)


def test_the_large_sample():
    file = levelsmith.parse(sample("19.39.33."), "pathery")
    assert [(each.rule, each.severity) for each in file.check()] == [
        ("unplayable", "warning"),
        ("no-effect", "warning"),
    ]
    levels = [file.generate(seed) for seed in range(1500)]
    assert {(level.width, level.height) for level in levels} == {(19, 19)}
    assert {sum(row.count("s1") for row in level.cells) for level in levels} == {1}
    assert {level.metrics["walls"] for level in levels} == set(range(26, 34))
    assert sum(level.playable for level in levels) / len(levels) == pytest.approx(0.96, abs=0.015)


@pytest.mark.parametrize("opening", ["6.6.5.Testmap", "19.39.33."])
def test_words_and_code_give_the_same_maps(folder, opening):
    folder({"sample.pathery": sample(opening)})
    assert run("convert", "sample.pathery", "-o", "words.blockcode").code == 0
    assert run("convert", "words.blockcode", "-o", "again.pathery").code == 0
    names = ("sample.pathery", "words.blockcode", "again.pathery")
    maps = {
        run("generate", name, "--seed", 0, "--count", 40, "--output-format", "code").out for name in names
    }
    assert len(maps) == 1
    assert len(maps.pop().splitlines()) == 40
