"""What users stored with release 668fb08, and wrote against it, still works."""

import json
from pathlib import Path

import pytest

import levelsmith
from tests.goldens import record
from tests.play.reference import World

HERE = Path(__file__).parent
RELEASE = json.loads((HERE / "version1.json").read_text(encoding="utf-8"))

REPAIRED_OTHERWISE = json.loads((HERE / "version1_repaired.json").read_text(encoding="utf-8"))
"""By seed, the release's rows of `platformer/random.rooms`, where its repair rested on a wrong verdict."""

WAYS = {"routes", "details"}
LENGTHS = WAYS | {"metrics"}
VERDICTS = LENGTHS | {"verdicts"}
MOVED_OTHERWISE = {
    "grid/levels/adit.txt": LENGTHS,
    "grid/levels/cave-in.txt": LENGTHS,
    "jumper/0.txt": VERDICTS,
    "jumper/1.txt": LENGTHS,
    "jumper/2.txt": LENGTHS - {"routes"},
    "jumper/3.txt": {"verdicts", "routes"},
    "leaper/0.txt": WAYS,
    "leaper/2.txt": LENGTHS,
    "leaper/3.txt": WAYS,
    "platformer/random.rooms": LENGTHS | {"cells"},
    "rooms/tomb.rooms": LENGTHS,
    "runner/0.txt": VERDICTS,
    "runner/1.txt": VERDICTS,
    "runner/2.txt": VERDICTS - {"routes"},
    "runner/3.txt": VERDICTS,
}
"""What differs in each platformer, since a jump needs headroom and a fall can be steered.

The verdicts of `jumper/3.txt` differ because its lost exit is no longer an `unreachable-item` as well.
"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The release's files after the changelog's upgrade steps: a floor below, and a mummy that is a wall."""
    folder = tmp_path_factory.mktemp("goldens")
    record.write_files(folder)
    for game in ("jumper", "leaper"):
        table = folder / game / "levelsmith.toml"
        table.write_text(table.read_text().replace("movement", "pits = false\nmovement"))
    for game in ("walk", "platformer"):
        table = folder / game / "levelsmith.toml"
        table.write_text(table.read_text() + '\n[rooms.tiles]\nM = { kind = "solid" }\n')
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASE["levels"])
def test_the_same_file_and_seed_give_the_same_level(files, name):
    expected = RELEASE["levels"][name]
    today = record.describe(files / name, expected["keys"], new_rules=["soft-lock"])
    assert {part for part in expected if today[part] != expected[part]} == MOVED_OTHERWISE.get(name, set())


def test_platformer_rooms_keep_the_cells_of_all_other_seeds(files):
    name = "platformer/random.rooms"
    levels = []
    for level in map(levelsmith.load(files / name).generate, record.SEEDS):
        rows = REPAIRED_OTHERWISE.get(str(level.seed), level.cells)
        levels.append((level.name, level.width, level.height, list(map(list, rows))))
    assert record.digest(levels) == RELEASE["levels"][name]["cells"]


@pytest.mark.parametrize(("game", "jump"), [("jumper", (2, 3)), ("leaper", (4, 8))])
@pytest.mark.parametrize("number", range(4))
def test_a_platformer_has_the_verdict_and_length_of_the_written_rules(files, game, jump, number):
    for level in map(levelsmith.load(files / game / f"{number}.txt").generate, range(5)):
        world = World(["".join(row).replace("?", "#") for row in level.cells], jump)
        moves = world.distances((1, 1)).get((12, 7))
        assert (level.playable, level.metrics["route_length"]) == (moves is not None, moves or 0)


@pytest.mark.slow
def test_no_public_name_is_gone():
    assert sorted(set(RELEASE["names"]) - set(record.public_names())) == []
