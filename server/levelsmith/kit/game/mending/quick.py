"""The quick search for mends. It leaves out changes that cannot help, and tries the likeliest first."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from heapq import merge
from itertools import islice
from operator import itemgetter

from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.mending.search import Changes, PlainMender, are_apart, verdict_of
from levelsmith.kit.game.mending.walls import walls_from
from levelsmith.kit.mend import CellChange
from levelsmith.lint.shared import SEALED_AREA, SOFT_LOCK, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.effort import STEPS_A_STATE
from levelsmith.play.judge import Requirement, Verdict
from levelsmith.play.regions import free_places

_MOST_WEIGHED = 80
"""Of the first of several changes, so many are judged to see which gets the player furthest."""
_SHARE_FOR_WEIGHING = 0.08
_MOST_AIMS = 8
_SPOTS_FOR_AN_EXTRA = 3
"""Any place in reach serves an item that no lock or goal asks for, so only the nearest few are tried."""


class QuickMender(PlainMender):
    def candidates(self, size: int) -> Iterator[Changes]:
        return self._completions((), size, set())

    def _completions(self, made: Changes, left: int, seen: set[frozenset[CellChange]]) -> Iterator[Changes]:
        for change in self._next_changes(made, left):
            changes = (*made, change)
            self.budget.spend(1 / STEPS_A_STATE)
            if frozenset(changes) in seen or not are_apart(changes) or self.is_known(changes):
                continue
            seen.add(frozenset(changes))
            if left == 1:
                yield changes
            else:
                yield from self._completions(changes, left - 1, seen)

    def _next_changes(self, made: Changes, left: int) -> Iterator[CellChange]:
        level = self.changed(made) if made else self.level
        verdict = verdict_of(level)
        if self.allowed.knows_tiles:
            walls = self._walls_from(verdict, verdict.map.starts, left)
            if cut_off := self._cut_off(verdict, walls):
                yield from self._ways_in(level, walls, cut_off, left)
                return
        changes = self._nearest_first(level, self._stepping_stone(level, left))
        if left > 1:
            affordable = int(self.budget.effort.states * _SHARE_FOR_WEIGHING / level.work) + 1
            weighed = islice(changes, min(affordable, _MOST_WEIGHED))
            first = [each for each in weighed if are_apart((*made, each))]
            yield from sorted(first, key=lambda change: self._shortfall((*made, change)))
        yield from changes

    # Where walls alone shut something off

    def _walls_from(self, verdict: Verdict, places: Sequence[int], most: int) -> Mapping[int, int]:
        diagonals = verdict.rules.has_gravity or self.level.blueprint.options.diagonals
        return walls_from(verdict.map, places, self.allowed.obstacles, most, self.budget, diagonals=diagonals)

    def _cut_off(self, verdict: Verdict, walls: Mapping[int, int]) -> list[Sequence[int]]:
        """Return groups of places, of each of which the player must get to one, and cannot for walls."""
        map = verdict.map
        groups: list[Sequence[int]] = []
        if map.goals and self.wants(UNPLAYABLE):
            groups.append(map.goals)
        if self.wants(UNREACHABLE_ITEM):
            groups += ([place] for place in dict.fromkeys([*map.items, *map.mechanics.gifts]))
        is_connected = Requirement.CONNECTED in verdict.demands.require and self.wants(SEALED_AREA)
        if is_connected and not verdict.rules.has_gravity:
            sealed = (place for place in free_places(map.board) if walls.get(place) != 0)
            groups += ([place] for place in sealed if place not in self.allowed.things)
        return [group for group in groups if all(walls.get(place) != 0 for place in group)]

    def _ways_in(
        self, level: GameLevel, walls: Mapping[int, int], cut_off: Sequence[Sequence[int]], left: int
    ) -> Iterator[CellChange]:
        """Every mend opens the first wall of a cheap enough way to a group, or moves the thing out."""
        group = min(cut_off, key=lambda each: each[0] in self.allowed.things)
        behind = self._walls_from(verdict_of(level), group, left)
        is_free = verdict_of(level).map.board.is_free
        firsts = [
            place
            for place, number in behind.items()
            if walls.get(place) == 1 and number and place in self.allowed.obstacles and not is_free(place)
        ]
        yield from map(self.allowed.opening, firsts)
        if len(group) == 1 and group[0] in self.allowed.things and (left > 1 or len(cut_off) == 1):
            yield from map(itemgetter(1), self._moves(verdict_of(level), group[0], 0))
            self._charge(level)

    # Where it takes the rules to tell

    def _nearest_first(self, level: GameLevel, focus: Sequence[int]) -> Iterator[CellChange]:
        verdict, allowed = verdict_of(level), self.allowed
        distance = partial(self._distance, focus)
        needed = verdict.map.without_extras()
        lost = set(verdict.unreached)
        things = [
            at for at in allowed.things if at in lost or at in needed.items or at in needed.mechanics.gifts
        ]
        far = len(verdict.map.board.cells)
        openings = sorted(self._touched(verdict), key=distance)
        blanks = sorted(allowed.blanks, key=distance) if verdict.rules.has_gravity else []
        self._charge(level)
        ranked = merge(
            ((distance(place), allowed.opening(place)) for place in openings),
            ((distance(place), change) for place in blanks for change in allowed.additions(place)),
            *(self._moves(verdict, place, 0 if place in lost else far) for place in things),
            key=itemgetter(0),
        )
        return map(itemgetter(1), ranked)

    def _touched(self, verdict: Verdict) -> Collection[int]:
        """Return the walls of which some mend opens one, if any opens any: a walker must come up to it."""
        obstacles, stride = self.allowed.obstacles, verdict.map.board.stride
        if verdict.rules.has_gravity or verdict.map.mechanics.boxes or not self.allowed.knows_tiles:
            return obstacles
        met = {*verdict.reach.reached, *verdict.map.mechanics.obstacles}
        if not verdict.reach.is_whole:
            return obstacles
        steps = [across + down for across in (-stride, 0, stride) for down in (-1, 0, 1)]
        return [place for place in obstacles if any(place + step in met for step in steps)]

    def _moves(self, verdict: Verdict, place: int, handicap: int) -> Iterator[tuple[int, CellChange]]:
        """Yield the moves of a thing with their ranks: first to where the player can stand, and not far."""
        board, reached, blanks = verdict.map.board, verdict.reach.reached, self.allowed.blanks
        handy = set(board.footholds(reached, gravity=verdict.rules.has_gravity))
        far = len(board.cells)
        self.budget.spend(len(blanks) / STEPS_A_STATE)
        spots = sorted((self._distance([place], to) + far * (to not in handy), to) for to in blanks)
        needed = verdict.map.without_extras()
        if place not in needed.items and place not in needed.mechanics.gifts and handy.intersection(blanks):
            spots = spots[:_SPOTS_FOR_AN_EXTRA]
        return ((handicap + rank, self.allowed.move(place, to)) for rank, to in spots)

    def _trouble(self, level: GameLevel) -> Sequence[int]:
        """Return where the player is stopped or trapped."""
        verdict = verdict_of(level)
        if aims := self._aims(verdict):
            reached = verdict.reach.reached or verdict.map.starts
            footholds = verdict.map.board.footholds(reached, gravity=verdict.rules.has_gravity)
            return [min(footholds or reached, key=lambda place: (self._distance(aims, place), place))]
        fault = next(level.faults(self.wants), None)
        if fault and fault.rule is SOFT_LOCK and verdict.losing_play:
            return [verdict.rules.view(verdict.losing_play.end).place]
        places = fault.places if fault else ()
        return (places or verdict.map.mechanics.boxes or verdict.map.starts or [0])[:_MOST_AIMS]

    def _stepping_stone(self, level: GameLevel, left: int) -> Sequence[int]:
        """Return where the first of some supports would split a gap evenly, or else where the trouble is."""
        verdict, trouble = verdict_of(level), self._trouble(level)
        board, aims = verdict.map.board, self._aims(verdict)
        if not aims or not verdict.rules.has_gravity:
            return trouble
        gap = self._distance(aims, trouble[0])
        footholds = board.footholds(self.allowed.blanks, gravity=True)
        ledges = [
            at for at in footholds if at not in verdict.reach.reached and self._distance(aims, at) < gap
        ]
        ledge = min([*ledges, *aims], key=partial(self._distance, trouble))
        (x, y), (to_x, to_y) = board.cell(trouble[0]), board.cell(ledge)
        return [board.place((x + (to_x - x) // (left + 1), y + (to_y - y) // (left + 1) + 1))]

    def _aims(self, verdict: Verdict) -> Sequence[int]:
        """Return some of the places that the player should get to, and does not."""
        goals = verdict.map.goals or ()
        if goals and verdict.can_win is False and not any(map(verdict.reach.reaches, goals)):
            return goals[:: len(goals) // _MOST_AIMS + 1]
        return verdict.unreached[:_MOST_AIMS]

    def _shortfall(self, changes: Changes) -> tuple[int, int, int]:
        """Return a measure of how much some changes leave undone."""
        level = self.changed(changes)
        verdict = verdict_of(level)
        aims = self._aims(verdict)
        gap = self._distance(aims, self._trouble(level)[0]) if aims else 0
        measure = len(verdict.unreached), gap, -len(verdict.reach.reached)
        self._charge(level)
        return measure

    def _distance(self, places: Sequence[int], place: int) -> int:
        stride = self.verdict.map.board.stride
        x, y = divmod(place, stride)
        return min([abs(other // stride - x) + abs(other % stride - y) for other in places])

    def _charge(self, level: GameLevel) -> None:
        """The level that is being mended has been paid for by its check."""
        if level is not self.level:
            self.budget.spend(level.work)
