"""This is one seed's level of a game that a table describes. All but its rolls is worked out on demand."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, islice
from operator import not_

from levelsmith.caching import cached_property
from levelsmith.generators.level import ROUTE_LENGTH, Ingredient, Level, Metric, Problem
from levelsmith.kit.game import faults
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.counts import count_metrics
from levelsmith.kit.game.options import GameOptions
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import UNREACHABLE_ITEM
from levelsmith.play.effort import FULL_EFFORT, Effort
from levelsmith.play.flood import LARGEST_FLOOD
from levelsmith.play.game import Game
from levelsmith.play.proof import Proof, prove_together
from levelsmith.play.route import Point, Route, no_route, route_between, route_of, with_moves
from levelsmith.play.solver import MOST_PICKUPS
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.kinds import TileKind

_AT_ONCE = 32
_CELLS_REMEMBERED = 200_000
_APPEARED = Metric("appeared", "The chance tiles that appeared")
_PUSHES = Metric("pushes", "The fewest pushes that win")


def metrics_of(options: GameOptions) -> list[Metric]:
    settings = options.entries.values()
    metrics = [ROUTE_LENGTH] if options.player else []
    if options.player and any(TileKind.BOX in each.kinds for each in settings):
        metrics.append(_PUSHES)
    return [*metrics, _APPEARED, *count_metrics(settings)]


def levels_of(
    blueprint: Blueprint, seeds: Iterable[int], effort: Effort = FULL_EFFORT
) -> Iterator["GameLevel"]:
    """Yields the seeds' levels in order. Small maps are proved together."""
    remaining, cells = iter(seeds), len(blueprint.board.cells)
    # A few chance tiles make the same few maps again and again, and one proof serves each.
    proofs: dict[bytes, Proof | None] = {}
    while batch := list(islice(remaining, _AT_ONCE if cells <= LARGEST_FLOOD else 1)):
        if len(proofs) * cells > _CELLS_REMEMBERED:
            proofs.clear()
        rolls = list(map(blueprint.roll, batch))
        new = {
            absent: blueprint.proof(absent, effort) for absent in dict.fromkeys(rolls) if absent not in proofs
        }
        prove_together([proof for proof in new.values() if proof])
        proofs |= new
        for seed, absent in zip(batch, rolls, strict=True):
            yield GameLevel(blueprint, seed, absent, proofs[absent])


class GameLevel(Level):
    def __init__(self, blueprint: Blueprint, seed: int, absent: bytes, proof: Proof | None) -> None:
        self.name = blueprint.name
        self.seed = seed
        self.blueprint = blueprint
        self.absent = absent
        """This holds 1 for each of the blueprint's chance tiles that did not appear."""
        self.proof = proof
        """A game without movement has no proof."""

    @property
    def size(self) -> tuple[int, int]:
        return self.blueprint.grid.width, self.blueprint.grid.height

    @cached_property
    def grid(self) -> Grid:
        blueprint, written = self.blueprint, self.blueprint.grid
        if not any(self.absent):
            return written
        cells = list(written.cells)
        for x, y in map(blueprint.cell, blueprint.missing(self.absent)):
            cells[y * written.width + x] = 0  # The empty tile is the first of the palette.
        return replace(written, cells=cells)

    @property
    def origins(self) -> Sequence[Span | None]:
        return self.blueprint.origins

    @property
    def game(self) -> Game | None:
        return self.proof.game if self.proof else None

    @property
    def playable(self) -> bool | None:
        return faults.is_playable(self.blueprint, self.proof) if self.proof else None

    @cached_property
    def faults(self) -> Sequence[Violation]:
        """These are the level's problems, each on the text that made it."""
        listed: list[Violation] = []
        numbers: Counter[Rule] = Counter()
        unlisted: dict[Rule, int] = {}
        for fault in faults.faults_of(self.blueprint, self.proof):
            numbers[fault.rule] += 1
            if numbers[fault.rule] <= MAX_FINDINGS_PER_RULE + 1:
                unlisted[fault.rule] = len(listed)
                listed.append(Violation(fault.rule, fault.describe()))
        for rule, last in unlisted.items():
            if (rest := numbers[rule] - MAX_FINDINGS_PER_RULE) > 0:
                items = f"the player cannot get to {count(rest, 'more item')}"
                message = items if rule is UNREACHABLE_ITEM else f"there are {rest:,} more like these"
                listed[last] = Violation(rule, Finding(listed[last].finding.span, message))
        return listed

    @property
    def absent_items(self) -> Iterable[Hashable]:
        """The dice left out the items and exits that have these topics. Without a start, all count."""
        topics = self.blueprint.wanted_topics
        if self.proof and not self.proof.game.starts:
            return topics.values()
        return [topics[place] for place in self.blueprint.missing(self.absent) if place in topics]

    @property
    def problems(self) -> Sequence[Problem]:
        return [Problem(each.rule.name, each.finding.message) for each in self.faults]

    @property
    def route_length(self) -> int | None:
        """This is 0 for a level that cannot be won, and None where the fewest moves are not known."""
        proof = self.proof
        is_known = proof and proof.seeks_best and (proof.moves is not None or proof.playable is False)
        return proof.moves or 0 if proof and is_known else None

    @property
    def metrics(self) -> Mapping[str, float]:
        metrics: dict[str, float] = {}
        if (moves := self.route_length) is not None:
            metrics[ROUTE_LENGTH.name] = moves
        if (proof := self.proof) and proof.seeks_best and proof.game.mechanics.boxes and proof.solution.play:
            metrics[_PUSHES.name] = proof.solution.play.pushes
        if self.absent:
            metrics[_APPEARED.name] = self.absent.count(0)
        return metrics | self.blueprint.counts(self.absent)

    @property
    def details(self) -> Mapping[str, object]:
        if self.proof is None:
            return {}
        return {
            "route": [list(point) for point in self.own_route.points],
            "unreachable": [list(self.blueprint.cell(place)) for place in self.proof.unreached],
            **self.own_route.details,
        }

    @property
    def ingredients(self) -> Collection[Ingredient]:
        """The ingredients are the chance tiles that appeared."""
        return list(compress(self.blueprint.ingredients, map(not_, self.absent)))

    @cached_property
    def own_route(self) -> Route:
        proof = self.proof
        if proof is None:
            return super().own_route
        if proof.is_crossing and proof.search.moves is not None:
            route = Route(True, proof.search.moves, list(proof.search.route()))
            return (
                route
                if proof.game.movement.has_gravity
                else with_moves(route, proof.game, proof.solution.play)
            )
        if proof.solution.play:
            return route_of(proof.game, proof.solution.play)
        explain = faults.unplayable if proof.playable is False else faults.undecided
        reason = explain(self.blueprint, proof).message
        if proof.playable:
            reason = f"the level can be won, but a route is worked out for at most {MOST_PICKUPS:,} items"
        return with_moves(no_route(reason), proof.game, None)

    def route_between(self, start: Point, goal: Point) -> Route:
        assert self.proof is not None
        return route_between(self.proof.game, self.grid, start, goal, effort=self.proof.effort)
