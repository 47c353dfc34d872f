import json
import statistics
from random import Random

import pytest

from levelsmith.tasks.analysis.distinct import DistinctCount
from levelsmith.tasks.analysis.result import wilson
from levelsmith.tasks.analysis.tally import Spread
from tests.analyze.generators import NOISE, PLANTED, analysis, corridor
from tests.support import run


@pytest.fixture
def analyzed(folder):
    def of(text, *arguments, seeds=2000):
        folder({"a.blockcode": text})
        return analysis("a.blockcode", "--seeds", seeds, "--jobs", 1, *arguments)

    return of


def blamed(found, rule="unplayable"):
    return [(each["line"], each["lacked"]) for each in found["blame"] if each["rule"] == rule]


def test_known_odds_are_found_and_only_the_planted_command_is_blamed(analyzed):
    found = analyzed(PLANTED)
    low, high = found["interval"]
    assert low < 0.75 < high < low + 0.04
    (blame,) = found["blame"]
    assert (blame["line"], blame["label"]) == (8, "ReplacePoint 2 Rock Percent 25")
    assert (blame["failing_with"], blame["failing_without"]) == (1, 0)
    assert blame["first_seed"] == found["failures"][0]["first_seed"]


def test_every_figure_agrees_with_the_levels_that_generate_makes(analyzed):
    found = analyzed(PLANTED, "--first-seed", 70, seeds=600)
    made = run("generate", "a.blockcode", "--seed", 70, "--count", 600, "--output-format", "json")
    levels = [json.loads(line) for line in made.out.splitlines()]
    failing = [level for level in levels if not level["playable"]]
    assert found["playable"] == (600 - len(failing)) / 600
    assert found["failures"] == [
        {"count": len(failing), "first_seed": failing[0]["seed"], **failing[0]["problems"][0]}
    ]
    assert found["distinct"] == len({str((level["cells"], level["metrics"])) for level in levels}) / 600
    assert list(found["metrics"]) == list(levels[0]["metrics"])
    for name, metric in found["metrics"].items():
        measured = [level for level in levels if level["playable"] or name != "route_length"]
        values = [level["metrics"][name] for level in measured]
        assert metric == {
            "min": min(values),
            "median": statistics.median(values),
            "mean": pytest.approx(statistics.mean(values)),
            "max": max(values),
            "min_seed": measured[values.index(min(values))]["seed"],
            "max_seed": measured[values.index(max(values))]["seed"],
        }


def test_distinct_levels_are_counted(analyzed):
    found = analyzed(corridor("ReplacePoint 1 Rock", "WallCount 1 To 3"))
    assert (found["distinct"] * 2000, found["distinct_is_exact"]) == (8 * 3, True)


def test_a_command_that_failing_levels_lack_is_blamed(analyzed):
    found = analyzed(corridor("Fill 2 Rock2", "ReplacePoint Rock2 Ice Percent 90", *NOISE[:2]))
    assert blamed(found) == [(8, True)]
    assert (found["blame"][0]["failing_with"], found["blame"][0]["failing_without"]) == (0, 1)
    assert found["blame"][0]["first_seed"] == found["failures"][0]["first_seed"]


def test_the_seed_for_a_lacking_command_lacks_it(analyzed):
    found = analyzed(corridor("ReplacePoint 2 Ice Percent 70", "Fill 2 Rock", "Fill Ice Rock Percent 40"))
    (lack,) = (each for each in found["blame"] if each["lacked"] and each["rule"] == "unplayable")
    assert lack["line"] == 7
    alone = corridor("ReplacePoint 2 Ice Percent 70", "Fill 2 Rock")
    assert lack["first_seed"] == analyzed(alone)["blame"][0]["first_seed"]


def test_the_harmless_alternatives_of_a_bad_command_are_not_blamed(analyzed):
    found = analyzed(corridor("ReplacePoint 1 Ice\nOR ReplacePoint 2 Rock\nOR ReplacePoint 1 Rock"))
    assert found["playable"] == pytest.approx(2 / 3, abs=0.03)
    assert blamed(found) == [(8, False)]


def test_two_causes_are_both_blamed_and_the_commoner_first(analyzed):
    found = analyzed(corridor("Fill Finish Rock Percent 5", *NOISE, "ReplacePoint 2 Rock Percent 30"))
    assert found["playable"] == pytest.approx(0.95 * 0.7, abs=0.03)
    assert blamed(found) == [(11, False), (7, False)]


@pytest.mark.parametrize(("seeds", "first"), [(20, 0), (60, 100), (300, 200), (3000, 1000)])
def test_noise_is_not_blamed(analyzed, seeds, first):
    """A rock always falls, and one of its three cells is the only way."""
    noise = [f"WallCount 1 Percent {share}" for share in range(2, 100, 4)]
    text = corridor("Fill 3 2", "ReplacePoint 2 Rock", *noise)
    found = analyzed(text, "--first-seed", first, seeds=seeds)
    assert found["interval"][0] < 2 / 3 < found["interval"][1]
    assert found["blame"] == []


def test_a_soft_failure_is_counted_and_blamed_though_the_level_is_playable(analyzed):
    found = analyzed(corridor("Fill 3 Ice Percent 40", *NOISE, "ReplacePoint 3 Rock"))
    assert (found["playable"], found["interval"][1]) == (1, 1)
    assert [each["rule"] for each in found["failures"]] == ["not-enough-blocks"]
    assert blamed(found, "not-enough-blocks") == [(7, False)]


def test_a_file_without_dice_is_certain_however_many_seeds_are_asked(analyzed):
    found = analyzed(corridor("Fill 2 Rock"), seeds=10**9)
    assert (found["seeds"], found["interval"], found["failures"][0]["count"]) == (10**9, [0, 0], 10**9)


def test_the_interval_is_wilsons():
    assert wilson(0.97, 1000) == pytest.approx((0.9575, 0.9789), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_too_many_distinct_levels_are_estimated_whatever_their_order_and_repeats():
    dice = Random(1)
    fingerprints = [dice.getrandbits(64) for _ in range(60_000)]
    forwards, backwards = DistinctCount(5000), DistinctCount(5000)
    forwards.add(fingerprints + fingerprints[:1] * 50_000)
    for start in range(0, 60_000, 250):
        backwards.add(fingerprints[::-1][start : start + 250])
    assert not forwards.is_exact
    assert forwards.count == backwards.count == pytest.approx(60_000, rel=0.05)


def test_a_metric_that_never_repeats_is_kept_in_bounded_memory():
    dice, spread = Random(2), Spread()
    values = [100 + 900 * dice.random() for _ in range(40_000)]
    for start in range(0, len(values), 250):
        spread.add(dict(enumerate(values[start : start + 250], start)))
    assert len(spread.counts) < 10_000
    assert spread.median == pytest.approx(statistics.median(values), rel=1e-3)
    assert spread.most == (max(values), values.index(max(values)))
