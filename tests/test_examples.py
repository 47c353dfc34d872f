"""These checks hold for every file in `examples/`, whatever its format."""

import gc
import json
import os
import subprocess
import sys
from itertools import cycle
from operator import add
from random import Random
from xml.etree import ElementTree

import pytest

from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.render import terminal
from levelsmith.render.styled import plain
from levelsmith.scene import hit_test
from levelsmith.scene.shapes import Tiles
from levelsmith.tasks import levels, linter
from tests.formats import TEXTS, mutated
from tests.support import EXAMPLES, example_files, run

each_text = pytest.mark.parametrize("path", list(TEXTS), ids=lambda path: path.name)

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: "".join(map(add, text.split("\n"), cycle(["\r\n", "\n", "\r\n", "\r"]))).encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "blank lines before": lambda text: ("\n \n" + text).encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "blank lines after": lambda text: (text + "\n\n").encode(),
}


@pytest.mark.slow
def test_the_examples_pass_a_strict_check():
    result = run("check", EXAMPLES, "--strict")
    assert (result.code, result.out) == (0, "")
    assert f"Checked {len(example_files())} files" in result.err


@pytest.mark.slow
@pytest.mark.parametrize("path", example_files(), ids=lambda path: path.name)
def test_an_example_is_playable_and_can_be_drawn(path):
    level = json.loads(run("generate", path, "--seed", 1, "--output-format", "json").out)
    assert level["playable"] is not False
    assert level["problems"] == []
    picture = ElementTree.fromstring(run("generate", path, "--seed", 1, "--output-format", "svg").out)
    assert picture.find("{*}title").text == level["name"]
    assert run("generate", path, "--seed", 1).out.startswith(level["name"])


@pytest.mark.slow
@each_text
@pytest.mark.parametrize("saving", SAVINGS)
def test_how_a_file_was_saved_makes_no_difference(path, saving):
    original = Workspace().open(path)
    saved = Workspace().from_bytes(SAVINGS[saving](path.read_text(encoding="utf-8")), path)
    found = {each.rule.name for each in linter.check(saved, sampling=False)}
    assert found - {"not-portable", "guessed-encoding"} == set()
    made = [levels.level_record(file, file.document.generate(3)) for file in (original, saved)]
    for level in made if saving == "blank lines before" else ():
        level["details"].pop("rooms", None)  # They are line numbers.
    assert made[0] == made[1]


@pytest.mark.slow
@each_text
def test_each_tile_of_the_text_picture_leads_back_to_its_cell(path):
    document = Workspace().open(path).document
    level = document.generate(1)
    scene = document.picture(level, RouteQuery())
    lines = plain(terminal.draw(scene)).splitlines()
    places = [(column, line) for line, text in enumerate(lines) for column in range(len(text))]
    points = {
        place: terminal.point_at(scene, place) for place in Random(0).sample(places, min(len(places), 150))
    }
    assert any(point and hit_test.source_at(scene, point) for point in points.values())
    for grid in (shape.grid for shape in scene.shapes() if isinstance(shape, Tiles)):
        rows = list(grid.rows())
        inside = {at: p for at, p in points.items() if p and 0 < p[0] < grid.width and 0 < p[1] < grid.height}
        marks = [
            (lines[line][column], rows[int(y)][int(x)].look.glyph)
            for (column, line), (x, y) in inside.items()
        ]
        assert any(mark.strip() and mark in glyph for mark, glyph in marks)
        assert all(mark in glyph for mark, glyph in marks if mark.isalnum())


@pytest.mark.slow
@each_text
def test_a_reading_after_edits_equals_a_fresh_one(path):
    """Statements are remembered only while a document that has them is alive."""
    file, random = Workspace().open(path), Random(path.name)
    texts, found = [], []
    for _ in range(10):
        texts.append(mutated(file.document.source.text, random))
        file = file.with_text(texts[-1])
        found.append(linter.check(file, sampling=False))
    for text, expected in zip(texts, found, strict=True):
        file = file.with_text("")
        gc.collect(1)
        assert linter.check(file.with_text(text), sampling=False) == expected


def levels_made_by(python, **environment):
    script = """
import sys, levelsmith
for path in sys.argv[1:]:
    for level in map(levelsmith.load(path).generate, (0, 1, 2, 3, 999_999_999)):
        print(ascii((level.cells, level.metrics, level.details)))
"""
    return subprocess.check_output(
        [python, "-c", script, *example_files()], env={**os.environ, **environment}
    )


@pytest.mark.slow
def test_a_level_does_not_depend_on_hashes_or_the_locale():
    first = levels_made_by(sys.executable, PYTHONHASHSEED="1")
    assert first == levels_made_by(sys.executable, PYTHONHASHSEED="2", LC_ALL="C", PYTHONUTF8="0")
