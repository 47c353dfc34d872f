"""The manual's way from hand-made levels to twenty new ones gives files that a game can load and win."""

import csv
import re
from collections import deque
from pathlib import Path

import pytest

from tests.manual import blocks, run_session
from tests.support import ROOT

WALL, HERO, DOOR, KEY, SPIKES = 1, 2, 3, 4, 6


def fewest_moves(rows):
    """Plays a level as the game would, with nothing of Levelsmith."""
    [start] = [(x, y, False) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == HERO]
    moves, queue = {start: 0}, deque([start])
    while queue:
        x, y, has_key = state = queue.popleft()
        if rows[y][x] == DOOR:
            return moves[state]
        for to_x, to_y in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            tile = rows[to_y][to_x]
            after = to_x, to_y, has_key or tile == KEY
            if tile not in (WALL, SPIKES) and (tile != DOOR or has_key) and after not in moves:
                moves[after] = moves[state] + 1
                queue.append(after)
    return None


def follow_the_tutorial(folder, program=None):
    """Runs the page's commands in this process, or else with an installed program."""
    for label, text in blocks(ROOT / "docs/generate.md"):
        if name := label.partition(" ")[2]:
            folder({name: text})
            assert not name.endswith(".blockcode") or len(text.splitlines()) == 10
        elif label == "console":
            run_session(re.sub(r"(?m)^\$ levelsmith", f"$ {program or 'levelsmith'}", text))
    made = sorted(Path("levels").glob("cave-*.csv"))
    assert len({path.read_text() for path in made}) == 20
    for path in made:
        rows = [list(map(int, row)) for row in csv.reader(path.read_text().splitlines())]
        assert (len(rows), set(map(len, rows))) == (16, {28})
        assert fewest_moves(rows) >= 40


@pytest.mark.slow
def test_the_tutorial_gives_twenty_levels_with_a_key_before_the_door(folder):
    follow_the_tutorial(folder)
