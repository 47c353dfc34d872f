"""A table's numbers as a frame uses them. They are whole, so every machine gets the same play."""

from math import ceil, sqrt
from typing import NamedTuple

from levelsmith.play.physics.table import SPEEDS, Dash, Physics

BITS = 20
CELL = 1 << BITS
"""The length of a cell. A position shifted right by `BITS` is a column or a row."""
_CREEP = 0.02
"""Drag alone would never stop a player, so below this share of the top speed they stand."""


class Motion(NamedTuple):
    """Lengths are in `CELL`s, and times in frames. What a player cannot do is 0."""

    width: int
    height: int
    speed: int
    acceleration: int
    keep: float
    """The share of the speed that drag leaves."""
    creep: int
    gravity: int
    fall_gravity: int
    max_fall: int
    jump: int
    short_hops: bool
    coyote: int
    air_jumps: int
    wall_away: int
    wall_up: int
    dash_speed: int
    dash_diagonal: int
    """Each part of the speed of a diagonal dash. Without it, a dash only goes sideways."""
    dash_frames: int
    inset: int


def per_frame(speed: float, physics: Physics) -> int:
    return round(speed * CELL / physics.unit / physics.fps)


def motion_of(physics: Physics, strength: float = 1) -> Motion:
    """`strength` is the share of its speed and its jump height that the player has."""
    fps, dash = physics.fps, physics.dash or Dash()

    def speed(number: float | None, share: float = 1) -> int:
        return per_frame((number or 0) * share, physics)

    gravity = speed(physics.gravity, 1 / fps)
    # The top of an arc may fall between two frames, and a jump must still be as high as the table says.
    height = physics.height * strength * CELL + gravity / 8 + fps
    away, up = physics.wall_jump or (0, 0)
    return Motion(
        width=round(physics.size[0] * CELL),
        height=round(physics.size[1] * CELL),
        speed=speed(physics.speed, strength),
        acceleration=speed(physics.acceleration, strength / fps),
        keep=1 - (physics.drag or 0) / fps,
        creep=speed(physics.speed, _CREEP),
        gravity=gravity,
        fall_gravity=speed(physics.fall_gravity, 1 / fps) or gravity,
        max_fall=speed(physics.max_fall or SPEEDS[1] * physics.unit),
        jump=ceil(sqrt(2 * gravity * height)),
        short_hops=bool(physics.short_hops),
        coyote=round((physics.coyote or 0) * fps),
        air_jumps=physics.air_jumps or 0,
        wall_away=speed(away, strength),
        wall_up=speed(up, sqrt(strength)),
        dash_speed=speed(dash.speed, strength),
        dash_diagonal=speed(dash.speed, strength * sqrt(0.5)) if dash.directions == 8 else 0,
        dash_frames=max(round(dash.time * fps), 1) if dash.time else 0,
        inset=round((physics.hazard_inset or 0) / physics.unit * CELL),
    )
