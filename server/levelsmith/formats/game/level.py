"""This is one seed's level of a game that a table describes. All but its rolls is worked out on demand."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress, islice
from operator import not_

from levelsmith.engine.level import ROUTE_LENGTH, Ingredient, Level, Metric, Problem
from levelsmith.formats.game import faults
from levelsmith.formats.game.blueprint import Blueprint
from levelsmith.formats.game.options import GameOptions
from levelsmith.lint.finding import Violation
from levelsmith.play.flood import LARGEST_FLOOD
from levelsmith.play.game import Game
from levelsmith.play.proof import Proof, prove_together
from levelsmith.play.route import Route, no_route
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid

_AT_ONCE = 32
_CELLS_REMEMBERED = 200_000
_APPEARED = Metric("appeared", "The chance tiles that appeared")


def metrics_of(options: GameOptions) -> list[Metric]:
    return [ROUTE_LENGTH, _APPEARED] if options.player else [_APPEARED]


def levels_of(blueprint: Blueprint, seeds: Iterable[int]) -> Iterator["GameLevel"]:
    """Yields the seeds' levels in order. Small maps are proved together."""
    remaining, cells = iter(seeds), len(blueprint.board.cells)
    # A few chance tiles make the same few maps again and again, and one proof serves each.
    proofs: dict[bytes, Proof | None] = {}
    while batch := list(islice(remaining, _AT_ONCE if cells <= LARGEST_FLOOD else 1)):
        if len(proofs) * cells > _CELLS_REMEMBERED:
            proofs.clear()
        rolls = list(map(blueprint.roll, batch))
        new = {absent: blueprint.proof(absent) for absent in dict.fromkeys(rolls) if absent not in proofs}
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
        return self.proof.playable if self.proof else None

    @cached_property
    def faults(self) -> Sequence[Violation]:
        """These are the level's problems, each on the text that made it."""
        return list(faults.faults_of(self.blueprint, self.proof))

    @property
    def problems(self) -> Sequence[Problem]:
        return [Problem(each.rule.name, each.finding.message) for each in self.faults]

    @property
    def metrics(self) -> Mapping[str, float]:
        metrics: dict[str, float] = {}
        if self.proof and self.blueprint.has_goal:
            metrics[ROUTE_LENGTH.name] = self.proof.moves or 0
        if self.absent:
            metrics[_APPEARED.name] = self.absent.count(0)
        return metrics

    @property
    def details(self) -> Mapping[str, object]:
        if self.proof is None:
            return {}
        return {
            "route": [list(point) for point in self.own_route.points],
            "unreachable": [list(self.blueprint.cell(place)) for place in self.proof.unreached],
        }

    @property
    def ingredients(self) -> Collection[Ingredient]:
        """The ingredients are the chance tiles that appeared."""
        return list(compress(self.blueprint.ingredients, map(not_, self.absent)))

    @cached_property
    def own_route(self) -> Route:
        if self.proof is None or not self.blueprint.has_goal:
            return no_route("no tile is an exit, so name the two ends with --from and --to")
        search = self.proof.search
        if search.moves is None:
            return no_route(faults.unplayable(self.blueprint, self.proof).message)
        return Route(True, search.moves, list(search.route()))
