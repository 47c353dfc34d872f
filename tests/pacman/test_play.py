"""A map is played and painted in the preview."""

import levelsmith
from levelsmith.play.replay import play
from levelsmith.text.edits import apply_edits
from tests.pacman.maps import boxed, drawn
from tests.support import loaded


def verdict_on(row):
    return loaded(boxed(row), "pacman").document.generate(0).verdict


def test_the_player_wins_by_eating_everything_and_passes_ghosts():
    assert verdict_on("*Rg-F ").solution.play.letters == "lrrrr"


def test_a_zone_point_ends_the_play():
    verdict = verdict_on("*r0*")
    assert play(verdict.rules, "rr").refused == "r"
    assert verdict.playable is False


def test_food_that_no_one_respawn_point_reaches_loses_the_map():
    file = levelsmith.parse(boxed("r**#**r"), "pacman")
    level = file.generate()
    assert [each.rule for each in file.check()] == [each.rule for each in level.problems] == ["sealed-area"]
    assert level.playable is False
    assert verdict_on("r**#r").playable is True


def test_a_stroke_changes_only_its_cells_and_fills_a_short_row():
    text = drawn("#####", "#R", "#####").replace("\n", "\r\n")
    document = loaded(text, "pacman").document
    painter = document.painter(document.generate(0))
    assert (painter.spelling_at((1, 1)), painter.spelling_at((3, 1))) == ("R", " ")
    assert apply_edits(text, painter.paint({(1, 1): "r", (4, 1): "#", (0, 0): "#"})) == text.replace(
        "R\r", "r  #\r"
    )
