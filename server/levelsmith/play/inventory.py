"""What a player has picked up, opened and switched, as the bits of one integer, called `collected`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from levelsmith.play.map import Map
from levelsmith.play.signals import Signals
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.tile import Needs


class Inventory:
    """The bit of each pickup and door of a map.

    The bits of `Map.without_extras` come first, so that a state of the map is one of that map too.
    """

    def __init__(self, map: Map) -> None:
        mechanics = self._mechanics = map.mechanics
        needed = dict.fromkeys([*(map.items if map.collects else ()), *mechanics.keys])
        extras = dict.fromkeys(place for place in (*map.items, *mechanics.gifts) if place not in needed)
        doors = list(enumerate(mechanics.doors, start=len(needed)))
        self.pickups = {place: number for number, place in enumerate(needed)}
        self.signals = Signals(mechanics, len(needed) + len(doors))
        first_extra = len(needed) + len(doors) + self.signals.size
        self.pickups |= {place: number for number, place in enumerate(extras, first_extra)}
        self.doors = {place: number for number, door in doors for place in door.places}
        self.size = len(self.pickups) + len(doors) + self.signals.size
        """The number of bits."""
        self.item_bits = bitboard.of(self.pickups[place] for place in map.items)
        self.door_bits = (1 << len(doors)) - 1 << len(needed)
        amounts: list[tuple[str, int, int]] = []
        for place, gift in mechanics.gifts.items():
            amounts += [(thing, amount, self.pickups[place]) for thing, amount in gift]
        amounts += [(door.thing, -1, number) for number, door in doors]
        self._amounts = _by_thing(amounts)

    def bits_of(self, places: Iterable[int]) -> int:
        """Return the bits that a player gets by passing through some places."""
        bits, pickups, doors = 0, self.pickups, self.doors
        for place in places:
            if place in pickups:
                bits |= 1 << pickups[place]
            if place in doors:
                bits |= 1 << doors[place]
        return bits

    def held(self, thing: str, collected: int) -> int:
        held = 0
        for amount, bits in self._amounts.get(thing, ()):
            held += amount * (collected & bits).bit_count()
        return held

    def holds(self, needs: Needs, collected: int) -> bool:
        return all(self.held(thing, collected) >= number for thing, number in needs)

    def has_opened(self, place: int, collected: int) -> bool:
        return place in self.doors and bool(collected >> self.doors[place] & 1)

    def unlocks(self, place: int, collected: int) -> bool:
        """Say whether no lock keeps the player out of a place."""
        if not self.signals.is_open(place, collected):
            return False
        needs = self._mechanics.locks.get(place)
        return not needs or self.has_opened(place, collected) or self.holds(needs, collected)

    def holding(self, collected: int) -> Mapping[str, int]:
        """Return how many of each thing the player holds. Items that give nothing count as "item"."""
        held = {thing: self.held(thing, collected) for thing in self._amounts}
        plain_items = self.item_bits & ~self.bits_of(self._mechanics.gifts)
        held["item"] = held.get("item", 0) + (collected & plain_items).bit_count()
        return {thing: number for thing, number in held.items() if number}

    def cleared(self, collected: int) -> list[int]:
        """Return the places of what has been taken or opened."""
        done = set(bitboard.members(collected))
        return [place for place, number in (*self.pickups.items(), *self.doors.items()) if number in done]


def _by_thing(amounts: Iterable[tuple[str, int, int]]) -> dict[str, list[tuple[int, int]]]:
    """Return for each thing the amounts by which it changes, each with the bits that change it so."""
    numbers = defaultdict(list)
    for thing, amount, number in amounts:
        numbers[thing, amount].append(number)
    by_thing: dict[str, list[tuple[int, int]]] = {}
    for (thing, amount), each in numbers.items():
        by_thing.setdefault(thing, []).append((amount, bitboard.of(each)))
    return by_thing
