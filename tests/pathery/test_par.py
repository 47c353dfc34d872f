"""The search for walls, as the commands and Python offer it."""

import csv
import json
from itertools import combinations
from random import Random

import pytest

import levelsmith
from levelsmith.errors import UsageError
from levelsmith.formats.pathery.par.attempts import ParSearch
from levelsmith.formats.pathery.solution import read_solution
from levelsmith.lint.context import CancelledError, CancelToken
from levelsmith.tasks.par import best_walls
from tests.pathery import plain
from tests.pathery.test_scoring import random_map
from tests.support import EXAMPLES, loaded, run, shared

YARD = """\
Walls 2
Map
  s1 .  1  1  .  .
  .  .  1  1  .  .
  .  .  1  1  .  f1
EndOfMap
ReplacePoint 1 Rock NextWaypoint EndOfLine
"""


@pytest.fixture
def yard(folder):
    folder({"yard.blockcode": YARD})
    return "yard.blockcode"


def level_of(rows, walls):
    return levelsmith.parse(f"Walls {walls}\nMap\n{rows}\nEndOfMap", "blockcode").generate(0)


def most_possible(rows, allowed):
    free = [cell for cell, tile in plain.as_dict(rows).items() if tile == "."]
    solutions = (walls for size in range(allowed + 1) for walls in combinations(free, size))
    return max(plain.score(plain.as_dict(rows, walls)) for walls in solutions)


def record(*arguments):
    result = run(*arguments, "--output-format", "json")
    assert result.code == 0, result.err
    return json.loads(result.out)


@pytest.mark.slow
def test_on_small_maps_the_search_finds_what_trying_everything_does():
    random, improved = Random(3), 0
    for _ in range(25):
        rows = random_map(random)
        level = level_of("\n".join(map(" ".join, rows)), 2)
        found = level.find_best_walls(effort=1)
        assert found.length == most_possible(rows, 2), rows
        assert found.length == plain.score(plain.as_dict(rows, read_solution(found.details["walls"]))), rows
        improved += found.length > level.route().length
    assert improved >= 5


def test_the_walls_are_spelt_as_the_flag_takes_them(yard):
    found = record("route", yard, "--seed", 4, "--best-walls", "--effort", 2)
    again = record("route", yard, "--seed", 4, "--walls", found["walls"])
    assert found == again | {"walls": found["walls"], "effort": 2}
    assert found["length"] > record("route", yard, "--seed", 4)["length"]
    text = run("route", yard, "--seed", 4, "--best-walls", "--effort", 2).out
    assert text.endswith(f"Walls {found['walls']}\nLength {found['length']}, the best found at effort 2\n")


@pytest.mark.slow
def test_any_number_of_cores_finds_the_same_walls(yard):
    alone, together = (
        record("route", yard, "--seed", 1, "--best-walls", "--effort", 4, "--jobs", jobs) for jobs in (1, 3)
    )
    assert alone == together


def test_no_wall_is_built_that_adds_nothing():
    assert level_of("s1 . f1\n. . .", 999).find_best_walls(effort=1).details["walls"].count(",") == 1
    assert level_of("s1 . . f1", 5).find_best_walls(effort=1).details["walls"] == "..:"


@pytest.mark.parametrize(
    ("rows", "walls", "length"),
    [("s1 . f1", 0, 2), ("s1 p1 f1", 3, 2), ("s1 r1 f1", 3, 0), (". . f1", 3, 0), ("s1 . .", 3, 0)],
)
def test_a_map_with_nothing_to_search(rows, walls, length):
    assert level_of(rows, walls).find_best_walls(effort=1).length == length


def test_a_wall_can_keep_the_route_off_a_teleport_that_strands_it():
    level = level_of(". . . .\ns1 . t1 f1\nr1 r1 r1 r1\nu1 . . .", 1)
    assert not level.playable
    assert level.find_best_walls(effort=1).length == 5


@pytest.mark.slow
def test_the_quickest_search_gets_near_the_players_on_a_complex_map():
    with shared("corpus/pathery/scores.tsv").open(encoding="utf-8", newline="") as table:
        row = next(row for row in csv.DictReader(table, delimiter="\t") if row["id"] == "23406")
    found = levelsmith.parse(row["code"], "pathery").generate(0).find_best_walls(effort=1)
    assert found.length >= 0.95 * int(row["moves"])


@pytest.mark.slow
def test_the_largest_map_is_searched_with_no_more_walls_than_it_allows():
    level = levelsmith.parse("50.50.2.Big...:,s1.48,f1.", "pathery").generate(0)
    found = level.find_best_walls(effort=1)
    assert (level.route().length, found.length) == (49, 53)
    assert len(read_solution(found.details["walls"])) == 2


def test_a_map_past_the_limit_is_refused():
    with pytest.raises(UsageError, match="up to 2,500 cells, and this one has 2,550"):
        levelsmith.parse("51.50.5.Big...:,s1.9,f1.", "pathery").generate(0).find_best_walls()


def test_progress_never_falls_and_a_cancel_stops_the_search():
    document, cancel, scores = loaded(YARD, "blockcode").document, CancelToken(), []

    def report(done, best):
        scores.append(best.score)
        cancel.cancelled = done == 3

    with pytest.raises(CancelledError):
        best_walls(document, document.generate(0), effort=9, jobs=1, progress=report, cancel=cancel)
    assert len(scores) == 3
    assert scores == sorted(scores)


@pytest.mark.slow
def test_analyze_gives_the_par_that_route_finds_and_says_the_effort(yard):
    file = levelsmith.load(yard)
    pars = [file.generate(seed).find_best_walls(effort=1).length for seed in range(4)]
    analysis = record("analyze", yard, "--par", "--seeds", 4, "--jobs", 1)
    assert (analysis["metrics"]["par"]["max"], analysis["metrics"]["par"]["mean"]) == (
        max(pars),
        sum(pars) / 4,
    )
    assert analysis["par_effort"] == 1
    assert analysis == record("analyze", yard, "--par", "--seeds", 4, "--jobs", 2)
    assert file.analyze(range(4), par=True).metrics["par"].min == min(pars)
    text = run("analyze", yard, "--par", "--seeds", 2, "--effort", 2, "--jobs", 1).out
    assert "2 seeds, 0 to 1 · par is the best found at effort 2" in text


def test_par_is_measured_only_on_request_and_then_on_fewer_seeds(yard):
    analysis = record("analyze", yard, "--seeds", 4)
    assert "par" not in analysis["metrics"]
    assert "par_effort" not in analysis
    fixed = levelsmith.parse("3.1.1.Lane...:,s1.1,f1.", "pathery")
    assert (fixed.analyze().seeds, fixed.analyze(par=True).seeds) == (10_000, 100)


@pytest.mark.slow
def test_naming_par_in_a_condition_turns_it_on(yard):
    file = levelsmith.load(yard)
    pars = [file.generate(seed).find_best_walls(effort=1).length for seed in range(6)]
    assert min(pars) < max(pars)
    wanted, seed = f"par >= {max(pars)}", pars.index(max(pars))
    analysis = record("analyze", yard, "--where", wanted, "--seeds", 6, "--jobs", 1)
    assert (analysis["matching"], analysis["par_effort"]) == (pars.count(max(pars)) / 6, 1)
    level = record("generate", yard, "--where", wanted, "--seed", 0, "--jobs", 1)
    assert (level["seed"], level["metrics"]["par"]) == (seed, max(pars))
    assert next(file.find(where=wanted)).seed == seed


def test_no_search_is_spent_on_a_level_that_another_condition_rules_out(yard, monkeypatch):
    monkeypatch.delattr(ParSearch, "attempt")
    result = run(
        "generate", yard, "--where", "par > 1", "--where", "rocks > 1", "--seed", 0, "--max-seeds", 9
    )
    assert result.code == 1
    assert "the nearest miss is seed 0, where rocks is 1\n" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["route", "--effort", 2], "give --best-walls too"),
        (["analyze", "--effort", 2], "give --par too"),
        (["route", "--best-walls", "--walls", "..:"], "give only one of"),
        (["route", "--best-walls", "--effort", 0], "--effort"),
    ],
)
def test_flags_that_do_not_go_together(yard, arguments, message):
    result = run(*arguments, yard)
    assert result.code == 2
    assert message in result.err


@pytest.mark.parametrize("arguments", [["route", "--best-walls"], ["analyze", "--par"]])
def test_a_format_without_walls_is_named(arguments):
    result = run(*arguments, next(EXAMPLES.rglob("*.pacman")))
    assert result.code == 2
    assert "pacman" in result.err
    assert arguments[1] in result.err
