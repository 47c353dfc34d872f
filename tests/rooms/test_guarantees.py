"""What a table asks of a level of rooms is held against the same level, read back as a grid."""

from collections import Counter
from pathlib import Path

import pytest

import levelsmith
from levelsmith.play.effort import Effort
from levelsmith.play.search import PlainSearch
from levelsmith.play.solver import Solver
from levelsmith.project.workspace import Workspace
from tests.goldens.record import FILES
from tests.rooms.files import HOLE, OPEN, STEP, TOMB, TOMB_PATH, file
from tests.support import run

DOORS = '"@" = { name = "hero", kind = "start" }\n">" = { name = "gate", kind = "exit"%s }\n'
KEY = '"k" = { name = "key", kind = "item", %s }\n'
WITH_KEY = "0000000000 " * 6 + "00000k0000 1111111111"
BURIED_KEY = "0000000000 " * 5 + "0000111000 00001k1000 1111111111"
PIT = "0000000000 " * 4 + "0001001000 0011001100 0111001110 1111111111"
PLAIN_TILES = """
"0" = { name = "empty" }
"1" = { kind = "solid" }
"2" = { kind = "solid" }
"L" = { kind = "ladder" }
"P" = { kind = "platform" }
"^" = { kind = "hazard" }
"s" = { kind = "hazard" }
"$" = { name = "gold" }
"""


@pytest.fixture
def rooms(folder):
    def load(text, tiles="", keys="", **options):
        folder(
            {"a.rooms": text, "levelsmith.toml": f"[rooms]\ngrid = [2, 2]\n{keys}\n[rooms.tiles]\n{tiles}"}
        )
        return levelsmith.load("a.rooms", **options)

    return load


def number_of(spelling, level):
    return sum(row.count(spelling) for row in level.cells)


def finding(file, rule):
    [found] = [each for each in file.check() if each.rule == rule]
    return found


@pytest.mark.slow
@pytest.mark.parametrize(("bounds", "fits"), [("min = 1", range(1, 9)), ("max = 1", range(2))])
def test_a_count_that_some_levels_miss_has_its_odds_and_a_seed(rooms, bounds, fits):
    crypt = rooms(file(random=(STEP, WITH_KEY)), KEY % bounds)
    levels = list(map(crypt.generate, range(200)))
    wrong = [level.seed for level in levels if number_of("k", level) not in fits]
    found = finding(crypt, "tile-count")
    assert (found.severity, found.chance, found.seed) == ("warning", len(wrong) / 200, wrong[0])
    assert [each.seed for each in levels if "tile-count" in [rule.rule for rule in each.problems]] == wrong


def test_counts_do_not_change_the_levels(rooms):
    text = file(random=(STEP, WITH_KEY, BURIED_KEY))
    plain, counted = (rooms(text, KEY % keys) for keys in ("chance = 1", "min = 1, max = 1"))
    for seed in range(20):
        assert plain.generate(seed).cells == counted.generate(seed).cells
        assert plain.generate(seed).details == counted.generate(seed).details


def test_every_item_must_be_in_reach_whatever_its_min(rooms):
    assert rooms(file(landing=(WITH_KEY,)), KEY % "min = 1").check() == []
    text = file(random=(BURIED_KEY,), landing=(WITH_KEY,))
    crypt = rooms(text, KEY % "min = 1")
    found = finding(crypt, "unreachable-item")
    assert (found.severity, 0 < found.chance < 1) == ("warning", True)
    assert "unreachable-item" in [each.rule for each in crypt.generate(found.seed).problems]
    assert text.splitlines()[found.start.line - 1][found.start.column - 1] == "k"


@pytest.mark.parametrize(("place", "numbers"), [("1", {1}), ("[2, 4]", {2, 3, 4}), ("[0, 1]", {0, 1})])
def test_placed_tiles_lie_where_the_player_can_come_to_stand(rooms, place, numbers):
    tomb, seen = rooms(TOMB, KEY % f"place = {place}"), set()
    for level in map(tomb.generate, range(20)):
        keys = [(x, y) for y, row in enumerate(level.cells) for x, each in enumerate(row) if each == "k"]
        seen.add(len(keys))
        assert level.metrics["count.key"] == len(keys)
        for x, y in keys:
            assert level.cells[y + 1][x] in "12LP"
            assert [x, y] not in (level.details["entrance"], level.details["exit"])
            assert level.route(start=tuple(level.details["entrance"]), goal=(x, y)).reachable
    assert seen == numbers


def test_more_than_there_is_room_for_is_a_finding_and_no_hang(rooms):
    found = finding(rooms(file(), KEY % "place = 1000000", "restarts = 1"), "tile-count")
    assert "there is room to place" in found.message


@pytest.mark.parametrize(
    ("keys", "tiles"),
    [
        ("", DOORS % ', needs = "key"' + KEY % 'gives = "key", place = 1'),
        ('goal = "items-then-exit"', DOORS % "" + KEY % "place = 2"),
        ('require = ["no-soft-lock"]', DOORS % ', needs = "key"' + KEY % 'gives = "key", place = 1'),
    ],
    ids=["key", "items", "soft-lock"],
)
def test_the_exported_level_is_won_in_as_many_moves_by_a_plain_search(rooms, folder, keys, tiles):
    tomb = rooms(TOMB, tiles, keys)
    flags = ("--seed", 0, "--count", 5, "--output-format", "source", "-o", "out/")
    assert run("generate", "a.rooms", *flags).code == 0
    table = (
        f'[formats.out]\nkind = "grid"\nfiles = ["*.txt"]\nmovement = "platformer"\npits = false\n{keys}\n'
    )
    placed = tiles.replace(", place = 1", "").replace(", place = 2", "")
    folder({"out/levelsmith.toml": f"{table}[formats.out.tiles]{PLAIN_TILES}{placed}"})
    for seed in range(5):
        rules = Workspace().open(Path(f"out/a-{seed}.txt")).document.generate(0).verdict.rules
        plain, arrivals = Solver(rules, Effort(10**6), PlainSearch), rules.arrivals(rules.map.starts[0])
        fewest = len(plain.solve(arrivals).play.steps)
        assert (tomb.generate(seed).playable, tomb.generate(seed).metrics["route_length"]) == (True, fewest)
        assert "require" not in keys or plain.soft_lock(arrivals).play is None


def test_a_level_that_fails_is_started_afresh_whatever_the_limit_of_states(rooms):
    text, keys = file(random=(STEP, PIT)), 'require = ["no-soft-lock"]'
    files = [rooms(text, keys=keys, states=states) for states in (None, 1, 10**6)]
    restarts = Counter()
    for seed in range(15):
        levels = [each.generate(seed) for each in files]
        assert len({repr((each.cells, each.details["entrance"])) for each in levels}) == 1
        assert levels[0].problems == []
        restarts[bool(levels[0].metrics["restarts"])] += 1
    assert len(restarts) == 2


def test_check_reports_the_traps_that_starting_afresh_would_hide(rooms):
    text = file(random=(STEP, PIT))
    unasked = rooms(text)
    trapped = [level.seed for level in map(unasked.generate, range(200)) if level.problems]
    warned = finding(unasked, "soft-lock")
    assert (warned.severity, warned.seed, warned.chance) == ("warning", trapped[0], len(trapped) / 200)
    required = rooms(text, keys='require = ["no-soft-lock"]')
    found = finding(required, "soft-lock")
    assert "of first attempts" in found.message
    assert found.related[0].message.endswith("of levels trap the player in Random room 2")
    assert required.generate(found.seed).metrics["restarts"] > 0


@pytest.mark.slow
def test_the_example_never_traps_the_player():
    assert run("check", TOMB_PATH, "--strict", "--seeds", 2000).code == 0


@pytest.mark.slow
def test_a_goal_that_no_level_meets_is_an_error_that_names_the_cause(rooms):
    locked = rooms(file(drop=(HOLE,), sides=(OPEN,)), DOORS % ', needs = "key"', "restarts = 0")
    found = finding(locked, "unplayable")
    assert (found.severity, "key" in found.message) == ("error", True)
    assert locked.generate(0).playable is False


def test_the_seeds_of_a_strict_table_never_change(rooms):
    tiles = DOORS % ', needs = "key"' + KEY % 'gives = "key", place = [1, 2]'
    tomb = rooms((FILES / "rooms" / "tomb.rooms").read_text("utf-8"), tiles, 'require = ["no-soft-lock"]')
    made = [
        (level.metrics["restarts"], "".join(map("".join, level.cells)).find("k"))
        for level in map(tomb.generate, range(6))
    ]
    assert made == [(0, 55), (0, 283), (0, 288), (0, 136), (0, 83), (1, 214)]


@pytest.mark.parametrize(
    ("keys", "tiles", "message"),
    [
        ("", KEY % "place = [4, 2]", "the lower first"),
        ("", KEY % "place = -1", "from 0 to"),
        ("", KEY % 'place = "one"', "place"),
        ("", KEY % "plac = 1", "did you mean place?"),
        ("", '"@" = { kind = "start", place = 1 }', "one of each anyway"),
        ('movement = "walk"', '"B" = { kind = "box" }', "rooms have no boxes"),
        ('goal = "targets"', "", "rooms have no boxes"),
    ],
)
def test_a_bad_guarantee_is_refused(rooms, keys, tiles, message):
    with pytest.raises(levelsmith.LevelsmithError) as error:
        rooms(file(), tiles, keys)
    assert message in str(error.value)


def test_counts_go_by_name_without_the_chance_and_reports_leave_out_plain_ones(rooms):
    level = rooms(file(), DOORS % "").generate(1)
    assert level.metrics["count.wall"] == number_of("1", level) + number_of("2", level)
    shown = run("analyze", "a.rooms", "--seeds", 3, "--where", "count.empty > 0").out
    assert [name in shown for name in ("count.spikes", "count.hero", "  count.empty  ")] == [
        True,
        False,
        True,
    ]
