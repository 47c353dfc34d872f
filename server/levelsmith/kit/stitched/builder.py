"""This builder holds stitched levels to what their game's table asks.

A table with a goal, a requirement, mechanics or `place` is strict. After repair, each tile with `place` then
takes, in the table's order, one roll for its number if that is a range, and one for each cell. That must
never change. Any other table leaves the levels as the plain builder makes them.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Self

from levelsmith.generators.dice import pick
from levelsmith.generators.stitching.builder import Attempt, Builder
from levelsmith.generators.stitching.room_grid import Role, Roll
from levelsmith.generators.stitching.stitcher import Palette, Stitched, Stitcher
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.own import Definition
from levelsmith.kit.stitched.options import PlacedTileSetting, StitchingOptions
from levelsmith.kit.stitched.room import WrittenRoom
from levelsmith.kit.stitched.verdict import fails
from levelsmith.limits import MAX_CELLS
from levelsmith.play.effort import FULL_EFFORT, STATES_TO_CHECK, Effort
from levelsmith.play.flood import MoveCounter, fewest_moves
from levelsmith.play.proof import Proof
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.textgrid import Origins
from levelsmith.tilemap.tile import Tile, Trait
from levelsmith.tilemap.tileset import TileSet

_ENDS = {"entrance": Trait.START, "exit": Trait.EXIT}
_FLOODS_A_VERDICT = 100
"""To judge an attempt takes about as long as to flood it this many times, or twice that with `require`."""


class GameBuilder(Builder[WrittenRoom]):
    effort = FULL_EFFORT
    """The proofs of its levels go this far. The levels themselves do not depend on it."""

    def __init__(
        self,
        options: StitchingOptions,
        settings: Mapping[str, TileSetting],
        tiles: TileSet,
        set_for: Callable[[Role], Sequence[WrittenRoom]],
        count_moves: MoveCounter = fewest_moves,
    ) -> None:
        """`settings` are the tiles of the options together with those that the file describes."""
        stitcher = Stitcher(options.rooms, Palette.of(tiles), set_for)
        super().__init__(stitcher, options.player, options.repair, count_moves)
        self.table = table = options.game(settings)
        self.tiles = tiles
        self.heading = min(room.first_row for room in stitcher.templates)
        """A finding about a whole level stands here."""
        self.placed = {
            spelling: each.placed
            for spelling, each in table.tiles.items()
            if isinstance(each, PlacedTileSetting) and each.placed[1]
        }
        has_pieces = any(tile.mechanism or Trait.ICE in tile.traits for tile in tiles.values())
        self.is_strict = bool(has_pieces or self.placed or table.require or table.goal is not Goal.EXIT)
        self.needed = {
            tiles[key]: least
            for key, each in table.tiles.items()
            if (least := each.min) and (Trait.ITEM in tiles[key].traits or each.gives)
        }
        """The player must be able to get to this many of each of these items."""
        if self.is_strict or self.needed:
            self.restart_cost = _FLOODS_A_VERDICT * (2 if table.require else 1)
        self._has_teleports = any(tile.mechanism.teleport for tile in tiles.values())

    def with_effort(self, effort: Effort) -> Self:
        other = copy(self)
        other.effort = effort
        return other

    def grid(self, attempt: Attempt[WrittenRoom]) -> Grid:
        return self.tiles.grid(self.rows(attempt))

    def blueprint(self, attempt: Attempt[WrittenRoom], origins: Sequence[Span | None] = ()) -> Blueprint:
        """Returns the map of an attempt that has its doors, with those as its only start and exit."""
        grid, tiles = self.grid(attempt), self._rolled_tiles
        cells, palette = list(grid.cells), tiles.palette[: len(grid.palette)]
        for end, (x, y) in zip(_ENDS, map(attempt.stitched.board.cell, attempt.doors or ()), strict=True):
            door, under = tiles[end], palette[cells[y * grid.width + x]]
            if under.traits:
                door = replace(door, traits=door.traits | under.traits)
            cells[y * grid.width + x] = len(palette)
            palette.append(door)
        grid = replace(grid, palette=palette, cells=cells)
        origins = origins or Origins(self.stitcher.rooms.size, lambda cell: None)
        return Blueprint("", Definition("rooms", self.table), tiles, grid, origins, self.heading)

    def footholds(self, stitched: Stitched[WrittenRoom], room: int) -> list[int]:
        """A strict table's doors stand on bare floor, so a file that spells them loses nothing under them."""
        places = super().footholds(stitched, room)
        return self._bare(Attempt(stitched, None), places) if self.is_strict else places

    def detour(self, attempt: Attempt[WrittenRoom]) -> int | None:
        return self._unlocked(attempt).moves if self._has_teleports else None

    def finish(self, attempt: Attempt[WrittenRoom], roll: Roll) -> Attempt[WrittenRoom]:
        if not self.is_strict:
            return attempt
        if self.placed:
            attempt = self._with_placed(attempt, roll)
        blueprint = self.blueprint(attempt)
        effort = replace(self.effort, states=min(self.effort.states, STATES_TO_CHECK))
        proof = blueprint.proof(b"", effort)
        assert proof is not None
        is_lost = attempt.fails or fails(blueprint, proof)
        return replace(attempt, fails=is_lost, proof=proof if effort == self.effort else None)

    def _with_placed(self, attempt: Attempt[WrittenRoom], roll: Roll) -> Attempt[WrittenRoom]:
        reached = sorted(set(self._unlocked(attempt).reach.reached).difference(attempt.doors or ()))
        free = self._bare(attempt, attempt.board.footholds(reached, gravity=self.movement.has_gravity))
        placed: dict[int, str] = {}
        is_short = False
        for spelling, (least, most) in self.placed.items():
            number = least + pick(roll(), most - least + 1) if most > least else least
            is_short |= len(free) < least
            for _ in range(min(number, len(free))):
                index = pick(roll(), len(free))
                placed[free[index]], free[index] = spelling, free[-1]
                free.pop()
        return replace(attempt, placed=placed, fails=is_short)

    def _bare(self, attempt: Attempt[WrittenRoom], places: Sequence[int]) -> list[int]:
        """Returns those of some places that hold the empty tile, or the templates' commonest open one."""
        rows, cells = self.rows(attempt), map(attempt.stitched.board.cell, places)
        return [place for place, (x, y) in zip(places, cells, strict=True) if rows[y][x] in self._floor]

    def _unlocked(self, attempt: Attempt[WrittenRoom]) -> Proof:
        """Returns the proof of the way from door to door with every lock open. It never meets its limit."""
        proof, doors = self.blueprint(attempt).proof(b""), attempt.doors
        assert proof is not None
        assert doors is not None
        mechanics = proof.game.mechanics.unlocked()
        game = replace(
            proof.game, starts=doors[:1], goals=doors[1:], items=(), needs_items=False, mechanics=mechanics
        )
        return Proof(game, effort=Effort(2 * MAX_CELLS, self.effort.cancel))

    @cached_property
    def ends(self) -> Mapping[str, Tile | None]:
        """The table has these tiles for the entrance and the exit."""
        return {end: next(iter(self.tiles.having(trait)), None) for end, trait in _ENDS.items()}

    @cached_property
    def _floor(self) -> set[str | None]:
        uses = Counter("".join(row for room in self.stitcher.templates for row in room.rows))
        plain = (key for key, tile in self.tiles.items() if not tile.traits and not tile.mechanism)
        return {self.tiles.empty.spelling, max(plain, key=uses.__getitem__, default=None)}

    @cached_property
    def _rolled_tiles(self) -> TileSet:
        """In a finished level no tile is left to chance, and only the doors are a start or an exit."""
        doors = Trait.START | Trait.EXIT
        tiles = [replace(tile, chance=1, traits=tile.traits & ~doors) for tile in self.tiles.palette]
        for end, trait in _ENDS.items():
            tile = self.ends[end] if self.is_strict else None
            tile = tile or replace(self.tiles.empty, name=end, traits=trait)
            tiles.append(replace(tile, spelling=end, chance=1))
        return TileSet(tiles, tiles[0])
