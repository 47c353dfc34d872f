"""Real jumps in Tiled maps, rooms, the preview and `init`."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

import levelsmith
from levelsmith.play.route import RouteQuery
from levelsmith.render import svg
from levelsmith.scene.shapes import Callout, Line
from tests.grid.games import document, lines
from tests.physics.games import TILES, physics
from tests.preview.conftest import browser, served, studio  # noqa: F401
from tests.preview.desk import Desk
from tests.support import EXAMPLES, run, shared, until

CLIFFS = EXAMPLES / "physics/cliffs.txt"
PIRATE = """
[formats.pirate]
kind = "grid"
cells = "tiled"
files = ["*.tmx"]
movement = "platformer"
pits = true
physics = { unit = 64, speed = 200, gravity = 1300, jump-speed = 900, wall-jump = [200, 900] }

[formats.pirate.tiles]
"layer:Terrain" = { kind = "solid" }
"layer:Platforms" = { kind = "platform" }
helicopter = { kind = "track" }
boat = { kind = "track" }
floor_spike = { kind = "hazard" }
player = { kind = "start" }
flag = { kind = "exit" }
"""
LIFT = """<map orientation="orthogonal" width="12" height="12" tilewidth="16" tileheight="16">
 <objectgroup name="things">
  <object id="1" name="rock" x="0" y="176" width="32" height="16"/>
  <object id="2" name="hero" x="0" y="160" width="16" height="16"/>
  <object id="3" name="flag" x="176" y="16" width="16" height="16"/>
  <object id="4" name="lift" x="40" y="184"><polyline points="0,0 %s"/></object>
 </objectgroup>
</map>"""
LIFT_TABLE = """
[formats.tower]
kind = "grid"
cells = "tiled"
files = ["*.tmx"]
movement = "platformer"
physics = { speed = 6, gravity = 40, jump-height = 1.3 }
tiles = { rock.kind = "solid", hero.kind = "start", flag.kind = "exit", lift.kind = "track" }
"""


def picture_of(rows):
    game = document(rows, physics(), TILES)
    return game.picture(game.generate(0), RouteQuery())


@pytest.mark.parametrize(
    ("rows", "ledge", "words"),
    [
        ("..... ....> ...## ...## @..## #####", (3, 2), "0.7 cells too high"),
        ("..... >.... ##... ##... ##..@ #####", (1, 2), "0.7 cells too high"),
        ("........... " * 3 + ".@.......>. ###.....###", (8, 4), "cells too far"),
    ],
)
def test_the_picture_shows_the_jump_that_falls_short(rows, ledge, words):
    scene = picture_of(rows)
    [callout] = [each for each in scene.each(Callout) if each.text]
    assert (callout.cells, words in callout.text, callout.text in scene.warnings[0]) == ([ledge], True, True)
    [arc] = scene.each(Line)
    across = [x for x, _ in arc.points]
    assert across in (sorted(across), sorted(across, reverse=True))
    assert arc.points[0][1] == pytest.approx(scene.height - 1, abs=0.01)
    assert arc.points[-1] == pytest.approx((ledge[0] + 0.5, ledge[1]), abs=1.5)
    assert callout.text in svg.draw(scene)


def test_the_picture_blames_no_jump_where_a_door_is_to_blame():
    [callout] = picture_of("...#... ...#... ...#... @..D.k> #######").each(Callout)
    assert (callout.cells, callout.text) == ([(5, 3), (6, 3)], "")


@pytest.mark.slow
def test_a_takeoff_among_plants_is_not_said_to_be_in_their_layer(tmp_path):
    shutil.copytree(EXAMPLES / "platformer", tmp_path, dirs_exist_ok=True)
    map = tmp_path / "foxwood.tmx"
    map.write_text(map.read_text().replace('"island"', '"island" offsety="-16"'))
    assert [each.message for each in levelsmith.load(map).check()] == [
        "the jump from 13,9 falls short: the ledge at 17,7 in layer `island` is 0.5 cells too high"
    ]


@pytest.mark.parametrize("piece", "Sf-")
def test_the_example_needs_each_of_its_pieces(tmp_path, piece):
    shutil.copy(CLIFFS.with_name("levelsmith.toml"), tmp_path)
    (tmp_path / "level.txt").write_text(CLIFFS.read_text().replace(piece, "."))
    assert levelsmith.load(tmp_path / "level.txt").generate(0).playable is False


@pytest.mark.slow
def test_route_plays_the_inputs_of_a_level():
    level = json.loads(run("generate", CLIFFS, "--output-format", "json").out)
    assert level["metrics"]["seconds"] > 5
    assert run("route", CLIFFS, "--moves", level["details"]["inputs"]).code == 0
    assert run("route", CLIFFS, "--moves", "(10r)").code == 1


def test_an_export_to_tiled_keeps_springs_and_tracks(tmp_path):
    table = CLIFFS.with_name("levelsmith.toml").read_text().partition("[formats.cliffs.tiles]")[0]
    (tmp_path / "levelsmith.toml").write_text(table.replace('["*.txt"]', '["*.tmj"]\ncells = "tiled"'))
    assert run("generate", CLIFFS, "-o", tmp_path / "cliffs.tmj").code == 0
    assert levelsmith.load(tmp_path / "cliffs.tmj").generate(0).playable is True


@pytest.mark.parametrize(
    ("points", "playable"), [("128,-144", True), ("128,0 128,-144", True), ("128,0", False)]
)
def test_a_line_is_a_track(tmp_path, points, playable):
    (tmp_path / "levelsmith.toml").write_text(LIFT_TABLE)
    (tmp_path / "tower.tmx").write_text(LIFT % points)
    assert levelsmith.load(tmp_path / "tower.tmx").generate(0).playable is playable


@pytest.mark.corpus
@pytest.mark.parametrize("name", "012346")
def test_a_shipped_level_is_playable(tmp_path, name):
    (tmp_path / "levelsmith.toml").write_text(PIRATE)
    path = shared(f"corpus/games/pirate/data/levels/{name}.tmx")
    assert levelsmith.load(path, config=tmp_path / "levelsmith.toml", format="pirate").generate(0).playable


@pytest.mark.slow
def test_rooms_are_stitched_for_real_jumps(tmp_path):
    rooms = min((EXAMPLES / "rooms").glob("*.rooms"))
    (tmp_path / "levelsmith.toml").write_text("[rooms.physics]\nspeed = 7\ngravity = 50\njump-height = 2.3")
    level = levelsmith.load(rooms, config=tmp_path / "levelsmith.toml").generate(1)
    assert level.playable
    assert level.metrics["seconds"] > 1
    assert re.fullmatch(r"(\((\d+[lrudj.]+)+\))+", level.details["inputs"])


def test_a_power_from_one_map_of_a_world_serves_in_the_next(tmp_path):
    table = CLIFFS.with_name("levelsmith.toml").read_text() + '[formats.cliffs.world]\norder = ["a", "b"]'
    (tmp_path / "levelsmith.toml").write_text(table)
    (tmp_path / "b.txt").write_text(lines("...... .....> ....## ....## ....## @...## ######"))
    for row, findings in (("@..f.>", []), ("f..@.>", ["soft-lock"]), ("@....>", ["unplayable"])):
        (tmp_path / "a.txt").write_text(lines(f"###### ...... {row} ######"))
        assert re.findall(r"(?m)^(?:error|warning)\[(.*?)\]", run("check", tmp_path).out) == findings


def test_blockcode_levels_are_judged_by_real_jumps(tmp_path):
    shutil.copy(CLIFFS.with_name("levelsmith.toml"), tmp_path)
    for gap, playable in ((5, True), (7, False)):
        rows = lines("......... " * 4 + "@.......> " + ("#" + "." * gap).ljust(9, "#"))
        (tmp_path / "gap.blockcode").write_text(f'Format "cliffs"\nMap\n{rows}EndOfMap\n')
        assert levelsmith.load(tmp_path / "gap.blockcode").generate(0).playable is playable


def test_a_ledge_shows_its_landings():
    desk = Desk(CLIFFS)
    landings = {tuple(each["to"]) for each in desk.call("landings", point=[10, 11])}
    assert {(14, 10), (15, 10), (4, 3)} <= landings
    assert (24, 10) not in landings
    assert desk.call("landings", point=[20, 3]) == []


@pytest.mark.slow
def test_play_offers_flights_and_arrow_keys():
    desk = Desk(CLIFFS)
    at_once, options = desk.call("play", moves=[])["options"], desk.call("options", moves=[])
    assert {each["key"]: each["to"] for each in at_once} == {"ArrowLeft": [0, 10], "ArrowRight": [2, 10]}
    assert [each for each in options if "key" in each] == at_once
    assert [5, 10] in [each["to"] for each in options]
    for option in options[::10]:
        assert desk.call("play", moves=[option["move"]])["position"] == option["to"]
    outlook = desk.call("outlook", moves=["r"])
    assert desk.call("play", moves=["r", *outlook["solution"]])["won"]
    assert outlook["aim"]["move"] == outlook["solution"][0]


@pytest.mark.browser
def test_the_page_shows_landings_and_plays_in_real_time(studio):  # noqa: F811
    page = studio.open("physics/cliffs.txt")
    page.wait_for("cliffs")
    page.hover(10, 11)
    until(lambda: page.color_at(14.5, 10.5, "marks")[:3] == (255, 138, 0), "a landing to be marked")
    page.enter("Play")
    page.press("ArrowRight")
    expect(page["move-count"]).to_have_text("1 move")
    page.click(5, 10)
    expect(page["move-count"]).to_have_text("2 moves")
    page["show-hint"].click()
    expect(page["go"]).to_be_enabled()
    began = page.window.evaluate("performance.now()")
    page["solve"].click()
    expect(page["outlook"]).to_contain_text("Won in")
    assert page.window.evaluate("performance.now()") - began > 4000


def test_init_offers_the_numbers_of_a_godot_script(tmp_path):
    (tmp_path / "one.txt").write_text(
        "..........\n..........\n..........\n.@......E.\n####..####\n####..####\n"
    )
    (tmp_path / "player.gd").write_text(
        "extends CharacterBody2D\r\n\r\nconst SPEED = 130.0\r\n@export var jump_velocity: float = -300.0\r\n"
    )
    assert run("init", tmp_path).code == 0
    text = (tmp_path / "levelsmith.toml").read_text()
    assert re.search(r"# speed = 130 +# SPEED in player.gd", text)
    assert re.search(r"# jump-speed = 300 +# jump_velocity in player.gd", text)
    keys = r"\[formats.*physics|(movement|unit|body|speed|gravity|jump-speed) ="
    (tmp_path / "levelsmith.toml").write_text(re.sub(f"(?m)^# (?={keys})", "", text))
    assert levelsmith.load(tmp_path / "one.txt").generate(0).metrics["seconds"] > 0.5
