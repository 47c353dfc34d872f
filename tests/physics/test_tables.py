"""What is wrong in a table gets an error on its key, with the range."""

import pytest

from tests.grid.games import JUMP, WALK, config
from tests.physics.games import SPRING, TILES, physics
from tests.support import run

FLOOR = '\n"." = {}\n'


@pytest.mark.parametrize(
    ("keys", "tiles", "line", "words"),
    [
        (
            physics(speed=None),
            FLOOR,
            "[formats.cave.physics]",
            "speed: is missing; it must be from 0.5 to 200",
        ),
        (physics(jump_height=None), FLOOR, "[formats.cave.physics]", "0.1 to 50, unless jump-speed is given"),
        (physics(gravity=0), FLOOR, "gravity = 0", "must be from 1 to 5,000"),
        (physics(speed=-3), FLOOR, "speed = -3", "must be from 0.5 to 200"),
        (physics(speed="nan"), FLOOR, "speed = nan", "must be from 0.5 to 200"),
        (physics(unit=0), FLOOR, "unit = 0", "must be from 0.001 to 10,000"),
        (physics(unit=16), FLOOR, "speed = 6", "must be from 8 to 3,200 with unit = 16"),
        (physics(jump_height=1000), FLOOR, "jump-height = 1000", "must be from 0.1 to 50"),
        (physics(jump_height=None, jump_speed=900), FLOOR, "jump-speed = 900", "rises 0.1 to 50 cells"),
        (physics(jump_speed=9), FLOOR, "jump-height = 2.3", "keep one of the two"),
        (physics(fps=10000), FLOOR, "fps = 10000", "must be from 10 to 240"),
        (physics(body=[0, 1]), FLOOR, "body = [0, 1]", "must be from 0.1 to 8"),
        (physics(drag=2), FLOOR, "drag = 2", "goes with acceleration"),
        (physics(dash="{ speed = 9 }"), FLOOR, "dash = { speed = 9 }", "dash.time: is missing"),
        (physics() + "\nwith.boots.air-jumps = 99", FLOOR, "with.boots.air-jumps = 99", "from 0 to 5"),
        (physics("jump = [2, 3]"), FLOOR, "jump = [2, 3]", "cannot stand beside physics"),
        (physics().replace(JUMP, WALK), FLOOR, "[formats.cave.physics]", 'needs movement = "platformer"'),
        (f"{JUMP}\nwith.boots.jump = [-1, 2]", FLOOR, "with.boots.jump = [-1, 2]", "must each be from 0"),
        (physics() + "\nwith.boot.speed = 9", TILES, "with.boot.speed = 9", "no tile gives; did you mean"),
        (JUMP, TILES + SPRING, SPRING.strip(), "needs a physics table"),
        (physics(), '\n"S" = { spring = 0 }', '"S" = { spring = 0 }', "must be from 2.828 to 63.25"),
        (WALK, '\n"%" = { kind = "track" }', '"%" = { kind = "track" }', 'needs movement = "platformer"'),
    ],
)
def test_a_bad_number_is_located(tmp_path, keys, tiles, line, words):
    text = config(keys, tiles)
    (tmp_path / "levelsmith.toml").write_text(text)
    (tmp_path / "level.txt").write_text("..\n")
    result = run("check", tmp_path)
    assert result.code != 0
    assert words in result.out + result.err
    assert f"levelsmith.toml:{text.splitlines().index(line) + 1}:" in result.out + result.err
