"""One mistake gives one finding, at its word."""

import pytest

import levelsmith
from levelsmith.lint.context import Context
from tests.puzzlescript.games import PUSH, game, parsed


def found(text):
    document = parsed(text)._file.document
    return [(each.rule.name, document.source.read(each.finding.span)) for each in document.check(Context())]


@pytest.mark.parametrize(
    ("old", "new", "rule", "word"),
    [
        ("Crate C\n", "Crat C\n", "unknown-object", "Crate"),
        ("brown", "bronze", "syntax-error", "bronze"),
        (".010.", ".020.", "invalid-object", "2"),
        (".010.", ".0x0.", "invalid-object", "x"),
        ("Thing = Crate or", "Thing Crate or", "syntax-error", "Crate"),
        ("Crate or Ball", "Crate or Ball and Dust", "invalid-object", "and"),
        ("Crate and Dust", "Crate and Ball", "invalid-object", "Pile"),
        ("Ball, Wall", "Ball", "invalid-object", "Wall"),
        ("SOUNDS\n", "", "syntax-error", "COLLISIONLAYERS"),
        ("SOUNDS\n", "===\nSUONDS\n", "syntax-error", "SUONDS"),
        ("SOUNDS\n", "SOUNDS (never closed\n", "syntax-error", "("),
        ("SOUNDS\n", "SOUNDS\nCrate slide 123\n", "syntax-error", "slide"),
        (PUSH, f"late {PUSH}", "invalid-rule", ">"),
        (PUSH, "[ Player | ] -> [ Player | Thing ]", "invalid-rule", "Thing"),
        (PUSH, "[ Player ] -> [ moving Player ]", "invalid-rule", "moving"),
        (PUSH, "[ Player | ] -> [ Player ]", "invalid-rule", "[ Player ]"),
        (PUSH, "[ >Player ] -> cancel", "syntax-error", ">Player"),
        (PUSH, f"startloop\n{PUSH}", "invalid-rule", "startloop"),
        ("all Goal on", "all Goal in", "syntax-error", "in"),
        ("PC.G", "PC?G", "unknown-tile", "?"),
        ("PC.G", "CP.G", "unplayable", "CP.G"),
        (PUSH, f"{PUSH}\n[ Ball ] -> [ ]", "unused-rule", "[ Ball ] -> [ ]"),
        (PUSH, f"{PUSH}\n[ Crate ] -> ", "ignored-text", "[ Crate ] ->"),
    ],
)
def test_one_finding(old, new, rule, word):
    assert found(game().replace(old, new)) == [(rule, word)]


@pytest.mark.parametrize(
    "text", [game(prelude="case_sensitive"), game(f"{PUSH} nosave"), game(f"global {PUSH}")]
)
def test_a_forks_keyword_is_named(text):
    [finding] = parsed(text).check()
    assert "fork" in finding.message


def test_a_rule_of_millions_is_refused():
    rule = f"[ {' | '.join(['moving Litter'] * 12)} ] -> cancel"
    assert found(game(rule)) == [("too-large", rule)]


@pytest.mark.parametrize(
    ("rules", "word"),
    [
        ("[ Crate ] -> [ Ball ]\n+ [ Ball ] -> [ Crate ]", "[ Crate ] -> [ Ball ]"),
        ("startloop\n[ Crate ] -> [ Ball ]\n[ Ball ] -> [ Crate ]\nendloop", "startloop"),
        (
            "[ Player no Dust ] -> [ action Player Dust ]\n[ stationary Player Dust ] -> [ Player ]"
            "\n[ ] -> again",
            "[ ] -> again",
        ),
    ],
)
def test_rules_that_never_settle_are_told_once(rules, word):
    findings = found(game(rules, "PC.G\n\nP.C.G"))
    assert [each for each in findings if each[0] != "unplayable"] == [("endless-rules", word)]


def test_a_match_of_billions_is_given_up():
    rule = "[ ] [ ] [ ] [ ] [ ] [ ] [ ] -> [ Dust ] [ ] [ ] [ ] [ ] [ ] [ ]"
    assert found(game(f"{PUSH}\n{rule}", "PC.G....\n" + "........\n" * 7)) == [("endless-rules", rule)]


def test_a_txt_is_known_by_its_sections(tmp_path):
    (path := tmp_path / "game.txt").write_bytes(game().replace("\n", "\r\n").encode("utf-8-sig"))
    assert levelsmith.load(path).generate().metrics["route_length"] == 2


SAVES = "late [ Player Goal ] -> checkpoint"
KILLS = "[ stationary Player Goal ] -> [ Goal ]"


@pytest.mark.parametrize(
    ("rules", "level", "prelude", "rule"),
    [
        (f"{KILLS}\n{SAVES} again", "PGD", "", "undecided"),
        (f"{KILLS}\n{SAVES} again", "PGD", "norestart", "unplayable"),
        (SAVES, "PG#D", "", "unplayable"),
        (SAVES, "PG#D", "run_rules_on_level_start", "unplayable"),
    ],
)
def test_a_level_that_a_restart_from_a_checkpoint_may_win_is_not_unplayable(rules, level, prelude, rule):
    [finding] = parsed(game(rules, level, "some Player on Dust", prelude)).check()
    assert (finding.rule, "restart" in finding.message) == (rule, rule == "undecided")
