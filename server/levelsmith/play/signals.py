"""The signals of a map as bits of `collected`, beside those of the `Inventory`."""

from collections.abc import Iterable
from itertools import count

from levelsmith.play.mechanics import Mechanics, Signal
from levelsmith.tilemap import bitboard


class Signals:
    """A signal has a bit for what switches have made it, and another for a plate that holds it on."""

    def __init__(self, mechanics: Mechanics, first_bit: int) -> None:
        followed = dict.fromkeys(signal for each in mechanics.shutters.values() for signal in each.signals)
        switched = {signal for switch in mechanics.switches.values() for each in switch for signal in each}
        held = {signal for signals in mechanics.plates.values() for signal in signals}
        numbers = count(first_bit)
        self._switched = {signal: 1 << next(numbers) for signal in followed if signal in switched}
        self._held = {signal: 1 << next(numbers) for signal in followed if signal in held}
        self._held_bits = sum(self._held.values())
        self.size = len(self._switched) + len(self._held)
        self.switches = {
            place: [_bits(self._switched, signals) for signals in switch]
            for place, switch in mechanics.switches.items()
        }
        """The bits that each switch toggles, sets and clears."""
        self.plates = {place: _bits(self._held, signals) for place, signals in mechanics.plates.items()}
        self.shutters = {
            place: ([*map(self.bits_of, each.open_when)], sum(set(map(self.bits_of, each.shut_when))))
            for place, each in mechanics.shutters.items()
        }
        """For each gate, the bits of every signal that must be on, and all the bits that must be off."""
        self._plate_places = bitboard.of(self.plates)

    def bits_of(self, signal: Signal) -> int:
        """Return the bits of which any one turns a signal on."""
        return self._switched.get(signal, 0) | self._held.get(signal, 0)

    def entered(self, place: int, collected: int) -> int:
        """Return the bits after the player has entered the place of a switch."""
        toggles, sets, clears = self.switches[place]
        return ((collected ^ toggles) | sets) & ~clears

    def pressed(self, collected: int, player: int, boxes: int) -> int:
        """Return the bits with just those plates pressed on which the player or a box stands."""
        collected = collected & ~self._held_bits | self.plates.get(player, 0)
        for place in bitboard.members(boxes & self._plate_places):
            collected |= self.plates[place]
        return collected

    def is_open(self, place: int, collected: int) -> bool:
        if place not in self.shutters:
            return True
        on, off = self.shutters[place]
        return not collected & off and all(collected & bits for bits in on)

    def lit(self, collected: int) -> list[str]:
        """Return the names of the signals that are on."""
        names = (signal for signal in self._switched | self._held if isinstance(signal, str))
        return [name for name in names if collected & self.bits_of(name)]


def _bits(numbered: dict[Signal, int], signals: Iterable[Signal]) -> int:
    return sum({numbered.get(signal, 0) for signal in signals})
