"""A game's own files, and BlockCode, under the rules of a PuzzleScript file."""

import pytest

import levelsmith
from levelsmith.errors import ConfigError
from tests.puzzlescript.games import PUSH, game

TABLE = """
[formats.mine]
kind = "grid"
files = ["levels/*.csv"]
cells = "csv"
rules = "mine.puzzlescript"

[formats.mine.tiles]
"0" = { name = "floor", objects = [] }
"1" = { name = "wall" }
"2" = { name = "player" }
"3" = { name = "crate" }
"4" = { name = "goal" }
"5" = { objects = ["crate", "goal"] }
"6" = { name = "rubble", objects = ["wall"], chance = 0.5 }
"""


@pytest.fixture
def load(tmp_path):
    def load(name, text, table=TABLE, rules=PUSH):
        (tmp_path / "levels").mkdir(exist_ok=True)
        (tmp_path / "levelsmith.toml").write_text(table)
        (tmp_path / "mine.puzzlescript").write_text(game(rules).partition("LEVELS")[0])
        (tmp_path / name).write_text(text)
        return levelsmith.load(tmp_path / name)

    return load


def test_a_level_is_proved_and_played(load, tmp_path):
    file = load("levels/a.csv", "2,3,0,4,5\n")
    assert file.check() == []
    level = file.generate()
    assert level.metrics["route_length"] == 2
    assert level.play("r").cells[0][1:3] == ["background player", "background crate"]
    assert levelsmith.load(tmp_path / "mine.puzzlescript").check() == []


def test_a_lost_level_and_a_chance_of_one(load):
    assert [each.rule for each in load("levels/a.csv", "2,3,1,4\n").check()] == ["unplayable"]
    [finding] = load("levels/b.csv", "2,3,6,4\n").check()
    assert "50%" in finding.message


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"table": TABLE.replace("mine.puzzlescript", "gone.pzs")}, "cannot be found"),
        ({"table": TABLE.replace('name = "wall"', 'name = "wal"')}, "did you mean wall?"),
        ({"table": TABLE.replace('"crate", "goal"', '"crate", "wall"')}, "two objects of one layer"),
        ({"rules": "[ Crat ] -> [ ]"}, "have an error in line"),
        ({"rules": "[ Crate ] -> [ Ball ]\n+ [ Ball ] -> [ Crate ]"}, "never settle: line"),
    ],
)
def test_a_problem_with_the_rules_is_named(load, changes, words):
    [finding] = load("levels/a.csv", "2,3,0,4\n", **changes).check()
    assert words in finding.message


@pytest.mark.parametrize(
    ("old", "new"),
    [('cells = "csv"', 'movement = "walk"'), ('name = "wall"', 'kind = "solid"'), ("rules =", "# rules =")],
)
def test_a_key_without_effect_is_refused(load, old, new):
    with pytest.raises(ConfigError):
        load("levels/a.csv", "2\n", TABLE.replace(old, new))


@pytest.mark.parametrize(("name", "row"), [("mine.puzzlescript", "PC..G"), ("mine", "2,3,0,0,4")])
def test_blockcode_generates_under_the_rules(load, name, row):
    file = load("a.blockcode", f'Format "{name}"\nMap\n{row}\nEndOfMap\n')
    assert file.check() == []
    assert file.generate(0).metrics["route_length"] == 3


def test_a_generators_lost_levels_get_their_odds(load):
    file = load(
        "a.blockcode",
        'Format "mine.puzzlescript"\nMap\nP...G\nEndOfMap\nReplacePoint background crate EndOfLine\n',
    )
    assert {file.generate(seed).metrics["route_length"] for seed in range(20)} == {3}
    file = load(
        "b.blockcode",
        'Format "mine.puzzlescript"\nMap\n.P.G\nEndOfMap\nReplacePoint background crate EndOfLine\n',
    )
    [finding] = file.check()
    assert finding.rule == "unplayable"
    assert "%" in finding.message
