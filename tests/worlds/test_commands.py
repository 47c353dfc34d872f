"""The route, the overview and the editor's features of a world."""

import json

import pytest

from levelsmith.errors import UsageError
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.scene.shapes import Frame, Polygon
from tests.pacman.maps import boxed
from tests.support import EXAMPLES, run
from tests.worlds.quests import TILED_TABLE, files, thing, tmx, village

QUEST = EXAMPLES / "quest"
MAPS = files({"cave": "k@E", "village": "@DE"}, 'order = ["cave", "village"]')


@pytest.mark.parametrize("name", ["cave.txt", "village.txt"])
def test_any_map_gives_the_way_through_the_game(folder, name):
    folder(MAPS)
    route = json.loads(run("route", name, "--world", "--output-format", "json").out)
    assert (route["length"], route["moves"], route["maps"]) == (5, "lrrrr", ["cave", "village"])
    assert route["points"][-3:] == [[0, 0], [1, 0], [2, 0]]


def test_moves_are_played_from_map_to_map(folder):
    folder(MAPS)
    assert run("route", "cave.txt", "--world", "--moves", "l4r").code == 0
    result = run("route", "cave.txt", "--world", "--moves", "rr")
    assert (result.code, "cannot be made from 0,0 in village" in result.out) == (1, True)


def test_one_map_has_routes_only_between_two_points(folder):
    folder(MAPS)
    assert "--world" in run("route", "cave.txt").err
    assert "Length 2" in run("route", "cave.txt", "--from", "0,0", "--to", "2,0").out
    assert run("route", "cave.txt", "--world", "--from", "0,0", "--to", "2,0").code == 2


def test_a_broken_world_has_an_overview_and_no_route(folder):
    folder(village(to="nowhere"))
    assert "broken-link" in run("generate", "village.tmx", "--overview").out
    result = run("route", "village.tmx", "--world")
    assert (result.code, "No route: broken-link" in result.out) == (1, True)


def test_a_pacman_route_eats_everything_in_each_map(folder):
    folder({"start.pacman": boxed("R*0", header=["mapchange=end"]), "end.pacman": boxed("r*")})
    route = json.loads(run("route", "start.pacman", "--world", "--output-format", "json").out)
    assert (route["moves"], route["maps"]) == ("rrr", ["start", "end"])
    assert "dead-end-map" in run("check", "end.pacman").out


def test_the_overview_names_each_map_and_draws_each_link():
    scene = Workspace().open(QUEST / "cave.txt").document.overview()
    names = {each.label for each in scene.each(Frame)}
    assert names == {path.stem for path in QUEST.glob("*.txt")}
    assert len(list(scene.each(Polygon))) == 6
    assert "key at 3,3 in cottage" in scene.captions[0]
    assert scene.warnings == []


def name_at(top, file, word):
    document = Workspace().open(top / file).document
    return document, document.editor.name_at(document.source.text.index(f'"{word}"') + 2)


def spelt(document, spans):
    return sorted((span.source, document.sources[span.source].read(span)) for span in spans)


def test_an_arrival_has_a_definition_references_and_a_rename(folder):
    top = folder(village())
    document, name = name_at(top, "village.tmx", "porch")
    assert spelt(document, name.definitions) == [("inside/house.tmx", "porch")]
    document, name = name_at(top, "inside/house.tmx", "porch")
    assert spelt(document, name.uses) == [("../village.tmx", "porch")]
    edited = [edit.span for edit in name.rename("step")]
    assert spelt(document, edited) == [("../village.tmx", "porch"), ("house.tmx", "porch")]
    with pytest.raises(UsageError):
        name.rename('a"b')


def test_to_rename_a_map_moves_its_file_and_mends_the_table(folder):
    world = village()
    world["levelsmith.toml"] = world["levelsmith.toml"].replace("outside =", 'start = "village"\noutside =')
    document, name = name_at(folder(world), "inside/house.tmx", "../village.tmx")
    edited = [edit.span for edit in name.rename("town")]
    assert spelt(document, edited) == [("../levelsmith.toml", "village"), ("house.tmx", "village")]
    assert name.file_rename("town") == [("../village.tmx", "../town.tmx")]
    with pytest.raises(UsageError, match="already has"):
        name.rename("house")


def test_a_link_in_a_text_map_leads_to_its_arrival():
    document = Workspace().open(QUEST / "village.txt").document
    name = document.editor.name_at(document.source.text.index("H"))
    assert spelt(document, name.definitions) == [("cottage.txt", "h")]
    hover = document.editor.hover(document.source.text.index("H"))
    assert hover.paragraphs[-1] == "The player arrives at 5,0 of `cottage`."


def test_completion_offers_the_arrivals_of_the_other_map(folder):
    document = Workspace().open(folder(village(to="po")) / "village.tmx").document
    offers = document.editor.completions(document.source.text.index('"po"') + 3)
    assert next(iter(offers)).label == "porch"


def test_objects_that_belong_together_share_a_color(folder):
    things = [thing("lever", 0, targets=2), thing("grate", 1), thing("hero", 2)]
    things += [
        thing("chest", 3, holds="brass"),
        thing("chest", 4, holds="iron"),
        thing("chest", 5, holds="iron"),
    ]
    top = folder({"levelsmith.toml": TILED_TABLE, "hall.tmx": tmx(6, *things)})
    document = Workspace().open(top / "hall.tmx").document
    grid = document.picture(document.generate(0), RouteQuery()).grid
    lever, grate, _, brass, iron, more = (grid.at((x, 0)).look.color for x in range(6))
    assert lever == grate != brass != iron == more


def test_the_picture_of_a_route_is_that_of_the_world(folder):
    top = folder(MAPS)
    assert run("route", "cave.txt", "--world", "-o", "way.svg").code == 0
    assert "2 maps" in (top / "way.svg").read_text()
