"""A key of a `tiles` table is one spelling, or a range of them such as `0..8` or `a..z`."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise

from levelsmith.errors import SettingError
from levelsmith.limits import MAX_DIGITS
from levelsmith.text import toml
from levelsmith.text.characters import quote

LAYER = "layer:"
"""In a Tiled format, a key that starts with this names a layer."""

_NUMBER = re.compile(f"-?[0-9]{{1,{MAX_DIGITS}}}")
_MOST_LISTED = 64
"""A palette offers all of a range up to this long. Of a longer one it offers the first, and those in use."""


@dataclass(frozen=True, order=True)
class KeyRange:
    is_numeric: bool
    first: int
    last: int
    key: str

    def spelling(self, value: int) -> str:
        """Numbers keep the zeros in front that the key gives them, as in `00..15`."""
        digits = self.key.index("..") if self.key.startswith("0") else 0
        return str(value).zfill(digits) if self.is_numeric else chr(value)

    def holds(self, spelling: str) -> bool:
        if self.is_numeric:
            return _NUMBER.fullmatch(spelling) is not None and self.first <= int(spelling) <= self.last
        return len(spelling) == 1 and self.first <= ord(spelling) <= self.last

    @property
    def listed(self) -> list[str]:
        values = range(self.first, self.last + 1)
        return [self.spelling(value) for value in (values if len(values) <= _MOST_LISTED else values[:1])]


def range_of(key: str) -> KeyRange | None:
    """Returns None for a key that is one spelling."""
    first, _, last = key.partition("..")
    if _NUMBER.fullmatch(first) and _NUMBER.fullmatch(last):
        return KeyRange(True, int(first), int(last), key)
    if len(key) == 4 and key[1:3] == "..":
        return KeyRange(False, ord(key[0]), ord(key[3]), key)
    return None


def check_ranges(keys: Iterable[str], lead: str = "") -> None:
    """Refuses a range that runs backwards, or shares a spelling with another. `lead` stands before each."""
    ranges = sorted(filter(None, map(range_of, keys)))
    for each in ranges:
        if each.first > each.last:
            raise SettingError(
                f"tiles.{toml.key(lead + each.key)}", "a range runs from its lowest to its highest"
            )
    clashes = [(a, b) for a, b in pairwise(ranges) if a.is_numeric == b.is_numeric and b.first <= a.last]
    for digit in "0123456789":
        clashes += pairwise(each for each in ranges if each.holds(digit))
    if clashes:
        one, other = clashes[0]
        raise SettingError(
            f"tiles.{toml.key(lead + other.key)}", f"overlaps the range {quote(lead + one.key)}"
        )


def keys_by_spelling(keys: Collection[str], used: Iterable[str]) -> dict[str, str]:
    """Returns the key of each spelling that is listed or used, in the table's order. An exact key wins."""
    ranges = {key: found for key in keys if (found := range_of(key))}
    unlisted = sorted(spelling for spelling in used if spelling not in keys) if ranges else []
    found_keys: dict[str, str] = {}
    for key in keys:
        if each := ranges.get(key):
            spellings = [*each.listed, *filter(each.holds, unlisted)]
            found_keys |= {spelling: key for spelling in spellings if spelling not in keys}
        else:
            found_keys[key] = key
    return found_keys
