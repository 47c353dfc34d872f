"""The plain search over frames, which the quick search of real jumps is tested and timed against."""

from collections.abc import Iterator

from levelsmith.play.physics.keys import DASH, DOWN, JUMP, LEFT, RIDE, RIGHT, UP
from levelsmith.play.physics.motion import CELL
from levelsmith.play.physics.rules import Moment, PhysicsRules
from levelsmith.tilemap.tile import Trait


def all_keys(rules: PhysicsRules) -> list[int]:
    """Returns each set of keys that can do something in a level."""
    dashes, tracks = any(each.dash for each in rules.physics.variants()), rules.map.mechanics.tracks
    slopes = (0, UP, DOWN) if dashes or tracks or rules.map.board.having(Trait.LADDER) else (0,)
    deeds = [0, JUMP, *[DASH] * dashes, *[RIDE] * bool(tracks)]
    return [way | slope | deed for way in (0, RIGHT, LEFT) for slope in slopes for deed in deeds]


def moments(rules: PhysicsRules, start: Moment | None = None) -> Iterator[Moment]:
    """Tries all keys in every frame. States within an eighth of a cell, and a cell a second, count as one."""
    near, pace, choices = CELL // 8, CELL // rules.physics.fps, all_keys(rules)
    queue, seen = [start] if start else rules.first_states(), set()
    for state in queue:
        yield state
        if state.progress.won:
            continue
        for keys in choices:
            if after := rules.tick(state, keys):
                x, y, vx, vy, *rest = after.body
                alike = x // near, y // near, round(vx / pace), round(vy / pace), *rest, after.progress
                if alike not in seen:
                    seen.add(alike)
                    queue.append(after)


def can_win(rules: PhysicsRules) -> bool:
    return any(state.progress.won for state in moments(rules))
