"""A map is played and painted in the preview."""

from levelsmith.play.movement import LEFT, RIGHT
from levelsmith.play.solver import solve
from levelsmith.text.edits import apply_edits
from tests.pacman.maps import boxed, drawn
from tests.support import loaded


def game_of(row):
    return loaded(boxed(row), "pacman").document.generate(0).game


def test_the_player_wins_by_eating_everything_and_passes_ghosts():
    game = game_of("*Rg-F ")
    assert solve(game, game.start(), 1000).moves == [LEFT, RIGHT, RIGHT, RIGHT, RIGHT]


def test_a_zone_point_ends_the_play():
    game = game_of("*r0*")
    assert list(game.moves(game.step(game.start(), RIGHT).state)) == []
    assert solve(game, game.start(), 1000).winnable is False


def test_a_stroke_changes_only_its_cells_and_fills_a_short_row():
    text = drawn("#####", "#R", "#####").replace("\n", "\r\n")
    document = loaded(text, "pacman").document
    painter = document.painter(document.generate(0))
    assert (painter.spelling_at((1, 1)), painter.spelling_at((3, 1))) == ("R", " ")
    assert apply_edits(text, painter.paint({(1, 1): "r", (4, 1): "#", (0, 0): "#"})) == text.replace(
        "R\r", "r  #\r"
    )
