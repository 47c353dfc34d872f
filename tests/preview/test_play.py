"""Every move of the solver is one that the player is offered, and hints lead to the win."""

from random import Random

import pytest

from tests.mechanics import keep
from tests.preview.desk import Desk
from tests.preview.levels import COLLECTING, GOLD_IN_THE_AIR, random_level


def offered(desk, *moves):
    return desk.call("play", moves=moves)["options"]


def test_a_jump_through_an_item_is_chosen_by_that_item(tmp_path):
    desk = Desk(keep.project(tmp_path, GOLD_IN_THE_AIR, keep.JUMP, COLLECTING))
    landing_alike = [each for each in offered(desk, "r", "r") if each["to"] == [6, 3]]
    assert {tuple(each["towards"]): [4, 1] in each["path"] for each in landing_alike} == {
        (6, 3): False,
        (4, 1): True,
    }


def test_two_keys_that_lead_to_one_place_both_work(tmp_path):
    desk = Desk(keep.project(tmp_path, "t@t#.WE"))
    table = desk.path.with_name("levelsmith.toml")
    table.write_text(
        table.read_text().replace('teleport = "F" }', 'teleport = "W" }\n"W" = { name = "way out" }')
    )
    assert {each["key"]: each["to"] for each in offered(desk)} == {"ArrowLeft": [5, 0], "ArrowRight": [5, 0]}


def test_a_landing_above_the_picture_is_chosen_by_the_cell_under_it(tmp_path):
    desk = Desk(keep.project(tmp_path, ".#./@#E/###", keep.JUMP, "pits = true"))
    assert [each["towards"] for each in offered(desk) if each["to"] == [1, -1]] == [[1, 0]]


@pytest.mark.slow
@pytest.mark.parametrize("movement", [keep.JUMP, keep.WALK], ids=["platformer", "walker"])
def test_hints_win_every_level_that_can_be_won(tmp_path, movement):
    random, won = Random(movement), 0
    for number in range(60):
        rows, folder = random_level(random, movement == keep.JUMP), tmp_path / str(number)
        folder.mkdir()
        keys = [keep.JUMP, COLLECTING] if movement == keep.JUMP else [COLLECTING]
        desk = Desk(keep.project(folder, rows, *keys))
        width, height = desk.shown.level.size
        # A hint must hold wherever the player has strayed to.
        moves = [each["move"] for each in random.sample(offered(desk), min(len(offered(desk)), number % 2))]
        outlook = desk.call("outlook", moves=moves)
        for _ in outlook["solution"]:
            options = offered(desk, *moves)
            assert all(0 <= x < width and 0 <= y < height for x, y in (each["towards"] for each in options))
            moves.append(desk.call("outlook", moves=moves)["hint"])
            assert moves[-1] in [each["move"] for each in options], rows
        assert desk.call("play", moves=moves)["won"] == outlook["canWin"], rows
        won += outlook["canWin"]
    assert won >= 10
