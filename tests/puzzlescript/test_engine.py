"""The compiled turn is held against the interpreter, and the search against the plain one."""

from random import Random

import pytest

from levelsmith.play.effort import Budget, Effort
from levelsmith.play.puzzlescript.engine import compiler
from levelsmith.play.puzzlescript.engine.machine import Machine
from levelsmith.play.puzzlescript.model import RIGHT
from levelsmith.play.search import PlainSearch
from levelsmith.play.solver import Solver
from tests.puzzlescript.games import PUSH, game, parsed, random_game


def rules_of(text):
    return parsed(text).generate(0)._level.verdict.rules


def sound_games(seed, number):
    random = Random(seed)
    while number:
        text = random_game(random)
        if not parsed(text)._file.document.blocked:
            number -= 1
            yield text, rules_of(text)


def row_after(rules, level, moves, **keys):
    [row] = parsed(game(rules, level, **keys)).generate(0).play(moves).cells
    return [cell.replace("background", "").strip() for cell in row]


@pytest.mark.slow
def test_compiled_turns_are_the_interpreters():
    random = Random(0)
    for text, rules in sound_games(1, 80):
        quick = rules.machine
        rows = [[quick.written[quick.frame.index((x, y))] for x in range(4)] for y in range(4)]
        plain, position = Machine(quick.game, rows, is_plain=True), quick.opening
        for move in random.choices(range(6), k=10):
            if position.is_won or position.endless:
                break
            before, position = position, quick.move(position, move)
            if not position.endless:
                assert plain.move(before, move) == position, text


@pytest.mark.slow
def test_bounds_keep_the_verdict_and_the_fewest_moves():
    compared = 0
    for text, rules in sound_games(2, 50):
        start = rules.arrivals(rules.map.starts[0])
        quick = Solver(rules, Effort(300))
        if (can_win := quick.can_win(start)) is None or quick.search.probe():
            continue
        plain = Solver(rules, Effort(300), PlainSearch)
        if plain.can_win(start) is not None:
            compared += 1
            assert plain.can_win(start) == can_win, text
            assert not can_win or len(quick.solve(start).play.steps) == len(plain.solve(start).play.steps), (
                text
            )
    assert compared > 15


def test_a_crate_in_a_corner_needs_no_search():
    rules = rules_of(game(levels="C.......\n" + "........\n" * 5 + "P.C..G.G"))
    search = rules.own_search(Budget(Effort(1)))
    assert not search.can_win([rules.machine.opening])


@pytest.mark.parametrize(
    ("rules", "level", "moves", "after"),
    [
        (PUSH, "PCC.", "r", ["player", "crate", "crate", ""]),
        (
            "[ > Player | ... | Ball ] -> [ > Player | ... | < Ball ]",
            "P...B",
            "r",
            ["", "player", "", "ball", ""],
        ),
        ("[ > Player ] [ Thing ] -> [ > Player ] [ > Thing ]", "P.C.", "r", ["", "player", "", "crate"]),
        (
            "rigid [ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]",
            "P#C.",
            "r",
            ["player", "wall", "crate", ""],
        ),
        ("right [ Ball | no Wall ] -> [ > Ball | ] again", "PB..#", ".", ["player", "", "", "ball", "wall"]),
        ("late [ Player Dust ] -> cancel", "P.D", "rr", ["", "player", "dust"]),
        ("late [ Player Dust ] -> restart", "P.D", "rr", ["player", "", "dust"]),
        (
            "late [ Player Goal ] -> checkpoint\nlate [ Player Dust ] -> restart",
            "PGD",
            "rr",
            ["", "goal player", "dust"],
        ),
        ("[ action Player | Crate ] -> [ Player | Ball ]", "CP", "x", ["ball", "player"]),
    ],
)
def test_a_move(rules, level, moves, after):
    assert row_after(rules, level, moves, win="some Wall on Goal") == after


def test_a_level_that_starts_solved_still_takes_a_move():
    assert parsed(game(levels="P.*")).generate(0).metrics["route_length"] == 1


def test_a_game_with_chance_is_played_the_same_each_time_and_not_judged():
    text = game("[ action Player | no Thing ] -> [ Player | random Thing ]", ".P.")
    level = parsed(text).generate(0)
    assert level.playable is None
    assert level.play("x").cells == parsed(text).generate(0).play("x").cells
    assert level.play("x").cells[0][0] in ("background ball", "background crate")
    assert parsed(text).check() == []


def test_no_word_of_a_game_becomes_source():
    rules = rules_of(game(f"{PUSH} message __import__('os')").replace("Crate", "__import__"))
    source = compiler._Writer(rules.machine.game, RIGHT).source()
    assert "import" not in source
    assert "player" not in source.lower().replace("players", "")


def test_the_stages_of_a_move_name_each_rule():
    rules = rules_of(game(f"{PUSH}\nlate [ Crate Dust ] -> [ Crate ]", "PCDG"))
    stages = rules.stages(rules.machine.opening, "r")
    assert [each.cause.partition(": ")[2] or each.cause for each in stages] == [
        "The key is pressed",
        PUSH,
        "Things move, unless they are blocked",
        "late [ Crate Dust ] -> [ Crate ]",
        "The move ends",
    ]
    assert [way for _, way in stages[1].motions] == ["right", "right"]
