"""`--playable`, `--where` and `find` give the levels that a plain loop over the seeds would pick."""

import json
from itertools import islice

import pytest

import levelsmith
from levelsmith.errors import UsageError
from levelsmith.lint.context import CancelledError, CancelToken
from levelsmith.tasks.filters import Condition, Filter
from levelsmith.tasks.orders import Order
from tests.support import EXAMPLES, example_files, loaded, run

TOMB = EXAMPLES / "rooms" / "tomb.rooms"
GATE = """Map
  .  1  1  r1 1  1  .
  s1 1  1  2  1  1  f1
  .  1  1  r1 1  1  .
EndOfMap
ReplacePoint 1 Rock Rock Rock EndOfLine
ReplacePoint 2 Rock Percent 40 EndOfLine
"""
STILL = "Map\ns1 . . f1\nEndOfMap\n"


def generate(name, *arguments):
    result = run("generate", name, "--output-format", "json", *arguments)
    return result.code, [json.loads(line)["seed"] for line in result.out.splitlines()], result.err


def gate_levels(seeds):
    return list(map(levelsmith.parse(GATE, "blockcode").generate, seeds))


@pytest.mark.parametrize(
    ("comparison", "lengths"),
    [("<", {6}), ("<=", {6, 8}), ("=", {8}), ("!=", {6, 10}), (">=", {8, 10}), (">", {10})],
)
def test_each_comparison_and_no_route_never_fits(comparison, lengths):
    levels = gate_levels(range(300))
    assert {level.metrics["route_length"] for level in levels} == {0, 6, 8, 10}
    found = levelsmith.parse(GATE, "blockcode").find(where=[f"route_length{comparison}8"], seeds=range(300))
    assert [each.seed for each in found] == [
        each.seed for each in levels if each.metrics["route_length"] in lengths
    ]


@pytest.mark.parametrize("jobs", [(), ("--jobs", 1), ("--jobs", 2)])
def test_generate_gives_the_first_seeds_that_fit_with_any_number_of_workers(folder, jobs):
    folder({"gate.blockcode": GATE})
    fitting = [
        each.seed for each in gate_levels(range(50, 400)) if each.playable and each.metrics["rocks"] < 6
    ]
    flags = ("--seed", 50, "--count", 100, "--playable", "--where", "rocks < 6", *jobs)
    assert generate("gate.blockcode", *flags)[:2] == (0, fitting[:100])


def test_files_are_named_by_their_own_seeds(folder):
    here = folder({"gate.blockcode": GATE})
    run(
        "generate",
        "gate.blockcode",
        "--seed",
        0,
        "--count",
        4,
        "--playable",
        "-o",
        "out/",
        "--output-format",
        "code",
    )
    expected = [f"gate-{each.seed}.pathery" for each in gate_levels(range(20)) if each.playable][:4]
    assert {path.name for path in (here / "out").iterdir()} == set(expected)


def test_a_search_that_runs_out_gives_what_it_has_and_the_nearest_miss():
    lengths = [levelsmith.load(TOMB).generate(seed).metrics["route_length"] for seed in range(12)]
    longest, second = sorted(set(lengths), reverse=True)[:2]
    flags = ("--seed", 0, "--count", 12, "--max-seeds", 12, "--where", f"route_length >= {longest}")
    code, seeds, err = generate(TOMB, *flags)
    assert (code, seeds) == (1, [seed for seed, length in enumerate(lengths) if length == longest])
    assert f"nearest miss is seed {lengths.index(second)}, where route_length is {second}" in err


def test_no_match_writes_nothing_and_stops_at_the_last_seed(folder):
    here = folder({"gate.blockcode": GATE})
    result = run("generate", "gate.blockcode", "--seed", 999_999_990, "--where", "rocks > 99", "-o", "a.json")
    assert (result.code, (here / "a.json").exists()) == (1, False)
    assert "seeds 999999990 to 999999999 give no level" in result.err


def test_a_file_without_dice_is_tried_once(folder):
    folder({"still.blockcode": STILL})
    assert generate("still.blockcode", "--playable")[:2] == (0, [0])
    assert generate("still.blockcode", "--playable", "--count", 2)[:2] == (1, [0])
    code, seeds, err = generate("still.blockcode", "--where", "route_length > 3")
    assert (code, seeds) == (1, [])
    assert "its one level does not fit: route_length is 3" in err


@pytest.mark.slow
@pytest.mark.parametrize("path", example_files(), ids=lambda path: path.name)
def test_every_format_can_be_filtered_by_each_of_its_metrics(path):
    file = levelsmith.load(path)
    level = file.generate(0)
    where = [f"{name} < {value + 1}" for name, value in level.metrics.items() if value]
    assert next(file.find(where=where, playable=bool(level.playable))).seed == 0


@pytest.mark.parametrize("command", ["generate", "analyze"])
@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("route_lenght > 4", "did you mean route_length?"),
        ("length > 4", "did you mean route_length?"),
        ("route > 4", "did you mean route_length?"),
        ("ladders > 4", "did you mean count.ladder?"),
        ("Count_Ladder > 4", "did you mean count.ladder?"),
        ("zzz > 4", "it has route_length, "),
        ("count.zzz > 4", "it has route_length, "),
        ("route_length", "in quotation marks"),
        ("> 4", "is not a condition"),
        ("route_length == 4", "did you mean `=`?"),
        ("route_length >>> 4", "use one of < <= = != >= >"),
        ("route_length > 4 and removed < 1", "more than one comparison"),
        ("4 < 5", "names no metric"),
        ("route_length > 2 *", "lacks a metric or a number"),
        ("(route_length > 2", "lacks a closing bracket"),
        ("route_length) > 2", "expected one of + - * /, but found `)`"),
        ("route_length ** 2 > 2", "expected a metric or a number, but found `*`"),
        ("count.ladder*2 > 2", "put a space between a count and the sign"),
        ("route_length > nan", "no metric `nan`"),
        ("route_length > " + "9" * 5000, "at most 9 digits"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_condition_is_explained(command, condition, message):
    result = run(command, TOMB, "--where", condition)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_metric_may_hold_the_signs_of_a_comparison():
    condition = Condition.parse("count.<=> >= -.5")
    assert (condition.metrics, condition.comparison, condition.right.value({})) == (["count.<=>"], ">=", -0.5)


def test_playable_is_refused_where_nothing_is_judged():
    path = next(path for path in example_files() if path.suffix == ".lvl")
    code, _, err = generate(path, "--playable")
    assert (code, "does not support --playable" in err) == (2, True)


def test_find_refuses_at_the_call_and_then_is_lazy():
    tomb = levelsmith.load(TOMB)
    with pytest.raises(UsageError, match="no metric"):
        tomb.find(where="lenght > 1")
    assert [each.seed for each in islice(tomb.find(playable=True, seeds=range(5, 10**9)), 2)] == [5, 6]


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_analyze_gives_the_share_that_fits(folder, jobs):
    folder({"gate.blockcode": GATE})
    share = sum(each.metrics["route_length"] in (6, 8) for each in gate_levels(range(300))) / 300
    flags = ("analyze", "gate.blockcode", "--seeds", 300, "--jobs", jobs, "--output-format", "json")
    assert json.loads(run(*flags, "--where", "route_length < 9").out)["matching"] == share


def test_analyze_speaks_of_matching_only_with_a_filter():
    assert "matching" not in json.loads(run("analyze", TOMB, "--seeds", 5, "--output-format", "json").out)
    assert (
        "5 levels: playable and restarts < 99"
        in run("analyze", TOMB, "--seeds", 5, "--playable", "--where", "restarts<99").out
    )
    assert levelsmith.load(TOMB).analyze(range(5), where="restarts > 99").matching == 0


def test_a_search_reports_its_progress_and_can_be_cancelled():
    cancel, seen = CancelToken(), []

    def progress(tried, found):
        seen.append((tried, found))
        cancel.cancelled = len(seen) == 2

    order = Order(loaded(GATE, "blockcode"), Filter.parse("rocks > 99"), range(10**6), jobs=1)
    with pytest.raises(CancelledError):
        order.fill(1, progress, cancel)
    assert 0 < seen[0][0] < seen[1][0] < 10


def test_playable_delivers_no_level_with_a_problem(folder):
    table = """
        [formats.cave]
        kind = "grid"
        movement = "walk"
        tiles."@" = { kind = "start" }
        tiles.">" = { kind = "exit" }
        tiles."." = { name = "floor" }
        tiles.k = { name = "key", kind = "item", min = 1 }
    """
    program = 'Format "cave"\nMap\n@.>\nEndOfMap\nReplacePoint floor key Percent 50 EndOfLine\n'
    folder({"levelsmith.toml": table, "a.blockcode": program})
    file = levelsmith.load("a.blockcode")
    levels = list(map(file.generate, range(20)))
    with_key = [each.seed for each in levels if each.cells[0][1] == "k"]
    without = next(each for each in levels if each.seed not in with_key)
    assert without.playable
    assert [each.seed for each in file.find(playable=True, seeds=range(20))] == with_key
    assert generate("a.blockcode", "--seed", 0, "--count", len(with_key), "--playable")[1] == with_key
    assert file.analyze(range(20), playable=True).matching == len(with_key) / 20
    code, seeds, complaint = generate("a.blockcode", "--seed", without.seed, "--playable", "--max-seeds", 1)
    assert (code, seeds, "breaks the rule tile-count" in complaint) == (1, [], True)


def test_a_lost_level_has_no_length_in_the_statistics():
    levels = gate_levels(range(300))
    assert {each.metrics["route_length"] for each in levels if not each.playable} == {0}
    lengths = [each.metrics["route_length"] for each in levels if each.playable]
    metrics = levelsmith.parse(GATE, "blockcode").analyze(range(300)).metrics
    assert (metrics["route_length"].min, metrics["route_length"].mean) == (6, sum(lengths) / len(lengths))
    assert metrics["rocks"].mean == sum(each.metrics["rocks"] for each in levels) / 300
    assert "route_length" not in levelsmith.parse("Map\ns1 r1 f1\nEndOfMap", "blockcode").analyze().metrics
