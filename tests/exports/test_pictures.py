import json

import pytest
from PIL import Image

from levelsmith.scene.colors import PAPER
from tests.analyze.browser import opened
from tests.analyze.generators import PLANTED
from tests.support import example_files, run

BOARD = 24, 76
"""Where a picture's board starts."""


def color_at(image, x, y):
    return "#" + bytes(image.convert("RGB").getpixel((BOARD[0] + x, BOARD[1] + y))).hex()


@pytest.mark.slow
@pytest.mark.parametrize("path", example_files(), ids=lambda path: path.name)
def test_the_png_of_an_example_has_the_size_of_its_svg_and_a_title(folder, path):
    here = folder({})
    assert run("generate", path, "--seed", 1, "-o", "level.PNG").code == 0
    drawn = run("generate", path, "--seed", 1, "--output-format", "svg").out
    with Image.open(here / "level.PNG") as image:
        assert f'width="{image.width}" height="{image.height}"' in drawn.splitlines()[0]
        assert image.convert("L").crop((24, 20, 100, 42)).getextrema()[0] < 80


def test_a_png_shows_each_tile_in_its_place(folder):
    here = folder({"a.blockcode": "Map\ns1 . f1\n. r1 .\nEndOfMap\n"})
    run("generate", "a.blockcode", "-o", "a.png")
    with Image.open(here / "a.png") as image:
        assert [color_at(image, x, 48) == PAPER for x in (16, 48, 80)] == [True, False, True]


def test_a_huge_level_is_drawn_as_dots_of_colour(folder):
    rows = ["s1" + " ." * 298 + " f1", *[". " * 150 + "r1 " * 150] * 199]
    here = folder({"a.blockcode": "\n".join(["Map", *rows, "EndOfMap"])})
    run("generate", "a.blockcode", "-o", "a.png")
    with Image.open(here / "a.png") as image:
        assert image.width == 300 * 6 + 48
        assert [color_at(image, x * 6 + 3, 600) == PAPER for x in (149, 150)] == [True, False]
    assert len(run("generate", "a.blockcode", "--output-format", "html").out) < 100_000


@pytest.mark.browser
def test_the_gallery_in_a_browser(folder):
    here = folder({"a.blockcode": 'Name "<script>alert(1)</script>"\n' + PLANTED})
    seeds = ["generate", "a.blockcode", "--seed", 5, "--count", 12]
    assert run(*seeds, "-o", "gallery.html").code == 0
    levels = [json.loads(line) for line in run(*seeds, "--output-format", "json").out.splitlines()]
    with opened(here / "gallery.html") as page:
        commands = [f"levelsmith generate a.blockcode --seed {seed}" for seed in range(5, 17)]
        assert page.locator("figure code").all_inner_texts() == commands
        assert page.locator("figure > svg:visible").count() == 12
        assert page.locator(".fails").count() == sum(not level["playable"] for level in levels) > 0


@pytest.mark.parametrize("suffix", ["png", "html", "svg", "json"])
def test_a_folder_gets_a_file_a_seed(folder, suffix):
    here = folder({"a.blockcode": PLANTED})
    run("generate", "a.blockcode", "--seed", 9, "--count", 2, "--output-format", suffix, "-o", "out")
    run("generate", "a.blockcode", "--seed", 10, "-o", f"one.{suffix}")
    assert sorted(path.name for path in (here / "out").iterdir()) == [f"a-10.{suffix}", f"a-9.{suffix}"]
    assert (here / f"out/a-10.{suffix}").read_bytes() == (here / f"one.{suffix}").read_bytes()


@pytest.mark.parametrize("name", ["all.png", "all.tmj"])
def test_one_picture_cannot_hold_several_levels(folder, name):
    here = folder({"a.blockcode": PLANTED})
    result = run("generate", "a.blockcode", "--count", 2, "-o", name)
    assert (result.code, "name a folder" in result.err, (here / name).exists()) == (2, True, False)
