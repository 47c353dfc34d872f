"""One seed's level of a game that a table describes. All but its rolls is worked out on demand."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from operator import not_
from typing import Self

from levelsmith.caching import afresh, cached_property
from levelsmith.generators.level import ROUTE_LENGTH, Ingredient, Level, Metric, Problem
from levelsmith.kit.game.allowances import miscounts
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.counts import count_metrics
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.wording import Wording
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import (
    MISSING_START,
    TILE_COUNT,
    UNDECIDED,
    UNPAIRED_TELEPORT,
    UNPLAYABLE,
    UNREACHABLE_ITEM,
)
from levelsmith.play.effort import STEPS_A_STATE, Effort
from levelsmith.play.faults import Doubt, Fault, Wants, everything
from levelsmith.play.judge import Verdict
from levelsmith.play.quick.tile_search import MOST_PICKUPS
from levelsmith.play.route import Route, no_play, route_of
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.tile import Tile

_STEPS_A_LEVEL, _STEPS_A_PIECE, _CELLS_A_STEP = 100, 10, 2
_TAKE_THE_CHANCE_OFF = "take the chance off the tile, or lower its min in levelsmith.toml"
_APPEARED = Metric("appeared", "The chance tiles that appeared")
SECONDS = Metric("seconds", "How long the play takes that was found")
_PUSHES = Metric("pushes", "The fewest pushes that win")


def metrics_of(options: GameOptions) -> list[Metric]:
    settings = options.entries.values()
    metrics = [SECONDS if options.physics else ROUTE_LENGTH] if options.is_played else []
    if options.is_played and any(TileKind.BOX in each.kinds for each in settings):
        metrics.append(_PUSHES)
    return [*metrics, _APPEARED, *count_metrics(settings)]


class GameLevel(Level):
    shares_its_map = True
    """False where each seed makes another map, so that the places of faults cannot be compared."""

    def __init__(self, blueprint: Blueprint, seed: int, absent: bytes, verdict: Verdict | None) -> None:
        self.name = blueprint.name
        self.seed = seed
        self.blueprint = blueprint
        self.absent = absent
        """1 for each of the blueprint's chance tiles that did not appear."""
        self._verdict = verdict

    @property
    def verdict(self) -> Verdict | None:
        return self._verdict

    @property
    def size(self) -> tuple[int, int]:
        return self.blueprint.grid.width, self.blueprint.grid.height

    @cached_property
    def grid(self) -> Grid:
        blueprint, written = self.blueprint, self.blueprint.grid
        if not any(self.absent):
            return written
        cells = list(written.cells)
        for place in blueprint.missing(self.absent):
            x, y = blueprint.cell(place)
            cells[y * written.width + x] = written.palette.index(
                blueprint.under.get(place, written.palette[0])
            )
        return replace(written, cells=cells)

    @property
    def origins(self) -> Sequence[Span | None]:
        return self.blueprint.origins

    @property
    def ingredients(self) -> Collection[Ingredient]:
        """The chance tiles that appeared."""
        return list(compress(self.blueprint.ingredients, map(not_, self.absent)))

    @property
    def work(self) -> float:
        width, height = self.size
        steps = _STEPS_A_LEVEL + width * height // _CELLS_A_STEP + len(self.absent)
        if self.verdict:
            steps += _STEPS_A_PIECE * len(self.verdict.map.mechanics.obstacles)
        return steps / STEPS_A_STATE + (self.verdict.work if self.verdict else 0)

    def with_tiles(self, tiles: Mapping[Cell, Tile], effort: Effort) -> Self:
        """Return the level that the same rolls make once some cells hold other tiles, judged anew."""
        other, rolls = afresh(self), zip(self.blueprint.chance_tiles, self.absent, strict=True)
        other.blueprint = blueprint = self.blueprint.with_tiles(tiles)
        other.absent = bytes(roll for (place, _), roll in rolls if blueprint.cell(place) not in tiles)
        other._verdict = blueprint.verdict(other.absent, effort)
        return other

    # What is wrong with it

    def faults(self, wants: Wants = everything) -> Iterator[Fault]:
        if self.blueprint.lacks_start:
            if wants(MISSING_START):
                yield Fault(MISSING_START)
        elif self.verdict:
            yield from self.verdict.faults(wants)
        if self.blueprint.options.has_allowances and wants(TILE_COUNT):
            yield from (Fault(TILE_COUNT, about=tile) for tile in self._miscounts)

    def describe(self, fault: Fault) -> Finding:
        if isinstance(fault.about, Tile):
            return Finding(self.blueprint.heading, self._miscounts[fault.about], help=_TAKE_THE_CHANCE_OFF)
        return self._wording.finding(fault)

    def topic(self, fault: Fault, *, among_others: bool) -> Hashable:
        if fault.rule is UNPAIRED_TELEPORT:
            return self.blueprint.tile_at(fault.places[0]).spelling
        if fault.places and (fault.rule is UNREACHABLE_ITEM or self.shares_its_map or not among_others):
            return self.blueprint.topic(fault.places[0])
        return fault.about

    @property
    def written_problems(self) -> Sequence[Problem]:
        """The problems of how the map was written or made, which the judge does not see."""
        return ()

    @property
    def broken_rules(self) -> Iterable[str]:
        written = [problem.rule for problem in self.written_problems]
        return dict.fromkeys([*written, *(fault.rule.name for fault in self.faults())])

    @cached_property
    def problems(self) -> Sequence[Problem]:
        listed = list(self.written_problems)
        numbers: Counter[Rule] = Counter()
        topics: set[Hashable] = set()
        for fault in self.faults():
            if fault.rule is UNPAIRED_TELEPORT:
                if (topic := self.topic(fault, among_others=False)) in topics:
                    continue
                topics.add(topic)
            numbers[fault.rule] += 1
            if numbers[fault.rule] <= MAX_FINDINGS_PER_RULE:
                listed.append(Problem(fault.rule.name, self.describe(fault).message))
        for rule, number in numbers.items():
            if (rest := number - MAX_FINDINGS_PER_RULE) > 0:
                items = f"the player cannot get to {count(rest, 'more item')}"
                message = items if rule is UNREACHABLE_ITEM else f"there are {rest:,} more like these"
                listed.append(Problem(rule.name, message))
        return listed

    @cached_property
    def _miscounts(self) -> Mapping[Tile, str]:
        blueprint = self.blueprint
        absent = Counter(blueprint.tile_at(place).spelling for place in blueprint.missing(self.absent))
        return dict(miscounts(blueprint.options, blueprint.tiles, blueprint.uses - absent))

    @cached_property
    def _wording(self) -> Wording:
        if self.verdict is None:
            raise TypeError("a level that is not judged has no such fault")
        return Wording(self.blueprint, self.verdict)

    # What it measures

    @property
    def route_length(self) -> int | None:
        """0 for a level that cannot be won, and None where the fewest moves are not known."""
        if self.verdict is None or not self.verdict.demands.seeks_best or self.verdict.rules.is_real_time:
            return None
        return 0 if self.verdict.can_win is False else self.verdict.moves

    @property
    def timing(self) -> Mapping[str, float]:
        """The `seconds` metric, for a game in real time that has a solution."""
        if self.verdict and self.verdict.rules.is_real_time and self.verdict.solution:
            return {SECONDS.name: round(self.verdict.solution.play.seconds, 3)}
        return {}

    @property
    def metrics(self) -> Mapping[str, float]:
        metrics = dict(self.timing)
        if (moves := self.route_length) is not None:
            metrics[ROUTE_LENGTH.name] = moves
        verdict = self.verdict
        if verdict and verdict.demands.seeks_best and verdict.map.mechanics.boxes and verdict.solution:
            metrics[_PUSHES.name] = verdict.solution.play.pushes
        if self.absent:
            metrics[_APPEARED.name] = self.absent.count(0)
        return metrics | self.blueprint.counts(self.absent)

    @property
    def details(self) -> Mapping[str, object]:
        if self.verdict is None:
            return {}
        return {
            "route": [list(point) for point in self.own_route.points],
            "unreachable": [list(self.blueprint.cell(place)) for place in self.verdict.unreached],
            **self.own_route.details,
        }

    @cached_property
    def own_route(self) -> Route:
        verdict = self.verdict
        if verdict and verdict.rules.is_scripted and not verdict.map.has_goal:
            return no_play("a game with chance or real time gets no verdict, and so no route")
        if verdict is None or not verdict.map.has_goal:
            return super().own_route
        if verdict.solution:
            return route_of(verdict.rules, verdict.solution.play)
        if verdict.can_win and verdict.map.pickups > MOST_PICKUPS:
            return no_play(
                f"the level can be won, but a route is worked out for at most {MOST_PICKUPS:,} items"
            )
        if verdict.can_win:
            return no_play(
                "the level can be won, but its route takes too much work; --states raises the limit"
            )
        fault = Fault(UNPLAYABLE) if verdict.can_win is False else Fault(UNDECIDED, about=Doubt.WINNING)
        return no_play(self.describe(fault).message)
