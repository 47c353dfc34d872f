"""`route` takes the names of points, and writes its picture."""

import json
from xml.etree import ElementTree

import PIL.Image
import pytest

import levelsmith
from tests.support import EXAMPLES, run

YARD = "point door { x=0 y=0 } point well { x=30 y=40 } point 7 { x=30 y=0 } triangle { points=door,well,7 }"
ENDS = ("--from", "door", "--to", "well")


def lengths(*flags):
    out = run("route", "yard.path.txt", *flags, "--output-format", "json").out
    return [json.loads(line)["length"] for line in out.splitlines()]


def test_a_point_s_name_is_an_end(folder):
    folder({"yard.path.txt": YARD, "ends.csv": "From;To\ndoor;well\n7;30,10\n"})
    assert lengths(*ENDS) + lengths("--from", "7", "--to", "30,40") == [50, 40]
    assert lengths("--queries", "ends.csv") == [50, 10]
    assert levelsmith.load("yard.path.txt").generate(0).route(start="door", goal=(30, 0)).length == 30


def test_an_unknown_name_gets_a_suggestion(folder):
    folder({"yard.path.txt": YARD, "ends.tsv": "from\tto\ndoor\tpump\n"})
    result = run("route", "yard.path.txt", "--from", "dor", "--to", "well")
    assert (result.code, "no point is named `dor`; did you mean door?" in result.err) == (2, True)
    assert (
        "ends.tsv:2: no point is named `pump`" in run("route", "yard.path.txt", "--queries", "ends.tsv").err
    )


@pytest.mark.parametrize("pattern", ["*.blockcode", "*.pathery", "*.path.txt", "*.rooms"])
def test_the_picture_goes_to_the_file_and_the_length_to_the_terminal(folder, pattern):
    here, level = folder({}), min(EXAMPLES.rglob(pattern))
    shown = run("route", level, "--seed", 1).out.splitlines()
    answer = [line for line in shown if line.startswith(("Moves ", "Length "))]
    for name in ("way.txt", "way.svg", "way.png"):
        assert run("route", level, "--seed", 1, "-o", name).out.splitlines() == answer != []
    assert (here / "way.txt").read_text("utf-8").splitlines() + answer == shown
    assert ElementTree.parse(here / "way.svg").getroot().tag.endswith("svg")
    with PIL.Image.open(here / "way.png") as picture:
        assert picture.format == "PNG"


def test_the_picture_is_of_the_route_that_was_asked_for_even_if_there_is_none(folder):
    here = folder({"yard.path.txt": YARD})
    run("route", "yard.path.txt", *ENDS, "-o", "way.txt")
    assert "From 0,0 to 30,40" in (here / "way.txt").read_text("utf-8")
    assert run("route", "yard.path.txt", "--from", "door", "--to", "0,40", "-o", "none.svg").code == 1
    assert (here / "none.svg").exists()


@pytest.mark.parametrize(
    "flags",
    [
        *((*ENDS, "-o", name) for name in ("yard.png", "yard.path.txt", "way.jpg", "way.json")),
        ("--queries", "ends.tsv", "-o", "way.png"),
    ],
)
def test_an_output_that_would_do_harm_or_mislead_is_refused(folder, flags):
    here = folder({"yard.path.txt": YARD, "ends.tsv": "from\tto\ndoor\twell\n"})
    assert run("route", "yard.path.txt", *flags).code == 2
    assert (len(list(here.iterdir())), (here / "yard.path.txt").read_text()) == (2, YARD)
