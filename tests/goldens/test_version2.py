"""The seeds of caves, mazes and rooms that users stored with release 0.2.0 still give their levels."""

import json
from functools import cache
from pathlib import Path

import pytest

from tests.goldens import seeds

RELEASE = json.loads((Path(__file__).parent / "version2.json").read_text(encoding="utf-8"))

REPAIRED_OTHERWISE = {
    "jump/shafts.rooms": {3, 4, 5, 22, 30, 35},
    "jump-keys/shafts.rooms": {10, 17},
    "jump-require/shafts.rooms": {5, 37},
}
"""The seeds whose repair or restart rested on a jump without headroom, or on a fall without steering."""

PLACED_OTHERWISE = {"jump-keys/shafts.rooms": {3, 4, 5, 7, 9, 11, 13, 15, 16, 18, 19, 20, 21, 22, 23, 30, 37}}
"""The seeds whose tiles with `place` were dealt over cells that were wrongly held in or out of reach."""

today = cache(seeds.describe)


def changed(name, read):
    """Returns the seeds of which `read` gives something else than it did."""
    return {int(seed) for seed, level in today(name).items() if read(level) != read(RELEASE[name][seed])}


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASE)
def test_the_same_file_and_seed_give_the_same_cells(name):
    excused = REPAIRED_OTHERWISE.get(name, set()) | PLACED_OTHERWISE.get(name, set())
    assert changed(name, lambda level: level["made"]) == excused


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in RELEASE if name.endswith(".rooms")])
def test_rooms_and_doors_change_only_where_repair_decides_otherwise(name):
    assert changed(name, lambda level: level["made"] | {"cells": None}) == REPAIRED_OTHERWISE.get(name, set())


@pytest.mark.parametrize("name", RELEASE)
def test_every_seed_keeps_its_verdict(name):
    assert changed(name, lambda level: level["playable"]) == set()
