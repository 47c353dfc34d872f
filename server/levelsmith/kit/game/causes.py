"""A cause says which lock or box keeps the player from a place that walls alone would let them get to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.lint.finding import Related
from levelsmith.play.game import State
from levelsmith.play.proof import Proof
from levelsmith.text.phrases import listing, some

_NEVER_PASSED = 1_000_000
"""A way takes any number of locks that some play opens, rather than one that none does."""
_MOST_RELATED = 5


class Cause(NamedTuple):
    place: int
    words: str
    advice: str
    others: Sequence[int] = ()


class Causes:
    def __init__(self, blueprint: Blueprint, proof: Proof) -> None:
        self._blueprint, self._proof = blueprint, proof
        self._mechanics = proof.game.mechanics

    def of(self, places: Sequence[int]) -> Cause | None:
        """Returns what shuts the player off from the nearest of some places, or None if walls do."""
        if not (self._mechanics.locks or self._mechanics.boxes):
            return None
        if not (found := [place for place in places if place in self._ways]):
            return None
        way = list(self._barriers_before(min(found, key=lambda place: self._ways[place][0])))[::-1]
        shut = next((place for place in way if self._proof.reach.reaches(place) is False), None)
        if shut and shut in self._mechanics.locks:
            return self._of_lock(shut, way)
        if boxes := [place for place in way if place not in self._mechanics.locks]:
            box = shut or boxes[-1]
            words = f"the {self._blueprint.name_of(box)} cannot be pushed out of the way"
            return Cause(box, words, "give it room to move, or open another way")
        return None

    def related(self, cause: Cause) -> tuple[Related, ...]:
        span, name = self._blueprint.span, self._blueprint.name_of
        return tuple(Related(span(place), f"the {name(place)}") for place in cause.others[:_MOST_RELATED])

    def _of_lock(self, lock: int, way: Sequence[int]) -> Cause:
        mechanics, name, reaches = self._mechanics, self._blueprint.name_of, self._proof.reach.reaches
        for thing, number in mechanics.locks[lock]:
            keys = [place for place, gift in mechanics.gifts.items() if gift == thing]
            doors = [
                each.places[0]
                for each in mechanics.doors
                if each.thing == thing and set(way) & {*each.places}
            ]
            if len(keys) < number:
                wanted, has = some(number, thing), f"only {len(keys):,}" if keys else "none"
                words = f"the {name(lock)} needs {wanted}, and the level has {has}"
                return Cause(lock, words, f'add a tile with gives = "{thing}"', keys)
            if len(doors) > len(keys):
                words = f"there are {len(doors):,} doors on the way and {some(len(keys), thing, '1')}"
                return Cause(lock, words, f"add {some(1, thing)}, or take a door away", [*doors, *keys])
            lost = [key for key in keys if reaches(key) is False]
            if lost and len(keys) - len(lost) < max(number, len(doors)):
                for key in lost:
                    if key in self._ways and lock in self._barriers_before(key):
                        words = f"the {name(key)} lies behind the {name(lock)}, which needs it"
                        return Cause(key, words, "move it to this side, or open another way to it", [lock])
                words = f"the {name(lock)} needs the {name(lost[0])}, which the player cannot get to"
                return Cause(lost[0], words, "open a way to it, or move it", [lock])
        needs = dict(mechanics.locks[lock])
        wanted = listing([some(number, thing) for thing, number in needs.items()])
        words = f"the {name(lock)} needs {wanted}, and no play brings that there"
        keys = [place for place, gift in mechanics.gifts.items() if gift in needs]
        return Cause(lock, words, "see that the player can fetch that, keep it, and come back here", keys)

    def _barriers_before(self, place: int) -> Iterator[int]:
        """Yields the locks and boxes on the way to a place, the last first."""
        barrier = self._ways[place][1]
        while barrier:
            yield barrier[0]
            barrier = barrier[1]

    @cached_property
    def _ways(self) -> dict[int, tuple[int, "_Barriers"]]:
        """This has the cheapest way to each place if every lock stood open and no box were there."""
        game, reach = self._proof.game, self._proof.reach
        unlocked = replace(game, goals=(), items=(), targets=None, mechanics=self._mechanics.unlocked())
        barriers = {*self._mechanics.locks, *self._mechanics.boxes}
        ways: dict[int, tuple[int, _Barriers]] = {}
        queue: list[tuple[int, int, Sequence[int], _Barriers]] = []
        queue += ((0, number, game.arrival(place), None) for number, place in enumerate(game.starts))
        stood, number = set[int](), len(queue)
        while queue:
            self._proof.effort.cancel.check()
            cost, _, path, passed = heappop(queue)
            for place in path:
                passed = (place, passed) if place in barriers else passed
                ways.setdefault(place, (cost, passed))
            if path[-1] not in stood:
                stood.add(path[-1])
                for _, step in unlocked.moves(State(path[-1])):
                    tolls = (1 if reach.reaches(at) else _NEVER_PASSED for at in step.path if at in barriers)
                    heappush(queue, (cost + sum(tolls), number := number + 1, step.path, passed))
        return ways


_Barriers = tuple[int, "_Barriers"] | None
"""This is a linked list of the locks and boxes that a way has passed, the last first."""
