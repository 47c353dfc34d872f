"""The keys that say how a platformer's player jumps. Grids and rooms share them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from levelsmith.errors import SettingError
from levelsmith.limits import MAX_DIGITS
from levelsmith.play.movement import Model, Movement
from levelsmith.play.physics.table import Physics, check_powers
from levelsmith.text import toml
from levelsmith.text.suggestions import did_you_mean, nearest
from levelsmith.tilemap.kinds import TileSetting

_LARGEST = 10**MAX_DIGITS - 1


@dataclass(frozen=True)
class Power:
    jump: tuple[int, int]
    """While the player holds the thing, a jump goes at most this many cells up, and this many sideways."""


@dataclass(frozen=True, kw_only=True)
class JumpOptions:
    jump: tuple[int, int] | None = None
    """How many cells a platformer's jump goes up, and sideways. The default is [2, 3]."""
    with_: Mapping[str, Power] = field(default_factory=dict)
    """Powers that change the jump. For example, with.boots has the jump of a player who holds boots."""
    physics: Physics | None = None
    """Your game's own speed, gravity and jump, in place of `jump`."""

    def movement_of(self, model: Model) -> Movement:
        if self.physics:
            return Movement(model, physics=self.physics)
        powered = tuple((thing, *power.jump) for thing, power in self.with_.items())
        return Movement(model, *self.jump or (Movement.rise, Movement.run), powered=powered)

    def check_givers(self, tiles: Iterable[TileSetting]) -> None:
        """Refuse a `with` table that could never count, for a game whose table lists all its tiles."""
        given = dict.fromkeys(thing for each in tiles for thing, _ in each.mechanism.gives)
        at, things = (
            (("physics", "with"), [*self.physics.with_]) if self.physics else (("with",), [*self.with_])
        )
        for thing in things:
            if thing not in given:
                reason = "names a thing that no tile gives" + did_you_mean(nearest(thing, given))
                raise SettingError(toml.key(*at, thing), reason)

    def check_jumps(self, tiles: Mapping[str | None, TileSetting], player: Movement | None) -> None:
        """The key None stands for `other-tiles`."""
        powered = ((toml.key("with", thing, "jump"), power.jump) for thing, power in self.with_.items())
        for key, numbers in (("jump", self.jump or ()), *powered):
            if not all(0 <= number <= _LARGEST for number in numbers):
                raise SettingError(key, f"must each be from 0 to {_LARGEST:,}")
        check_powers(self.with_)
        if self.physics and self.jump:
            raise SettingError(
                "jump", "cannot stand beside physics, which says how the player jumps; leave it out"
            )
        if self.physics and self.with_:
            raise SettingError("with", "goes with jump; beside physics, write it as physics.with")
        if (self.physics or self.with_) and not (player and player.has_gravity):
            raise SettingError("physics" if self.physics else "with", 'needs movement = "platformer"')
        for spelling, each in tiles.items():
            if each.spring is not None:
                with toml.under_key(*(("other-tiles",) if spelling is None else ("tiles", spelling))):
                    if self.physics is None:
                        raise SettingError("spring", "is a speed, so it needs a physics table")
                    self.physics.check_throw("spring", each.spring)
