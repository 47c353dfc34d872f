"""The seeds of caves, mazes and rooms that users stored with release 0.2.0 still give their levels."""

import json
from functools import cache
from pathlib import Path

import pytest

from tests.goldens import seeds

RELEASE = json.loads((Path(__file__).parent / "version2.json").read_text(encoding="utf-8"))

REPAIRED_OTHERWISE = {}
"""By file, the seeds whose repair or restart in 0.2.0 rested on a verdict that was wrong."""

today = cache(seeds.describe)


def changed(name, read):
    """Returns the seeds of which `read` gives something else than it did."""
    return {int(seed) for seed, level in today(name).items() if read(level) != read(RELEASE[name][seed])}


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASE)
def test_the_same_file_and_seed_give_the_same_cells(name):
    assert changed(name, lambda level: level["made"]) == REPAIRED_OTHERWISE.get(name, set())


@pytest.mark.parametrize("name", [name for name in RELEASE if name.endswith(".rooms")])
def test_rooms_change_only_where_repair_decides_otherwise(name):
    repaired_otherwise = changed(name, lambda level: (level["made"]["restarts"], level["made"]["removed"]))
    assert changed(name, lambda level: level["made"]) == repaired_otherwise


@pytest.mark.parametrize("name", RELEASE)
def test_the_same_cells_keep_their_verdict(name):
    assert changed(name, lambda level: level["playable"]) <= REPAIRED_OTHERWISE.get(name, set())
