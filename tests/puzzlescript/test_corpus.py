"""The answers of the original engine."""

import csv
import json

import pytest

import levelsmith
from tests.support import shared

pytestmark = pytest.mark.slow
_SMALL = 8_000
_LEVELS = {"gallery game: two worlds": 4}
"""The corpus gives this play level 17, but the original engine too ends on its cells only in level 4."""


def cases(name):
    return map(json.loads, shared(f"corpus/puzzlescript/{name}").read_text(encoding="utf-8").splitlines())


def test_each_play_ends_on_the_same_cells(tmp_path, pytestconfig):
    """The large games take most of a minute, and are left to `--hypothesis-profile thorough`."""
    is_thorough = pytestconfig.getoption("--hypothesis-profile") == "thorough"
    path = tmp_path / "game.puzzlescript"
    for case in cases("plays.jsonl"):
        if len(case["source"]) > _SMALL and not is_thorough:
            continue
        path.write_text(case["source"], encoding="utf-8")
        level = levelsmith.load(path, level=str(_LEVELS.get(case["name"], case["level"]))).generate(0)
        played = level.play(case["moves"])
        assert (played.won, played.cells) == (case["won"], case["cells"]), case["name"]


def test_errors_are_where_the_engine_has_them():
    for case in cases("mistakes.jsonl"):
        document = levelsmith.parse(case["source"], "puzzlescript")._file.document
        levels = (document.select(str(number + 1)) for number in range(len(document.texts)))
        has_error = any(each.blocks for each in document.parse_errors) or any(each.blocked for each in levels)
        assert has_error == case["has_error"], case["name"]


def test_the_fewest_moves():
    folder = shared("corpus/puzzlescript")
    with (folder / "solutions.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            level = levelsmith.load(folder / "games" / row["game"], level=row["level"]).generate(0)
            assert level.playable == bool(row["moves"]), row
            assert level.metrics["route_length"] == int(row["fewest_moves"] or 0), row
            assert level.play(row["moves"]).won == level.playable, row
