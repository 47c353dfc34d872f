"""Rolls the chance tiles of a level that can be read.

A seed gives one roll to each chance tile, in reading order, and the tile appears if its roll is under its
chance. That must never change.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, islice
from random import Random
from typing import NamedTuple

from levelsmith.engine.level import Ingredient
from levelsmith.formats.grid.legend import Meaning
from levelsmith.formats.grid.options import Goal
from levelsmith.formats.grid.reading import Reading
from levelsmith.play.flood import LARGEST_FLOOD, Crossing, fewest_moves
from levelsmith.play.search import Search
from levelsmith.text.source import Span
from levelsmith.tilemap.board import board_of, trait_table
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.tile import Trait

_AT_ONCE = 32
_MOST_EXITS_WEIGHED = 4
_OPEN = Trait.OPEN.value


class Gamble(NamedTuple):
    """A chance tile where it is written."""

    place: int
    chance: float


class World:
    """What every seed shares."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.player = reading.options.player
        legend = reading.legend
        self.board = board_of(reading.rows, trait_table(legend.tiles), pits=reading.options.has_pits)
        self.to_right_edge = reading.options.goal is Goal.RIGHT_EDGE
        self.has_goal = self.to_right_edge or bool(legend.of_kind(TileKind.EXIT))
        """False for a game with no exit tile, which is won by collecting every item."""
        uncertain = self._places(each for each in legend.meanings.values() if each.chance < 1)
        self.gambles = [Gamble(place, self.meaning_at(place).chance) for place in uncertain]
        self.starts = self._places(legend.of_kind(TileKind.START))
        self.exits = self._places(legend.of_kind(TileKind.EXIT))
        self.items = self._places(legend.of_kind(TileKind.ITEM, TileKind.EXIT))

    def roll(self, seed: int) -> bytes:
        """For each chance tile, 1 if it does not appear."""
        roll = Random(seed).random
        return bytes([roll() >= chance for _, chance in self.gambles])

    def outcomes(self, seeds: Iterable[int]) -> Iterator["Outcome"]:
        """In order. Small maps are judged together."""
        remaining = iter(seeds)
        at_once = _AT_ONCE if len(self.board.cells) <= LARGEST_FLOOD else 1
        while batch := [Outcome(self, self.roll(seed)) for seed in islice(remaining, at_once)]:
            if self.player and self.has_goal and len(batch) > 1:
                answers = fewest_moves([each.crossing for each in batch], self.player)
                for each, moves in zip(batch, answers, strict=True):
                    each.moves = moves
            yield from batch

    def cell(self, place: int) -> Cell:
        """A place in the sky counts as the cell under it."""
        x, y = self.board.cell(place)
        return x, max(y, 0)

    def span(self, place: int) -> Span:
        return self.reading.span_of(self.cell(place))

    def meaning_at(self, place: int) -> Meaning:
        x, y = self.cell(place)
        return self.reading.legend.meanings[self.reading.rows[y][x]]

    def name_of(self, place: int) -> str:
        return "{} at {},{}".format(self.meaning_at(place).name, *self.cell(place))

    @cached_property
    def ingredients(self) -> Sequence[Ingredient]:
        return [Ingredient(self.span(place), self.name_of(place)) for place, _ in self.gambles]

    def _places(self, meanings: Iterable[Meaning]) -> list[int]:
        return list(map(self.board.place, self.reading.cells_of(*(each.spelling for each in meanings))))


class Outcome:
    """The map that one set of rolls makes, and how a player fares in it."""

    def __init__(self, world: World, absent: bytes) -> None:
        self.world = world
        self.absent = absent
        self.missing = [place for place, _ in compress(world.gambles, absent)]
        cells = bytearray(world.board.cells)
        for place in self.missing:
            cells[place] = _OPEN
        self.board = world.board._replace(cells=cells)

    @cached_property
    def crossing(self) -> Crossing:
        world, board = self.world, self.board
        if not world.to_right_edge:
            return Crossing(board, self._present(world.starts), self._present(world.exits))
        height = len(world.reading.rows)
        first = range(board.place((0, 0)), board.place((0, height)))
        last = range(*(board.place((board.width - 1, y)) for y in (-board.sky, height)))
        return Crossing(board, list(filter(board.is_free, first)), list(filter(board.is_free, last)))

    @cached_property
    def moves(self) -> int | None:
        """The fewest from a start to the goal. None if there is no way."""
        return self.search.moves

    @cached_property
    def search(self) -> Search:
        """As far as the goal. For a format with movement, as is all that follows."""
        assert self.world.player is not None
        return Search(self.board, self.world.player, self.crossing.starts, self.crossing.goals)

    @cached_property
    def everywhere(self) -> Search:
        assert self.world.player is not None
        if self.moves is None:
            return self.search
        return Search(self.board, self.world.player, self.crossing.starts)

    @cached_property
    def items(self) -> Sequence[int]:
        """With the exits."""
        return self._present(self.world.items)

    @cached_property
    def unreached(self) -> Sequence[int]:
        """The items that the player cannot get to. With no start, that is not the items' fault."""
        items, (_, starts, goals) = self.items, self.crossing
        if not items or not starts or (len(items) == 1 and items == goals and self.moves is not None):
            return []
        reached = self.everywhere.reached
        return [place for place in items if place not in reached]

    @property
    def playable(self) -> bool:
        if self.world.has_goal:
            return self.moves is not None
        return bool(self.crossing.starts) and not self.unreached

    @cached_property
    def furthest(self) -> int | None:
        """The place that the player gets to which is nearest to the goal."""
        cell, reached = self.board.cell, self.everywhere.reached
        if self.world.to_right_edge:
            return max(reached, default=None)
        exits = [cell(place) for place in self.crossing.goals[:_MOST_EXITS_WEIGHED]]

        def distance(place: int) -> tuple[int, int]:
            x, y = cell(place)
            return min([abs(x - exit_x) + abs(y - exit_y) for exit_x, exit_y in exits]), -y

        return min(reached, key=distance, default=None) if exits else None

    def _present(self, places: Sequence[int]) -> Sequence[int]:
        cells = self.board.cells
        return [place for place in places if cells[place] != _OPEN]
