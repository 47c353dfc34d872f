"""One seed's level of a whole world, and the words for its faults."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import dist

from levelsmith.caching import cached_property
from levelsmith.kit.game.chances import ChanceGenerator
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.wording import Wording
from levelsmith.kit.quest.blueprint import WorldBlueprint
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import (
    SOFT_LOCK,
    TILE_COUNT,
    UNDECIDED,
    UNPAIRED_TELEPORT,
    UNREACHABLE_ITEM,
    UNREACHABLE_MAP,
)
from levelsmith.play.effort import Effort
from levelsmith.play.faults import Doubt, Fault, Wants, everything
from levelsmith.play.judge import Verdict
from levelsmith.play.mechanics import touching
from levelsmith.text.characters import quote
from levelsmith.text.source import Span


class WorldGenerator(ChanceGenerator):
    def __init__(self, blueprint: WorldBlueprint) -> None:
        super().__init__(blueprint)
        self._world = blueprint

    def _levels(self, rolls: Iterable[tuple[int, bytes]], effort: Effort) -> Iterator[GameLevel]:
        for seed, absent in rolls:
            yield WorldLevel(self._world, seed, absent, self._world.verdict(absent, effort))


class WorldLevel(GameLevel):
    blueprint: WorldBlueprint

    @cached_property
    def unreached_maps(self) -> Collection[str] | None:
        """The maps that no play gets to, or None if the search met its limit."""
        blueprint, verdict = self.blueprint, self.verdict
        if verdict is None or not verdict.map.starts:
            return ()
        unreached = set(blueprint.world.grids)
        for place in verdict.reach.landmarks:
            unreached.discard(blueprint.map_of(place) or "")
        return unreached if verdict.reach.is_whole or not unreached else None

    def faults(self, wants: Wants = everything) -> Iterator[Fault]:
        """Each map counts its own tiles, and one that is out of reach stands for all that is in it."""
        has_doubted = False
        for fault in super().faults(lambda rule: rule is not TILE_COUNT and wants(rule)):
            has_doubted |= fault.rule is UNDECIDED
            if fault.rule is not UNREACHABLE_ITEM or not self._is_told(fault.places[0], wants):
                yield fault
        if wants(UNREACHABLE_MAP) and not has_doubted:
            if self.unreached_maps is None:
                yield Fault(UNDECIDED, about=Doubt.MAPS)
            yield from (Fault(UNREACHABLE_MAP, about=name) for name in sorted(self.unreached_maps or ()))

    def _is_told(self, place: int, wants: Wants) -> bool:
        is_in_lost_map = wants(UNREACHABLE_MAP) and self.blueprint.map_of(place) in (
            self.unreached_maps or ()
        )
        return is_in_lost_map or place in self._further_exit_cells

    @cached_property
    def _further_exit_cells(self) -> Collection[int]:
        """A wide exit is out of reach only if all its cells are, and then its first stands for it."""
        unreached = set(self.verdict.unreached if self.verdict else ())
        exits = touching(self.blueprint.board, dict.fromkeys(self.blueprint.exits))
        return {place for cells in exits for place in cells[unreached.issuperset(cells) :]}

    def describe(self, fault: Fault) -> Finding:
        if fault.rule is UNREACHABLE_MAP:
            name = str(fault.about)
            return unreachable_map(
                name, self.blueprint.heading_of(name), is_linked=name in self.blueprint.world.reached
            )
        finding = super().describe(fault)
        play = self.verdict.losing_play if self.verdict and fault.rule is SOFT_LOCK else None
        if play:  # The cause of a step through a link lies where it was taken.
            return replace(finding, span=self.blueprint.span(self._left_by(play.steps[-1].path)))
        return finding

    def _left_by(self, path: Sequence[int]) -> int:
        teleports = self.verdict.map.mechanics.teleports if self.verdict else {}
        away = (
            at
            for at in path
            if at in teleports and self.blueprint.map_of(at) != self.blueprint.map_of(path[-1])
        )
        return next(away, path[-1])

    def topic(self, fault: Fault, *, among_others: bool) -> Hashable:
        topic = super().topic(fault, among_others=among_others)
        return (topic, self.blueprint.map_of(fault.places[0])) if fault.rule is UNPAIRED_TELEPORT else topic

    @cached_property
    def _wording(self) -> Wording:
        if self.verdict is None:
            raise TypeError("a world that is not judged has no such fault")
        return _WorldWording(self.blueprint, self.verdict)


def unreachable_map(name: str, heading: Span, *, is_linked: bool) -> Finding:
    advice = "a link or an edge leads here, but the player cannot get through it"
    return Finding(
        heading,
        f"no play gets to the map {quote(name)}",
        help=advice if is_linked else "link it from a map that the player gets to, or put it in the layout",
        severity=Severity.WARNING,
    )


class _WorldWording(Wording):
    def __init__(self, blueprint: WorldBlueprint, verdict: Verdict) -> None:
        super().__init__(blueprint, verdict)
        self._world = blueprint

    def _furthest(self) -> int:
        """Return the place nearest to a goal on its own island, or else to a link that leads further."""
        world, reach, cell = self._world, self._verdict.reach, self._map.board.cell
        islands = {key: number for number, (_, keys) in enumerate(world.world.atlas.slots) for key in keys}

        def island_of(place: int) -> int | None:
            return islands.get(world.map_of(place) or "")

        visited = set(map(island_of, reach.landmarks))
        unused = [place for place, end in self._map.mechanics.teleports.items() if not reach.reaches(end)]
        aims = [place for place in (*(self._map.goals or ()), *unused) if island_of(place) in visited]
        if not aims:
            return list(reach.landmarks or self._map.starts)[-1]
        slot = world.world.atlas.slots[island_of(aims[0]) or 0][0]
        columns = range(
            self._map.board.place((slot.left, 0)), self._map.board.place((slot.left + slot.width, 0))
        )
        near = (at for at in reach.reached if at in columns and 0 <= cell(at)[1] - slot.top < slot.height)
        return min(near, key=lambda place: dist(cell(place), cell(aims[0])), default=self._map.starts[0])

    def _most_missed(self, lost: list[int]) -> list[int]:
        """What lies in a map that the player has been to was left behind, and the rest is yet to come."""
        play = self._verdict.losing_play
        visited = set(map(self._world.map_of, play.places if play else ()))
        return sorted(lost, key=lambda place: self._world.map_of(place) not in visited)[:1]
