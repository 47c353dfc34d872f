"""A `[formats.NAME]` whose kind is `rooms`, and settings that ask for endless work."""

import json

import pytest

import levelsmith
from levelsmith.play.route import RouteQuery
from tests.rooms.files import ROCK, TOMB, WALLED, document, file, found
from tests.support import run

CAVES = """
[formats.caves]
kind = "rooms"
files = ["*.dat"]
grid = [3, 2]

[formats.caves.tiles]
"%s" = { name = "air" }
"/" = { name = "rock", kind = "solid" }
"?" = { name = "rubble", kind = "solid", chance = 0.5 }
"""


@pytest.mark.parametrize("air", [".", " "])
def test_its_own_tiles_make_the_levels_that_the_built_in_ones_would(folder, air):
    own = str.maketrans("012", f"{air}/?")
    text = file(sides=(WALLED,))
    folder({"levelsmith.toml": CAVES % air + "[rooms]\ngrid = [3, 2]", "a.rooms": text})
    folder({"a.dat": file(sides=(WALLED,), top="").translate(own)})
    for seed in range(10):
        ours, built_in = (levelsmith.load(name).generate(seed) for name in ("a.dat", "a.rooms"))
        assert ours.cells == [[each.translate(own) for each in row] for row in built_in.cells]
    assert json.loads(run("generate", "a.dat", "--output-format", "json").out)["format"] == "caves"


def test_it_takes_nothing_from_the_rooms_table_and_messages_name_its_own(folder):
    folder({"levelsmith.toml": '[rooms]\nsize = [10, 8]\n[formats.caves]\nkind = "rooms"\nsize = [9, 9]'})
    folder({"a.rooms": TOMB})
    assert run("check", "a.rooms").code == 0
    assert "under [formats.caves] in levelsmith.toml" in run("check", "a.rooms", "--format", "caves").out


def test_a_seed_of_a_huge_level_gives_up_early():
    text = file(["1"], ["1"], ["1"], ["1"])
    rooms = document(text, grid=(500, 400), size=(1, 1))
    level = rooms.generate(0)
    assert (level.playable, level.plan.trials) == (False, 5)
    assert len(list(rooms.picture(level, RouteQuery()).shapes())) == 1


def test_the_usual_size_gets_every_restart_and_endless_ones_are_cut_short():
    text = file([ROCK], [ROCK], [ROCK], [ROCK])
    assert document(text, restarts=1000).generate(0).metrics["restarts"] == 1000
    [unplayable] = [
        each for each in found(text, True, grid=(40, 40), restarts=1000) if each.rule.name == "unplayable"
    ]
    assert "repair gives up after testing 37 maps" in unplayable.finding.note
