"""Every setting of some signals at once, as the bits of one integer.

Bit N stands for the setting in which signal I is on if bit I of N is. A switch then shifts the bits about,
and a gate masks them, so a flood carries all the settings that it has for the price of one.
"""

from collections.abc import Sequence

MOST_DIALS = 12


class Dials:
    def __init__(self, bits: Sequence[int]) -> None:
        """`bits` has the bit of `collected` for each signal."""
        self._bits = bits
        self.bits = sum(bits)
        self.every = (1 << (1 << len(bits))) - 1
        self._off = [self.every // ((1 << (1 << number)) + 1) for number in range(len(bits))]
        """For each signal, the settings in which it is off."""

    def setting_of(self, collected: int) -> int:
        return 1 << sum(1 << number for number, bit in enumerate(self._bits) if collected & bit)

    def with_any(self, bits: int) -> int:
        """Return the settings in which any of some signals is on."""
        settings = 0
        for bit, off in zip(self._bits, self._off, strict=True):
            if bits & bit:
                settings |= self.every ^ off
        return settings

    def switched(self, settings: int, toggles: int, sets: int, clears: int) -> int:
        for number, bit in enumerate(self._bits):
            if bit & (toggles | sets | clears):
                off = settings & self._off[number]
                on, distance = settings ^ off, 1 << number
                if bit & clears:
                    settings = off | on >> distance
                elif bit & sets:
                    settings = on | off << distance
                else:
                    settings = on >> distance | off << distance
        return settings
