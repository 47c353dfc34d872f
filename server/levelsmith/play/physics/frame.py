"""One frame of a body among cells. This is the definition, and `swarm.py` is tested against it."""

from typing import NamedTuple

from levelsmith.play.physics.keys import DASH, DOWN, JUMP, LEFT, RIDE, RIGHT, UP
from levelsmith.play.physics.motion import BITS, CELL, Motion

WALL, GRIP, PLATFORM, HATCH, LADDER, TRACK, HAZARD = (1 << bit for bit in range(7))
"""What a cell is to a body. A wall with `GRIP` is not the map's edge. Down drops through a `HATCH`."""
FLOOR = WALL | PLATFORM | HATCH
IN_AIR, ON_GROUND, ON_LADDER = range(3)
RELEASED, HELD, LIFTING = range(3)
"""The jump key. It is `LIFTING` while letting go would end a rise."""
RIDE_FRAMES = 16
"""A moving platform takes this long from one cell to the next."""


class Terrain(NamedTuple):
    """The cells lie as those of a `Board` do, and positions count from its first place."""

    cells: bytes
    stride: int
    depth: int
    """Feet below this are in the pit."""

    def within(self, left: int, top: int, right: int, bottom: int) -> int:
        """Return all that the cells are which some box overlaps. Its four edges belong to it."""
        found, cells, stride = 0, self.cells, self.stride
        for column in range(left >> BITS, (right >> BITS) + 1):
            for row in range(top >> BITS, (bottom >> BITS) + 1):
                found |= cells[column * stride + row]
        return found

    def at(self, x: int, y: int) -> int:
        return self.cells[(x >> BITS) * self.stride + (y >> BITS)]


class Body(NamedTuple):
    """The upper left corner of the player's box, its speed, and what the player has left to use."""

    x: int
    y: int
    vx: int = 0
    vy: int = 0
    footing: int = IN_AIR
    grace: int = 0
    """The frames in which a jump still counts as one from the ground."""
    air_jumps: int = 0
    """Those made since the last landing."""
    jump_key: int = RELEASED
    has_dashed: int = 0
    dash: int = 0
    """The frames that are left of a dash."""
    ride: int = 0


def advance(body: Body, keys: int, motion: Motion, terrain: Terrain) -> Body:
    """Read the keys, move sideways, and then up or down."""
    x, y, vx, vy, footing, grace, air_jumps, jump_key, has_dashed, dash, ride = body
    side = bool(keys & RIGHT) - bool(keys & LEFT)
    down = bool(keys & DOWN) - bool(keys & UP)

    if not dash and not ride:
        slope = down if motion.dash_diagonal else 0
        if keys & RIDE and (side or down) and _can_ride(body, side, down, motion, terrain):
            ride, vx, vy = RIDE_FRAMES, side * CELL // RIDE_FRAMES, down * CELL // RIDE_FRAMES
        elif keys & DASH and motion.dash_frames and not has_dashed and (side or slope):
            speed = motion.dash_diagonal if side and slope else motion.dash_speed
            dash, has_dashed, vx, vy = motion.dash_frames, 1, side * speed, slope * speed

    if dash or ride:
        drop, grace, jump_key = vy, 0, HELD if keys & JUMP else RELEASED
    else:
        vx = _run(vx, side, motion)
        if not keys & JUMP:
            vy = 0 if jump_key == LIFTING else vy
            jump_key = RELEASED
        elif jump_key == RELEASED:
            jump_key = LIFTING if motion.short_hops else HELD
            if grace:
                vy, grace = -motion.jump, 0
            elif motion.wall_up and (away := _away_from_wall(x, y, motion, terrain)):
                vx, vy = away * motion.wall_away, -motion.wall_up
            elif air_jumps < motion.air_jumps:
                vy, air_jumps = -motion.jump, air_jumps + 1
            else:
                jump_key = HELD
        if footing == ON_LADDER and vy >= 0:
            drop, vy = down * motion.speed, 0
        else:
            pulled = min(vy + (motion.gravity if vy < 0 else motion.fall_gravity), motion.max_fall)
            drop, vy = (vy + pulled) >> 1, pulled

    x, is_blocked = _slide(x, y, vx, motion, terrain)
    floors = WALL if ride else WALL | PLATFORM | (0 if down > 0 else HATCH)
    y, is_stopped = _drop(x, y, drop, floors, motion, terrain)
    vx, vy = 0 if is_blocked else vx, 0 if is_stopped else vy

    if dash == 1 or ride == 1:
        vx, vy = max(-motion.speed, min(vx, motion.speed)) if dash else 0, 0
    dash, ride = max(dash - 1, 0), max(ride - 1, 0)
    if jump_key == LIFTING and vy >= 0:
        jump_key = HELD
    footing = ON_GROUND if is_stopped and drop > 0 else IN_AIR
    if (
        vy >= 0
        and not dash
        and not ride
        and terrain.at(x + motion.width // 2, y + motion.height // 2) & LADDER
    ):
        footing, vy = ON_LADDER, 0
    if footing:
        return Body(x, y, vx, vy, footing, motion.coyote + 1, 0, jump_key, 0, dash, ride)
    return Body(x, y, vx, vy, footing, max(grace - 1, 0), air_jumps, jump_key, has_dashed, dash, ride)


def is_hurt(body: Body, motion: Motion, terrain: Terrain) -> bool:
    right, bottom, inset = body.x + motion.width - 1, body.y + motion.height - 1, motion.inset
    if bottom >= terrain.depth:
        return True
    return bool(terrain.within(body.x + inset, body.y + inset, right - inset, bottom - inset) & HAZARD)


def _run(vx: int, side: int, motion: Motion) -> int:
    """A player who is thrown faster than they can run slows down as they would speed up."""
    gain = motion.acceleration
    if not gain:
        return side * motion.speed
    if side:
        most = max(motion.speed, abs(vx) - gain)
        return max(-most, min(int(vx * motion.keep) + side * gain, most))
    if motion.keep < 1:
        return int(vx * motion.keep) if abs(vx) > motion.creep else 0
    return vx - max(-gain, min(vx, gain))


def _can_ride(body: Body, side: int, down: int, motion: Motion, terrain: Terrain) -> bool:
    x, y = body.x + motion.width // 2, body.y + motion.height
    if body.footing != ON_GROUND or not terrain.at(x, y) & TRACK:
        return False
    return bool(terrain.at(x + side * CELL, y + down * CELL) & TRACK)


def _away_from_wall(x: int, y: int, motion: Motion, terrain: Terrain) -> int:
    for edge, away in ((x - 1, 1), (x + motion.width, -1)):
        if terrain.within(edge, y, edge, y + motion.height - 1) & GRIP:
            return away
    return 0


def _slide(x: int, y: int, distance: int, motion: Motion, terrain: Terrain) -> tuple[int, bool]:
    """Move sideways a cell at a time, and say whether a wall ended it."""
    while distance:
        part = max(-CELL, min(distance, CELL))
        edge = x + part + (motion.width - 1 if part > 0 else 0)
        if terrain.within(edge, y, edge, y + motion.height - 1) & WALL:
            return (edge & -CELL) + (-motion.width if part > 0 else CELL), True
        x, distance = x + part, distance - part
    return x, False


def _drop(x: int, y: int, distance: int, floors: int, motion: Motion, terrain: Terrain) -> tuple[int, bool]:
    """Move up or down a cell at a time. A floor holds only feet that come into its row from above."""
    while distance:
        part = max(-CELL, min(distance, CELL))
        before = y + (motion.height - 1 if part > 0 else 0)
        edge = before + part
        stops = floors if part > 0 else WALL
        if edge >> BITS != before >> BITS and terrain.within(x, edge, x + motion.width - 1, edge) & stops:
            return (edge & -CELL) + (-motion.height if part > 0 else CELL), True
        y, distance = y + part, distance - part
    return y, False
