"""A map of layers as a written map like any other, once its layers are pressed flat."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

import numpy as np

from levelsmith.caching import cached_property
from levelsmith.generators.level import Problem
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.counts import count_name
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.objects import NamedObject
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.layered.grid import LayeredGrid
from levelsmith.kit.layered.legend import MapLegend
from levelsmith.kit.layered.model import MapObject, StackText
from levelsmith.kit.layered.objects import named_object, named_tile
from levelsmith.kit.layered.reading import UnreadableError, json_faults
from levelsmith.kit.layered.rules import buried_things
from levelsmith.kit.own import Definition
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint import shared
from levelsmith.lint.finding import Finding, Violation
from levelsmith.play.faults import Fault, Wants, everything
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Trait

_NEEDED = {Goal.ITEMS: Trait.ITEM, Goal.ITEMS_THEN_EXIT: Trait.ITEM, Goal.TARGETS: Trait.TARGET}
"""A game with one of these goals is lost if such a thing lies in a wall."""
_CONSEQUENCES = {shared.MISSING_START: Trait.START, shared.BOX_COUNT: Trait.BOX}
"""Each rule is broken anyway if such a thing lies in a wall."""

_Found = TypeVar("_Found", Violation, Fault)


class LayeredMap(WrittenMap):
    text: LayeredGrid

    @property
    def is_readable(self) -> bool:
        return not self.text.stack.unread

    @cached_property
    def blueprint(self) -> Blueprint | None:
        if not self.is_readable:
            return None
        flat, palette = self.text.flat, self.tiles.palette
        numbers = {tile.spelling: number for number, tile in enumerate(palette)}
        codes = np.array([numbers[spelling] for spelling in flat.spellings])[flat.codes].ravel()
        cells = codes.astype(np.uint8).tobytes() if len(palette) <= 256 else codes.tolist()
        return _LayeredBlueprint(self, Grid(self.width, len(self.rows), palette, cells))

    def has_buried(self, traits: Trait) -> bool:
        return any(self.tiles[each.spelling].traits & traits for each in self.text.flat.buried)

    @cached_property
    def stranded(self) -> Sequence[Finding]:
        """A finding for each object that the goal needs, and that lies outside the map."""
        if self.blueprint is None or not self.options.is_played or self.definition.is_in_world:
            return []
        needed = _NEEDED.get(self.blueprint.goal, Trait.OPEN)
        tiles = ((each.span, self.tiles[each.spelling or ""]) for each in self.text.flat.outside)
        return [
            Finding(span, f"the {tile.name} lies outside the map", help="move it onto the map, or delete it")
            for span, tile in tiles
            if tile.traits & needed
        ]

    def one_for_each_cause(
        self, found: Iterable[_Found], span_of: Callable[[_Found], Span | None]
    ) -> Iterator[_Found]:
        """Drop what only follows from a thing in a wall. An exit is reached if any of its cells is."""
        exits = {tile.spelling for tile in self.tiles.having(Trait.EXIT)}
        cells_left = {each.span: cells for each, cells in self.text.flat.passages if each.spelling in exits}
        for each in found:
            if each.rule in _CONSEQUENCES and self.has_buried(_CONSEQUENCES[each.rule]):
                continue
            span = span_of(each) if each.rule is shared.UNREACHABLE_ITEM else None
            if span and span in cells_left:
                cells_left[span] -= 1
                if cells_left[span]:
                    continue
            yield each


class _LayeredBlueprint(Blueprint):
    def __init__(self, map: LayeredMap, grid: Grid) -> None:
        self._text = text = map.text
        origins = text.origins((grid.width, grid.height))
        super().__init__(map.name, map.definition, map.tiles, grid, origins, text.row_span(0))
        if text.bare:
            cells = {place: self.cell(place) for place, _ in self.chance_tiles}
            left = {place: text.bare.spellings[text.bare.codes[y, x]] for place, (x, y) in cells.items()}
            self.under = {place: map.tiles[spelling] for place, spelling in left.items() if spelling}

    @cached_property
    def uses(self) -> Counter[str]:
        return self._text.uses

    @cached_property
    def objects(self) -> Sequence[NamedObject]:
        placed = ((each, each.what) for each in self._text.flat.placements)
        return [named_object(self._text, each, what) for each, what in placed if isinstance(what, MapObject)]

    def object_at(self, place: int) -> NamedObject | None:
        (x, y), (left, top, *_) = self.cell(place), self._text.flat.window
        placement = self._text.placement_on((x, y))
        if placement is None:
            return None
        if isinstance(what := placement.what, MapObject):
            return named_object(self._text, placement, what)
        number = int(what.numbers[y + top - what.y, x + left - what.x])
        return named_tile(placement.layer.tile(number), self.span(place))

    @property
    def buried(self) -> Collection[int]:
        return [self.board.place(each.cell) for each in self._text.flat.buried]

    @property
    def plane(self) -> Hashable:
        return self._text.stack.plane

    def corner_at(self, pixel: tuple[float, float] | None) -> Cell | None:
        stack, (left, top, *_) = self._text.stack, self._text.flat.window
        if (pixel := pixel or stack.position) is None:
            return None
        return round(pixel[0] / stack.cell[0]) + left, round(pixel[1] / stack.cell[1]) + top

    def counts(self, absent: bytes) -> dict[str, int]:
        """A coin on a ladder also counts as a coin, and as a ladder."""
        counts = super().counts(absent)
        for spelling in {*self._text.flat.cell_counts, *(tile.spelling for tile in self.under.values())}:
            for part in set(self._text.legend.parts(spelling)) - {spelling}:
                counts[count_name(self.tiles[part].name)] += counts[count_name(self.tiles[spelling].name)]
        return counts

    def topic(self, place: int) -> Hashable:
        """All the cells of a packed layer share one span."""
        return place

    def where(self, place: int) -> str:
        return self._text.where(self.cell(place))


class LayeredLevel(GameLevel):
    """A level that also knows what lies in its walls."""

    def __init__(self, map: LayeredMap, level: GameLevel) -> None:
        super().__init__(level.blueprint, level.seed, level.absent, level.verdict)
        self._map = map

    @property
    def playable(self) -> bool | None:
        is_lost = self._map.stranded or self._map.has_buried(_NEEDED.get(self.blueprint.goal, Trait.OPEN))
        return False if self.verdict and is_lost else super().playable

    def faults(self, wants: Wants = everything) -> Iterator[Fault]:
        return self._map.one_for_each_cause(
            super().faults(wants), lambda each: self.blueprint.span(each.places[0])
        )

    @property
    def written_problems(self) -> Sequence[Problem]:
        buried = islice(buried_things(self._map.text), MAX_FINDINGS_PER_RULE)
        stranded = self._map.stranded[:MAX_FINDINGS_PER_RULE]
        return [
            *(Problem(shared.INSIDE_WALL.name, each.message) for each in buried),
            *(Problem(shared.UNREACHABLE_ITEM.name, each.message) for each in stranded),
        ]


def read_map(text: StackText, definition: Definition[GameOptions], name: str) -> LayeredMap | Violation:
    legend, size = MapLegend(definition.table), definition.table.size
    try:
        with json_faults():
            grid = LayeredGrid(text.read(), legend)
    except UnreadableError as error:
        return error.violation
    found = grid.flat.codes.shape[::-1]
    if size and size != found:
        message = "the map is {:,}x{:,}, but the format's size says {:,}x{:,}".format(*found, *size)
        advice = f"if levels may differ in size, remove size from [{definition.key}] in levelsmith.toml"
        return Violation(shared.WRONG_ROOM_SIZE, Finding(grid.row_span(0), message, help=advice))
    return LayeredMap(name, grid, replace(definition, table=legend.options))
