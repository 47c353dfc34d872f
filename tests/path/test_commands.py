"""`generate` and `convert`."""

import io
import json
from xml.etree import ElementTree

import PIL.Image
import pytest

import levelsmith
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.scene.shapes import Image, Polygon, Sprite
from tests.support import EXAMPLES, loaded, run

COURTYARD = EXAMPLES / "path/courtyard.path.txt"
SQUARE = """
triangle first { points=a,b,c }
point a { x=-10 y=0 }
point b { x=90 y=0 scale=500 color=1,2,3 alpha=4 z=-5 }
point c { x=-10 y=50 }
point d { x=90 y=50 }
triangle { points=d,c,b }
"""
FOLDED = SQUARE + "point e { x=20 y=40 }\ntriangle fold { points=a,b,e }\n"
PLAIN = {"scale": 1000, "color": [255, 255, 255], "alpha": 255, "z": 0}
RECORDS = {
    "points": [
        {"id": "a", "x": -10, "y": 0, **PLAIN},
        {"id": "b", "x": 90, "y": 0, "scale": 500, "color": [1, 2, 3], "alpha": 4, "z": -5},
        {"id": "c", "x": -10, "y": 50, **PLAIN},
        {"id": "d", "x": 90, "y": 50, **PLAIN},
    ],
    "triangles": [
        {"id": "first", "points": ["a", "b", "c"], "neighbours": [None, 1, None]},
        {"id": None, "points": ["d", "c", "b"], "neighbours": [None, 0, None]},
    ],
}


def generated(name):
    result = run("generate", name, "--seed", 0, "--output-format", "json")
    assert result.code == 0
    return json.loads(result.out)


def shapes(path, kind, query=None):
    document = Workspace().open(path).document
    scene = document.picture(document.generate(0), query or RouteQuery())
    return [shape for shape in scene.shapes() if isinstance(shape, kind)]


@pytest.mark.parametrize(
    ("name", "output"),
    [("room.path.txt", "room"), ("My.Room.PATH.TXT", "My.Room"), ("room.path.txt.txt", "room")],
)
def test_convert_writes_json_beside_the_path(folder, name, output):
    here = folder({f"art/{name}": SQUARE})
    result = run("convert", f"art/{name}")
    assert (result.code, result.out) == (0, "")
    assert "not an AGAST resource" in result.err
    assert json.loads((here / f"art/{output}.path.json").read_text()) == {"version": 1, **RECORDS}


@pytest.mark.parametrize("text", [FOLDED, SQUARE + "point", SQUARE + "point a { x=1 y=1 }"])
def test_convert_leaves_the_old_output_alone_if_the_path_has_an_error(folder, text):
    here = folder({"room.path.txt": text, "room.path.json": "old"})
    assert run("convert", "room.path.txt").code == 1
    assert (here / "room.path.json").read_text() == "old"
    assert len(list(here.iterdir())) == 2


def test_convert_fails_if_it_cannot_write(folder):
    folder({"room.path.txt": SQUARE})
    result = run("convert", "room.path.txt", "-o", "nowhere/room.json")
    assert result.code == 2
    assert "cannot write nowhere/room.json" in result.err


def test_a_warning_does_not_stop_convert(folder):
    folder({"room.path.txt": SQUARE + "point unused { x=0 y=99 }"})
    assert json.loads(run("convert", "room.path.txt", "-o", "-").out)["triangles"] == RECORDS["triangles"]


@pytest.mark.parametrize("text", ["", "// nothing yet\n", "point a { x=1 y=1 }"])
def test_a_path_without_a_floor_is_not_converted(folder, text):
    here = folder({"room.path.txt": text, "room.path.json": "old"})
    result = run("convert", "room.path.txt")
    assert (result.code, (here / "room.path.json").read_text()) == (1, "old")
    assert "has no triangle" in result.err


def test_generate_gives_a_mesh(folder):
    folder({"room.path.txt": SQUARE})
    level = generated("room.path.txt")
    assert (level["kind"], level["name"], level["width"], level["height"]) == ("mesh", "room", 100, 50)
    assert (level["playable"], level["problems"], level["details"]) == (True, [], RECORDS)
    assert level["metrics"]["area"] == 5000
    assert "cells" not in level


def test_bad_geometry_is_drawn_in_red_and_listed(folder):
    here = folder({"room.path.txt": FOLDED})
    level = generated("room.path.txt")
    assert (level["playable"], [each["rule"] for each in level["problems"]]) == (
        False,
        ["overlapping-triangles"],
    )
    (fault,) = (shape for shape in shapes(here / "room.path.txt", Polygon) if shape.hatched)
    assert FOLDED[fault.span.start : fault.span.end] == "triangle fold { points=a,b,e }"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "point a { x=5 y=5 }",
        "point a { x=5 y=5 } triangle { points=a,a,a }",
        SQUARE.replace("90", "9" * 9),
    ],
)
def test_an_odd_path_is_still_drawn(folder, text):
    folder({"room.path.txt": text})
    assert run("generate", "room.path.txt").out.startswith("room")
    picture = ElementTree.fromstring(run("generate", "room.path.txt", "--output-format", "svg").out)
    assert 300 < int(picture.get("width")) < 1200


def test_a_seed_always_gives_the_same_walk(snapshot):
    file = levelsmith.load(COURTYARD)
    assert [str(file.generate(seed).route().points) for seed in (0, 1, 7, 999_999_999)] == snapshot


def test_every_seed_has_a_walk_on_a_sliver():
    file = levelsmith.parse(
        "point a{x=0 y=0}point b{x=997 y=1}point c{x=998 y=1}triangle{points=a,b,c}", "path"
    )
    assert all(file.generate(seed).playable for seed in range(50))


def test_the_text_pictures(folder, snapshot):
    folder({"folded.path.txt": FOLDED})
    assert run("route", COURTYARD, "--from", "120,350", "--to", "530,165").out == snapshot
    assert run("generate", "folded.path.txt", "--seed", 0).out == snapshot


def test_the_figure_shrinks_and_fades_with_distance():
    far, *_, near = shapes(COURTYARD, Sprite, RouteQuery(ends=((30, 385), (545, 150))))
    assert (far.at, near.at) == ((545, 150), (30, 385))
    assert far.size / near.size == pytest.approx(260 / 1100)
    assert (far.opacity, near.opacity) == (pytest.approx(120 / 255, abs=0.001), 1)


def test_each_triangle_leads_to_its_text_once():
    text = COURTYARD.read_text()
    sources = [text[shape.span.start : shape.span.end] for shape in shapes(COURTYARD, Polygon) if shape.span]
    assert sources == [line for line in text.splitlines() if line.startswith("triangle")]


def test_the_floor_takes_the_tint_of_its_corners():
    tips = [shape.fill for shape in shapes(COURTYARD, Polygon) if (545, 150) in shape.points]
    assert list(bytes.fromhex(tips[0][1:])) == pytest.approx([105, 115, 215], abs=8)


def jpeg():
    PIL.Image.new("RGB", (320, 200)).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


JPEG = jpeg()


def test_the_art_beside_a_path_is_its_background(folder):
    assert [(art.media_type, art.size) for art in shapes(COURTYARD, Image)] == [("image/png", (640, 400))]
    here = folder({"room.path.txt": SQUARE, "Room.JPG": JPEG})
    assert [(art.media_type, art.size) for art in shapes(here / "room.path.txt", Image)] == [
        ("image/jpeg", (320, 200))
    ]


@pytest.mark.parametrize("mode", ["1", "P", "RGB", "RGBA"])
def test_a_bitmap_is_art_too(folder, mode):
    PIL.Image.new("RGB", (32, 20), "white").convert(mode).save(data := io.BytesIO(), "BMP")
    here = folder({"room.path.txt": SQUARE, "ROOM.BMP": data.getvalue()})
    (art,) = shapes(here / "room.path.txt", Image)
    shown = PIL.Image.open(io.BytesIO(art.data), formats=["PNG"]).convert("RGB")
    assert (art.media_type, art.size, shown.getcolors()) == ("image/png", (32, 20), [(640, (255, 255, 255))])


@pytest.mark.parametrize(("side", "cause"), [(100, "no PNG, JPEG or BMP"), (9000, "16,000,000 pixels")])
def test_a_bitmap_that_claims_more_than_it_holds_is_left_out(folder, side, cause):
    PIL.Image.new("RGB", (4, 4)).save(data := io.BytesIO(), "BMP")
    whole = data.getvalue()
    folder({"room.path.txt": SQUARE, "room.bmp": whole[:18] + side.to_bytes(4, "little") * 2 + whole[26:]})
    assert cause in " ".join(run("generate", "room.path.txt").out.split())


@pytest.mark.parametrize("data", [b"", b"words", b"\x89PNG\r\n\x1a\n\0", JPEG[:12]])
def test_art_that_is_no_picture_is_named_and_left_out(folder, data):
    folder({"room.path.txt": SQUARE, "room.png": data})
    result = run("generate", "room.path.txt")
    assert result.code == 0
    assert "`room.png` is not shown" in result.out


def test_picked_points_are_ignored_while_the_path_has_an_error():
    document = loaded(FOLDED, "path").document
    assert (
        document.route(document.generate(0), RouteQuery(ends=((0, 0), (1, 1)))).reason
        == "the path has errors"
    )
