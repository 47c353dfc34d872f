"""Few dice are tried in full, and many by seeds and their worst cases."""

from itertools import product
from math import prod
from random import Random

import pytest

from levelsmith.lint.context import Context
from levelsmith.lint.rule import Severity
from tests.grid import games
from tests.mechanics import keep
from tests.mechanics.test_searches import random_rows

CHANCES = {"?": (0.25, "#"), "%": (0.5, "k")}


def share_lost(rows):
    """Writes out every outcome as a level without dice."""
    dice, lost = [at for at, tile in enumerate(rows) if tile in CHANCES], 0
    for outcome in product((True, False), repeat=len(dice)):
        cells, chances = list(rows), []
        for at, appears in zip(dice, outcome, strict=True):
            chance, tile = CHANCES[rows[at]]
            cells[at] = tile if appears else "."
            chances.append(chance if appears else 1 - chance)
        lost += prod(chances) * (not keep.level("".join(cells)).playable)
    return lost


@pytest.mark.slow
def test_the_share_of_few_dice_is_exact_and_its_seed_shows_it():
    random, shares = Random(0), set()
    for _ in range(25):
        rows = random_rows(random, "..#", "E????%D", (5, 2))
        finding, share = keep.findings(rows).get("unplayable"), share_lost(rows)
        assert (finding.chance or 1 if finding else 0) == pytest.approx(share), rows
        assert not finding or keep.document(rows).generate(finding.seed or 0).playable is False
        shares.add(share)
    assert len(shares) > 3


def test_an_outcome_too_rare_for_a_seed_is_described():
    finding = keep.findings("@?E/" + "/".join([".?."] * 11))["unplayable"]
    assert (finding.chance, finding.seed) == (pytest.approx(0.25**12), None)
    assert "when every chance tile appears" in finding.message


def test_many_dice_are_also_tried_at_their_worst():
    rows = "@?E/" + "/".join([".?."] * 12)
    finding = keep.findings(rows)["unplayable"]
    assert (finding.severity, finding.seed) == (Severity.WARNING, None)
    assert finding.message.startswith("a rare level cannot be finished: when every chance tile appears")
    assert "200 seeds" in finding.note
    assert keep.findings(rows, min_playable=0.99) == {}


def test_a_chance_tile_that_does_not_appear_does_not_count_for_its_min():
    tiles = games.TILES + '"k" = { name = "key", chance = 0.5, min = 1 }'
    document = games.document("@k>", games.WALK, tiles)
    [found] = document.check(Context())
    assert (found.rule.name, found.severity, found.finding.chance) == ("tile-count", Severity.WARNING, 0.5)
    assert [each.rule for each in document.generate(found.finding.seed).problems] == ["tile-count"]


def test_the_tile_that_decides_takes_the_blame():
    [blamed] = keep.findings("?@?E")["unplayable"].related
    assert blamed.message == "100% of levels fail with loose rock at 2,0"


@pytest.mark.slow
def test_a_map_that_gets_fewer_seeds_says_how_many():
    rows = "/".join(["@E" + "." * 298, *["." * 300] * 298, "?" * 20 + "." * 280])
    [(rule, finding)] = keep.findings(rows).items()
    assert (rule, finding.severity) == ("undecided", Severity.INFO)
    assert "of the usual 200" in finding.message
    assert keep.findings(rows, seeds=3) == {}
