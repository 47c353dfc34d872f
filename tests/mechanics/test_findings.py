"""The bugs that players report, and what Levelsmith says of each."""

import pytest

from levelsmith.lint.context import Context
from levelsmith.lint.rule import Severity
from levelsmith.play.replay import play
from tests.mechanics import keep
from tests.mechanics.keep import JUMP, NO_SOFT_LOCK

PIT = "......../@......E/###..###/###..###/###..###/########"
CEILING = "#######/@.....E/##^^###"
SHAFTS = "..@../.###./.###./.###./$###$/#####"


def cell_of(rows, finding):
    y = rows.count("/", 0, finding.span.start)
    return finding.span.start - rows.rfind("/", 0, finding.span.start) - 1, y


@pytest.mark.parametrize(
    ("rows", "keys", "rule", "cell", "message"),
    [
        (
            "@.D.k/##.##/##E##",
            (),
            "unplayable",
            (4, 0),
            "the key at 4,0 lies behind the door at 2,0, which needs it",
        ),
        ("@kDDE", (), "unplayable", (3, 0), "there are 2 doors on the way and 1 key"),
        ("@.FE", (), "unplayable", (2, 0), "the fire at 2,0 needs boots, and the level has none"),
        ("@cCE", (), "unplayable", (2, 0), "the socket at 2,0 needs 2 chips, and the level has only 1"),
        (
            "k#@DE",
            (),
            "unplayable",
            (0, 0),
            "the door at 3,0 needs the key at 0,0, which the player cannot get to",
        ),
        (
            "EF@>b",
            (),
            "unplayable",
            (1, 0),
            "the fire at 1,0 needs boots, and no play brings that there",
        ),
        ("@B.E#", (), "unplayable", (1, 0), "the crate at 1,0 cannot be pushed out of the way"),
        (
            "E@D$k",
            (),
            "unreachable-item",
            (3, 0),
            "the player cannot get to the gold at 3,0: "
            "the key at 4,0 lies behind the door at 2,0, which needs it",
        ),
        (
            ".Dk@DE",
            (NO_SOFT_LOCK,),
            "soft-lock",
            (1, 0),
            "after the moves ll, the player has spent the key on the door at 1,0, and can no longer win",
        ),
        (
            PIT,
            (JUMP, NO_SOFT_LOCK),
            "soft-lock",
            (3, 4),
            "after the move (rrr), the player is at 3,4 and can no longer win",
        ),
        (
            "k@>.DE",
            (NO_SOFT_LOCK,),
            "soft-lock",
            (3, 0),
            "after the moves rr, the player is at 3,0, has left the key at 0,0 behind, and can no longer win",
        ),
        (
            "E@" + "." * 50 + ">.",
            (NO_SOFT_LOCK,),
            "soft-lock",
            (53, 0),
            "after 52 moves that end in rrrr, the player is at 53,0 and can no longer win",
        ),
        (
            "bD.@.Fk/###F###/###E###",
            (),
            "unplayable",
            (0, 0),
            "the fire at 3,1 needs the boots at 0,0, which lies behind the door at 1,0, which needs the key "
            "at 6,0, which lies behind the fire at 5,0, which needs the boots at 0,0",
        ),
        (
            "E@Fb",
            (),
            "unreachable-item",
            (3, 0),
            "the player cannot get to the boots at 3,0: it lies behind the fire at 2,0, which needs it",
        ),
        (
            "@.E#..",
            ('require = ["connected"]',),
            "sealed-area",
            (4, 0),
            "no play gets to the area of 2 free cells at 4,0",
        ),
        (
            "@.E#@",
            ('require = ["every-start"]',),
            "unplayable",
            (4, 0),
            "the level cannot be won from the start at 4,0",
        ),
        (
            "#####/#@E../#####",
            ('require = ["enclosed"]',),
            "open-border",
            (4, 1),
            "the player can get to the edge of the map at 4,1",
        ),
        (
            CEILING,
            (JUMP,),
            "unplayable",
            (1, 1),
            "the player gets as far as 1,1, but not to the exit",
        ),
        (
            SHAFTS,
            (JUMP, 'goal = "items"'),
            "unplayable",
            (0, 4),
            "no one play picks up every item: once at 0,4, the player cannot get to the gold at 4,4",
        ),
        ("@T.E", (), "unpaired-teleport", (1, 0), "the pad at 1,0 leads nowhere: no other cell is spelt `T`"),
        ("@Bxx", ('goal = "targets"',), "box-count", (0, 0), "the level has 1 box and 2 targets"),
        (
            "B.x/.@.",
            ('goal = "targets"',),
            "dead-box",
            (0, 0),
            "no push can ever bring the crate at 0,0 to a target",
        ),
    ],
)
def test_a_finding_names_the_cause_and_stands_on_it(rows, keys, rule, cell, message):
    finding = keep.findings(rows, *keys)[rule]
    assert (cell_of(rows, finding), finding.message, finding.severity) == (cell, message, Severity.ERROR)


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        ("@.E#..", ()),
        ("@B.E/....", ()),
        ("E@~.>./#~####", ()),
        ("@......E/##.....#", (JUMP, "pits = false")),
        ("B@Bx", ('goal = "targets"',)),
    ],
)
def test_what_was_not_asked_for_is_not_reported(rows, keys):
    assert keep.findings(rows, *keys) == {}


@pytest.mark.parametrize(
    ("rows", "keys", "context", "rule"),
    [
        (".Dk@DE", (), {}, "soft-lock"),
        (PIT, (JUMP,), {}, "soft-lock"),
        ("@.E#@", (), {}, "dead-start"),
        ("@B......x", ('goal = "targets"',), {"states": 3}, "undecided"),
    ],
)
def test_what_may_spoil_a_level_is_a_warning_unasked(rows, keys, context, rule):
    found = keep.findings(rows, *keys, **context)
    assert {name: each.severity for name, each in found.items()} == {rule: Severity.WARNING}


@pytest.mark.parametrize("rows", ["@#E", "@.D.k/##.##/##E##", "@#EE", "@#X/k##"])
def test_a_lost_level_has_one_finding(rows):
    assert [each.rule.name for each in keep.document(rows).check(Context())] == ["unplayable"]


@pytest.mark.parametrize(
    ("keys", "floor", "sky"),
    [((), False, False), (("pits = true",), False, True), (("pits = false",), True, False)],
)
def test_the_lower_edge_kills_unless_it_is_a_floor(keys, floor, sky):
    assert keep.level("@......E/#......#", JUMP, *keys).playable is floor
    assert keep.level("@#E/###", JUMP, *keys).playable is sky


def test_walls_alone_decide_before_any_state_is_spent():
    level = keep.level("@.....#./.B.B..#E/..~B..#.", states=1)
    assert level.playable is False


@pytest.mark.parametrize(("rows", "goal"), [("@..", "items"), ("@B.", "targets")])
def test_a_level_with_nothing_to_win_is_not_judged(rows, goal):
    level = keep.level(rows, f'goal = "{goal}"')
    assert (level.playable, level.is_judged, level.problems) == (None, False, [])
    assert "route_length" not in level.metrics


def test_a_level_that_starts_solved_is_won_only_after_a_push():
    level = keep.level("@..../..*../.....", 'goal = "targets"')
    assert (level.playable, level.metrics["pushes"]) == (True, 2)
    assert keep.level("@.*", 'goal = "targets"').playable is False


def test_a_key_behind_its_door_points_at_the_door_too():
    [door] = keep.findings("@.D.k/##.##/##E##")["unplayable"].related
    assert (door.span.start, door.message) == (2, "the door at 2,0")


def test_a_level_with_a_soft_lock_is_playable_and_the_moves_lead_into_it():
    level = keep.level(".Dk@DE", NO_SOFT_LOCK)
    assert (level.playable, level.metrics["route_length"], level.details["moves"]) == (True, 4, "lrrr")
    assert level.verdict.rules.view(play(level.verdict.rules, "ll").end).holding == {}


def test_a_hazard_is_neither_a_soft_lock_nor_a_way_out_of_one():
    assert keep.findings("......../@......E/###..###/###..###/###^^###", JUMP, NO_SOFT_LOCK) == {}
    assert "soft-lock" in keep.findings("E@>.^", NO_SOFT_LOCK)


def test_dice_make_a_warning_with_odds_and_a_seed():
    finding = keep.findings("%Dk@DE", NO_SOFT_LOCK)["soft-lock"]
    assert finding.severity is Severity.WARNING
    assert finding.chance == 0.5
    level = keep.document("%Dk@DE", NO_SOFT_LOCK).generate(finding.seed)
    assert [problem.rule for problem in level.problems] == ["soft-lock"]


def test_past_the_limit_nothing_is_claimed():
    rows = "@B......x"
    assert keep.level(rows, 'goal = "targets"', states=3).playable is None
    [(rule, finding)] = keep.findings(rows, 'goal = "targets"', states=3).items()
    assert (rule, "--states" in finding.message) == ("undecided", True)


@pytest.mark.parametrize("piece", "$cb")
def test_a_maze_of_things_that_are_never_used_up_needs_no_states(piece):
    rows = "/".join(
        ["@" + piece * 19, *[piece * 20] * 14, "F" * 19 + "E" if piece == "b" else "." * 19 + "E"]
    )
    level = keep.level(rows, 'goal = "items-then-exit"', NO_SOFT_LOCK, states=1)
    assert (level.playable, level.problems) == (True, [])
    assert play(level.verdict.rules, level.details["moves"]).won


def test_a_ladder_is_climbed_without_a_jump():
    assert keep.level("...E/.H##/.H../@H../####", JUMP, "jump = [0, 1]").metrics["route_length"] == 6
