"""Mechanics are what a level has beyond walls: keys, locks, teleports, one-way tiles, ice and boxes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from levelsmith.play.movement import Move
from levelsmith.tilemap.board import Board
from levelsmith.tilemap.tile import Needs, Tile, Trait


class Door(NamedTuple):
    """A door uses up one of a thing, and then all of its places stay open."""

    thing: str
    places: Sequence[int]


@dataclass(frozen=True, eq=False)
class Mechanics:
    """Each key and each number is a place on the level's board."""

    gifts: Mapping[int, str] = field(default_factory=dict)
    gates: Mapping[int, Needs] = field(default_factory=dict)
    """A gate lets a player through who holds what it needs, and uses nothing up."""
    doors: Sequence[Door] = ()
    teleports: Mapping[int, int] = field(default_factory=dict)
    one_ways: Mapping[int, Move] = field(default_factory=dict)
    ice: frozenset[int] = frozenset()
    boxes: Sequence[int] = ()
    unpaired: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """These teleports have no other end, or several, and count as floor."""

    def __bool__(self) -> bool:
        return bool(self.gifts or self.obstacles or self.boxes)

    @cached_property
    def locks(self) -> Mapping[int, Needs]:
        """The locks are the gates and the doors, each with what a player must hold to enter it."""
        locks = dict(self.gates)
        for thing, places in self.doors:
            locks |= {at: tuple(({thing: 1} | dict(locks.get(at, ()))).items()) for at in places}
        return locks

    @cached_property
    def obstacles(self) -> frozenset[int]:
        """A step into one of these places is not a plain step."""
        return self.ice.union(self.locks, self.teleports, self.one_ways)

    @cached_property
    def keys(self) -> Mapping[int, str]:
        """The keys are the gifts that some lock asks for."""
        asked = {thing for needs in self.locks.values() for thing, _ in needs}
        return {place: thing for place, thing in self.gifts.items() if thing in asked}

    @property
    def is_reversible(self) -> bool:
        """This says whether a walker can undo every move, and so loses nothing by trying any."""
        return not (self.doors or self.teleports or self.one_ways or self.ice or self.boxes)

    def unlocked(self) -> "Mechanics":
        """Returns the same mechanics with every lock open and every box gone."""
        return replace(self, gifts={}, gates={}, doors=(), boxes=())


NO_MECHANICS = Mechanics()


def mechanics_of(board: Board, tiles: Mapping[int, Tile], ends: Callable[[int], Sequence[int]]) -> Mechanics:
    """Gathers what some places' tiles do. `ends` gives the places that a teleport could lead to."""
    does = {place: tile.mechanism for place, tile in tiles.items()}
    leads = {place: ends(place) for place, each in does.items() if each.teleport is not None}
    return Mechanics(
        gifts={place: each.gives for place, each in does.items() if each.gives},
        gates={place: each.needs for place, each in does.items() if each.needs},
        doors=list(_doors(board, tiles)),
        teleports={place: others[0] for place, others in leads.items() if len(others) == 1},
        one_ways={place: Move(*each.one_way.step) for place, each in does.items() if each.one_way},
        ice=frozenset(place for place, tile in tiles.items() if Trait.ICE in tile.traits),
        boxes=[place for place, tile in tiles.items() if Trait.BOX in tile.traits],
        unpaired={place: others for place, others in leads.items() if len(others) != 1},
    )


def _doors(board: Board, tiles: Mapping[int, Tile]) -> Iterator[Door]:
    seen: set[int] = set()
    for first, tile in tiles.items():
        if tile.mechanism.uses and first not in seen:
            places = [first]
            seen.add(first)
            for here in places if tile.mechanism.joined else ():
                for there in (here - 1, here + 1, here - board.stride, here + board.stride):
                    if there not in seen and there in tiles and tiles[there].key == tile.key:
                        seen.add(there)
                        places.append(there)
            yield Door(tile.mechanism.uses, places)
