"""`import levelsmith`."""

import json

import pytest

import levelsmith
from tests.support import EXAMPLES, run

CASTLE = EXAMPLES / "pathery/castle.blockcode"


def test_a_level_is_the_one_that_the_command_line_gives():
    level = levelsmith.load(CASTLE).generate(seed=7)
    printed = json.loads(run("generate", CASTLE, "--seed", 7, "--output-format", "json").out)
    for key in ("name", "seed", "width", "height", "cells", "playable", "problems", "metrics", "details"):
        assert getattr(level, key) == printed[key]
    assert level.route().length == level.metrics["route_length"]


def test_a_broken_text_can_be_checked_but_not_generated():
    file = levelsmith.parse("\ufeffMap\ns1 Rok f1\nEndOfMap", format="blockcode")
    (finding,) = file.check()
    assert isinstance(finding, levelsmith.Finding)
    assert (finding.rule, finding.severity, finding.start.line, finding.start.column) == (
        "unknown-tile",
        "error",
        2,
        4,
    )
    with pytest.raises(levelsmith.BlockedError) as raised:
        file.generate(0)
    assert raised.value.findings == [finding]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: levelsmith.load("absent.blockcode"),
        lambda: levelsmith.parse("", format="chess"),
        lambda: levelsmith.load(CASTLE).generate(-1),
        lambda: levelsmith.load(CASTLE).generate("7"),
        lambda: levelsmith.load(CASTLE).generate(7).route(start=(0, 0)),
    ],
)
def test_misuse_raises_the_one_base_error(misuse):
    with pytest.raises(levelsmith.LevelsmithError):
        misuse()


def test_a_route_has_its_points_and_details():
    level = levelsmith.parse("3.2.1.Hall...:,s1.1,f1.", "pathery").generate(0)
    points = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    whole = levelsmith.Route(True, 4, points, details={"colors": {"green": {"length": 4, "points": points}}})
    assert level.route(walls=[(1, 0)]) == whole
