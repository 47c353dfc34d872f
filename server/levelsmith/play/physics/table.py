"""The keys of a `physics` table, and the range of each."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from math import ceil, sqrt
from typing import Any, Self

from levelsmith.errors import SettingError
from levelsmith.text import toml

SPEEDS = (0.5, 200)
"""In cells a second."""
_HEIGHTS = (0.1, 50)
_PULLS = (1, 5000)
_SIZES = (0.1, 8)
_BODY = (0.8, 0.9)
_MOST_POWERS = 6


@dataclass(frozen=True)
class Dash:
    speed: float | None = None
    """A dash goes at this speed."""
    time: float | None = None
    """A dash lasts this many seconds."""
    directions: int = 2
    """A dash goes left or right (2), or also up, down and diagonally (8)."""


@dataclass(frozen=True)
class Abilities:
    speed: float | None = None
    """The player runs at most this fast."""
    acceleration: float | None = None
    """How much speed the player gains each second. Without it, the speed changes at once."""
    drag: float | None = None
    """Friction: each second, the player loses speed at this number times the current speed. Without it,
    `acceleration` also brakes.
    """
    gravity: float | None = None
    """How much downward speed the player gains each second."""
    fall_gravity: float | None = None
    """The gravity while the player falls."""
    max_fall: float | None = None
    """The player falls at most this fast."""
    jump_speed: float | None = None
    """A jump starts upwards at this speed. Give this or jump-height."""
    jump_height: float | None = None
    """A full jump lifts the player by this much. Give this or jump-speed."""
    short_hops: bool | None = None
    """Letting go of jump ends the rise."""
    coyote: float | None = None
    """The player can still jump for this many seconds after leaving a ledge."""
    air_jumps: int | None = None
    """The player can jump this many more times before landing."""
    wall_jump: tuple[float, float] | None = None
    """A jump from a wall that the player touches has these speeds: away from it, and up."""
    dash: Dash | None = None
    """The player can dash once until landing, without gravity."""
    hazard_inset: float | None = None
    """A hazard hurts only this far inside its cell."""


@dataclass(frozen=True)
class Physics(Abilities):
    unit: float = 1
    """The size of a cell, in the unit that the other numbers use, such as 16 for pixels. Times are in
    seconds.
    """
    fps: int = 60
    """The game has this many frames a second."""
    body: tuple[float, float] | None = None
    """The player's box has this width and height. Without it, the box is 0.8 by 0.9 cells."""
    with_: Mapping[str, Abilities] = field(default_factory=dict, hash=False)
    """Powers. For example, with.boots has the numbers that change once the player holds boots."""

    def __post_init__(self) -> None:
        _check("unit", self.unit, (0.001, 10_000))
        _check("fps", self.fps, (10, 240))
        self._check_numbers()
        check_powers(self.with_)
        for thing in self.with_:
            with toml.under_key("with", thing):
                self.holding([thing])

    @property
    def size(self) -> tuple[float, float]:
        """The body, in cells."""
        return (self.body[0] / self.unit, self.body[1] / self.unit) if self.body else _BODY

    @property
    def height(self) -> float:
        """The height of a full jump, in cells."""
        return self.jump_height / self.unit if self.jump_height else self.rise(self.jump_speed or 0)

    @property
    def length(self) -> float:
        """How far a full jump at top speed goes over level ground, in cells."""
        pulls = (self.gravity or 1, self.fall_gravity or self.gravity or 1)
        seconds = sum(sqrt(2 * self.height * self.unit / pull) for pull in pulls)
        return seconds * (self.speed or 0) / self.unit

    @property
    def headroom(self) -> int:
        """The rows that a player can use above the highest thing to stand on."""
        climbs: list[float] = [each._climb for each in self.variants()]
        return ceil(max(climbs) + self.size[1]) + 1

    @property
    def span(self) -> int:
        """About the most columns that a player can cross in the air."""
        return ceil(max(each.length * (1 + (each.air_jumps or 0)) for each in self.variants()))

    @property
    def advice(self) -> str:
        return f"a full jump goes {self.height:.1f} cells up and {self.length:.1f} sideways"

    def rise(self, speed: float) -> float:
        """Return the cells that a throw upwards lifts the player."""
        return speed**2 / (2 * (self.gravity or 1)) / self.unit

    def holding(self, things: Collection[str]) -> Self:
        """Return the numbers of a player who holds some things. Of two `with` tables, the later counts."""
        changes: dict[str, Any] = {}
        for thing, table in self.with_.items():
            if thing in things:
                if table.jump_speed is not None or table.jump_height is not None:
                    changes |= {"jump_speed": table.jump_speed, "jump_height": table.jump_height}
                given = ((each.name, getattr(table, each.name)) for each in fields(table))
                changes |= {name: value for name, value in given if value is not None}
        return replace(self, with_={}, **changes)

    def variants(self) -> Iterator[Self]:
        """Yield the numbers with nothing held, with each thing alone, and with all."""
        yield self
        yield from (self.holding([thing]) for thing in self.with_)
        yield self.holding(self.with_)

    def check_throw(self, key: str, speed: float) -> None:
        """Refuse a speed upwards that is too weak or too strong for the gravity."""
        least, most = (sqrt(2 * (self.gravity or 1) * cells * self.unit) for cells in _HEIGHTS)
        heights = f", which at this gravity rises {_HEIGHTS[0]} to {_HEIGHTS[1]} cells"
        _check(key, speed, (least, most), remark=heights)

    @property
    def _climb(self) -> float:
        dash = self.dash or Dash()
        dashed = (dash.speed or 0) * (dash.time or 0) / self.unit if dash.directions == 8 else 0
        kicked = self.rise(self.wall_jump[1]) if self.wall_jump else 0
        return max(self.height, kicked) + self.height * (self.air_jumps or 0) + dashed

    def _check_numbers(self) -> None:
        unit = self.unit
        _check("speed", self.speed, SPEEDS, unit)
        _check("gravity", self.gravity, _PULLS, unit)
        for key, number, limits, scale in (
            *(("body", side, _SIZES, unit) for side in self.body or ()),
            ("acceleration", self.acceleration, _PULLS, unit),
            ("drag", self.drag, (0, self.fps), 1),
            ("fall-gravity", self.fall_gravity, _PULLS, unit),
            ("max-fall", self.max_fall, SPEEDS, unit),
            ("jump-height", self.jump_height, _HEIGHTS, unit),
            ("coyote", self.coyote, (0, 1), 1),
            ("air-jumps", self.air_jumps, (0, 5), 1),
            ("hazard-inset", self.hazard_inset, (0, 0.45), unit),
        ):
            if number is not None:
                _check(key, number, limits, scale)
        if self.drag and not self.acceleration:
            raise SettingError("drag", "goes with acceleration; without that, the speed changes at once")
        if self.jump_speed is not None and self.jump_height is not None:
            raise SettingError("jump-height", "says what jump-speed says already; keep one of the two")
        if self.jump_speed is not None:
            self.check_throw("jump-speed", self.jump_speed)
        elif self.jump_height is None:
            _check("jump-height", None, _HEIGHTS, unit, ", unless jump-speed is given")
        if self.wall_jump:
            _check("wall-jump", self.wall_jump[0], (0, SPEEDS[1]), unit)
            self.check_throw("wall-jump", self.wall_jump[1])
        if self.dash:
            _check("dash.speed", self.dash.speed, SPEEDS, unit)
            _check("dash.time", self.dash.time, (0.01, 2))
            if self.dash.directions not in (2, 8):
                raise SettingError("dash.directions", "must be 2 or 8")


def check_powers(things: Collection[str]) -> None:
    if len(things) > _MOST_POWERS:
        raise SettingError("with", f"may have at most {_MOST_POWERS} tables")


def _check(
    key: str, number: float | None, limits: tuple[float, float], unit: float = 1, remark: str = ""
) -> None:
    least, most = (limit * unit for limit in limits)
    if number is None or not least <= number <= most:
        missing = "is missing; it " if number is None else ""
        scale = f" with unit = {unit:g}" if unit != 1 else ""
        low, high = (f"{limit:,.0f}" if limit >= 1000 else f"{limit:.4g}" for limit in (least, most))
        raise SettingError(key, f"{missing}must be from {low} to {high}{scale}{remark}")
