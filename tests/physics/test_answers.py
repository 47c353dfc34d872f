"""Each number and each tile decides some level."""

import re
import tomllib

import pytest

from levelsmith.config.tables import fill
from levelsmith.formats.grid.document import GridDocument
from levelsmith.formats.grid.options import GridOptions
from levelsmith.kit.own import Definition
from levelsmith.lint.context import CancelledError, CancelToken
from levelsmith.play.effort import Effort
from levelsmith.play.judge import judge
from levelsmith.play.replay import play
from levelsmith.project.neighbours import Folder
from levelsmith.text.source import Source
from tests.grid.games import JUMP, document, found
from tests.physics.games import TILES, broken, level, physics, problems
from tests.support import shared

SKY = "........... " * 3
GAP_OF_5 = SKY + ".@.......>. ###.....###"
WALL_OF_3 = "..... ....> ...## ...## @..## #####"
TUNNEL = "#...#.. #...#.. #@....> #######"
SHAFT = "#...> #..## #..## #..## #..## #..## #@.## #####"
DASH = "{ speed = 15, time = 0.2, directions = %d }"


@pytest.mark.parametrize(
    ("rows", "lost", "won"),
    [
        (GAP_OF_5, {}, {"speed": 7}),
        (GAP_OF_5, {}, {"coyote": 0.1}),
        (GAP_OF_5, {}, {"fall_gravity": 20}),
        (GAP_OF_5, {}, {"max_fall": 4}),
        (GAP_OF_5, {}, {"dash": DASH % 2}),
        (GAP_OF_5, {"speed": 7, "acceleration": 2}, {"speed": 7, "acceleration": 30}),
        (GAP_OF_5, {"speed": 7, "acceleration": 30, "drag": 6}, {"speed": 7, "acceleration": 30, "drag": 2}),
        (WALL_OF_3, {"jump_height": 2.99}, {"jump_height": 3}),
        (WALL_OF_3, {"jump_height": None, "jump_speed": 15.4}, {"jump_height": None, "jump_speed": 15.6}),
        (WALL_OF_3, {}, {"air_jumps": 1}),
        (WALL_OF_3, {"dash": DASH % 2}, {"dash": DASH % 8}),
        (SHAFT, {}, {"wall_jump": [6, 12], "acceleration": 20}),
        (TUNNEL, {"body": [0.8, 1.8]}, {"body": [0.8, 1]}),
        (
            "^^^^^^^ ....... @.....> ##..###",
            {},
            {"short_hops": "true"},
        ),
        ("..... ..^.. @...> #####", {"body": [0.8, 1.2]}, {"body": [0.8, 1.2], "hazard_inset": 0.3}),
    ],
)
def test_a_number_decides(rows, lost, won):
    assert level(rows, physics(**lost)).playable is False
    assert level(rows, physics(**won)).playable is True


@pytest.mark.parametrize(
    ("rows", "piece", "without"),
    [
        ("...> ..## ..## ..## ..## @S## ####", "S", "."),
        ("...> .H## .H## .H## .H## @H## ####", "H", "."),
        ("...> ..## .=## @.## ####", "=", "."),
        ("@..........> ##--------##", "-", "."),
        ("....> ..-## .-.## .-.## .-.## @-.## #####", "-", "."),
        ("@T#.T.> #######", "T", "."),
        ("k@.D> #####", "k", "."),
        ("/@.G> #####", "/", "."),
    ],
)
def test_a_tile_opens_the_way(rows, piece, without):
    assert level(rows).playable is True
    assert level(rows.replace(piece, without)).playable is False


def test_a_platform_holds_for_good_and_a_track_can_be_left_downwards():
    assert level("@ = . > #").playable is False
    assert level("@ - . > #").playable is True


def test_a_track_lifts_a_player_who_can_hardly_jump():
    rows = "...> ..-# .-.# @-.# #-##"
    assert "t" in level(rows, physics(jump_height=0.2)).details["inputs"]
    assert level(rows, f"{JUMP}\njump = [0, 1]").playable is True
    assert level(rows.replace("-", "="), f"{JUMP}\njump = [0, 1]").playable is False


def test_a_low_ceiling_cuts_a_jump_short():
    assert level("........ ........ ........ @......> ##....##").playable is True
    assert level("######## ######## ........ @......> ##....##").playable is False


def test_lengths_may_be_in_pixels():
    pixels = physics(unit=16, speed=96, gravity=640, jump_height=36.8)
    assert (
        document("...... @....> ##..##", pixels, TILES).generate(0).details
        == level("...... @....> ##..##").details
    )


BOOTS = [physics() + "\nwith.boots.jump-height = 4.3", f"{JUMP}\nwith.boots.jump = [4, 3]"]
PIT = " ###.### ###.### ###.### ###.### #######"


@pytest.mark.parametrize("keys", BOOTS)
def test_a_shaft_is_a_trap_only_for_a_player_who_can_come_without_boots(keys):
    assert broken("....... b@....>" + PIT, keys) == ["soft-lock"]
    assert broken("##..... @b....>" + PIT, keys) == []


@pytest.mark.parametrize("keys", [physics(), f"{JUMP}\njump = [2, 4]"])
def test_a_crumbling_block_holds_once(keys):
    sky = "................ " * 3
    assert level(sky + ".@.............> ####....%...####", keys).playable is True
    twice = "##.............. " * 3 + ">D.@...........k ####....%...####"
    assert broken(twice, keys) == ["unplayable"]
    assert level(twice.replace("%", "#"), keys).playable is True


def test_a_crumbled_block_can_trap():
    assert broken("........... " * 3 + "@.........> ##...%...##") == ["soft-lock"]


def test_many_crumbling_blocks_do_not_hide_a_gap():
    assert broken(f"{'.' * 22} @{'.' * 20}> #{'%' * 14}......#") == ["unplayable"]


@pytest.mark.parametrize(
    ("rows", "numbers", "words"),
    [
        (WALL_OF_3, {"jump_height": 2.6}, "the ledge at 3,2 is 0.4 cells too high"),
        (SKY + ".@.......>. ##......###", {}, "the ledge at 8,4 is 1.[0-2] cells too far"),
        (".>. ... ... ... .@. ###", {"jump_height": 1.6}, "the flag at 1,0 is 1.5 cells too high"),
        (
            ".#..k .#.## .#.## .#.## >D@## #####",
            {},
            "needs the key at 4,0",
        ),
    ],
)
def test_unplayable_names_the_cause(rows, numbers, words):
    [(rule, message)] = problems(rows, physics(**numbers))
    assert rule == "unplayable"
    assert re.search(words, message)


def test_a_tight_jump_is_the_one_that_no_way_goes_round():
    rows = "............. " * 3 + "............> ...........## @..........## ###...#######"
    keys = physics(jump_height=2.05)
    [(rule, message)] = problems(rows, keys)
    assert rule == "tight-jump"
    assert re.match(r"the jump from (\d|10),5 to 1[12],3 is tight", message)
    assert problems(rows, physics(jump_height=2.15)) == []


def test_an_item_that_can_only_be_had_by_dying_is_out_of_reach():
    rows = "...... ...... @....> ##..## ##..## ##$$## ##..##"
    assert broken(rows) == ["unreachable-item"] * 2


def test_many_items_are_collected_and_one_left_behind_is_a_trap():
    keys = physics('goal = "items-then-exit"')
    assert broken(f"{'.' * 26} $$$$$$$$$$$$@$$$$$$$$$$$$> {'#' * 26}", keys) == []
    [(rule, message)] = problems("$.@.... ####... ####... ####... ####.$> #######", keys)
    assert rule == "soft-lock"
    assert "has left the gold at 0,0 behind" in message


def test_items_in_two_pits_cannot_both_be_had():
    assert broken("..@.. .###. .###. .###. $###$ #####", physics('goal = "items"')) == ["unplayable"]


def test_the_inputs_replay_and_give_the_seconds():
    won = level("........ ........ ........ @......> ##....##")
    inputs, rules = won.details["inputs"], won.verdict.rules
    assert play(rules, inputs).won
    assert won.metrics["seconds"] == round(sum(map(int, re.findall(r"\d+", inputs))) / 60, 3)
    assert play(rules, "(200r)").refused == "(200r)"
    assert play(rules, "(r3)").refused == "(r3)"


def test_a_start_too_small_for_the_body_cannot_be_left():
    assert level("### @.> ###", physics(body=[0.8, 1.8])).playable is False


def test_a_search_past_its_budget_is_undecided():
    assert [rule for rule, _, _ in found(GAP_OF_5, physics(), TILES, states=30)] == ["undecided"]


def test_the_first_pass_of_an_editor_gives_up_at_once():
    verdict = judge(level(GAP_OF_5).verdict.rules, effort=Effort(25))
    assert verdict.playable is None
    assert verdict.work < 50


def test_a_search_can_be_cancelled():
    verdict = judge(level(GAP_OF_5).verdict.rules, effort=Effort(cancel=CancelToken(cancelled=True)))
    with pytest.raises(CancelledError):
        next(verdict.faults())


@pytest.mark.corpus
def test_verdicts_agree_with_a_real_engine():
    path = shared("corpus/platformer/levels.txt")
    table = tomllib.loads(path.with_name("levelsmith.toml").read_text())["formats"]["runner"]
    levels = GridDocument(
        Source(path.name, path.read_text()), Folder(None, {}), Definition("runner", fill(GridOptions, table))
    )
    answers = re.findall(r"; \d+ (won|lost)", path.read_text())
    wrong, unwarned = 0, 0
    for number, answer in enumerate(answers):
        verdict = levels.read(number).blueprint.verdict()
        wrong += verdict.playable is not (answer == "won")
        unwarned += answer == "lost" and verdict.playable and not verdict.tight_jump
    assert len(answers) == 200
    assert wrong <= 8
    assert unwarned <= 2
