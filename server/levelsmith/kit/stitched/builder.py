"""The builder that holds stitched levels to what their game's table asks.

After repair, each tile with `place` takes, in the table's order, one roll for its number if that is a range,
and one for each cell. That must never change.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from levelsmith.caching import cached_property
from levelsmith.generators.dice import pick
from levelsmith.generators.stitching.builder import Attempt, Builder
from levelsmith.generators.stitching.room_grid import Roll, RoomRole
from levelsmith.generators.stitching.stitcher import Palette, Stitched, Stitcher
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.counts import count_name
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.own import Definition
from levelsmith.kit.stitched.options import PlacedTileSetting, StitchingOptions
from levelsmith.kit.stitched.room import WrittenRoom
from levelsmith.lint.shared import OPEN_BORDER, SEALED_AREA, SOFT_LOCK, UNDECIDED
from levelsmith.play.effort import STATES_TO_SAMPLE, Effort
from levelsmith.play.games import rules_of
from levelsmith.play.judge import Requirement, Verdict, judge
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.textgrid import Origins
from levelsmith.tilemap.tile import PIECES, Tile, Trait
from levelsmith.tilemap.tileset import TileSet

REQUIRED_RULES = {
    Requirement.NO_SOFT_LOCK: SOFT_LOCK,
    Requirement.ENCLOSED: OPEN_BORDER,
    Requirement.CONNECTED: SEALED_AREA,
}
_ENDS = {"entrance": Trait.START, "exit": Trait.EXIT}


class GameBuilder(Builder[WrittenRoom]):
    def __init__(
        self,
        options: StitchingOptions,
        settings: Mapping[str, TileSetting],
        tiles: TileSet,
        set_for: Callable[[RoomRole], Sequence[WrittenRoom]],
    ) -> None:
        """`settings` are the tiles of the options together with those that the file describes."""
        stitcher = Stitcher(options.rooms, Palette.of(tiles), set_for)
        super().__init__(stitcher, options.player, options.repair)
        self.table = table = options.game(settings)
        self.tiles = tiles
        self.heading = min(room.first_row for room in stitcher.templates)
        """Where a finding about a whole level stands."""
        self.ends = {end: next(iter(tiles.having(trait)), None) for end, trait in _ENDS.items()}
        """The table's tiles for the entrance and the exit."""
        self.placed = {
            spelling: each.placed
            for spelling, each in table.tiles.items()
            if isinstance(each, PlacedTileSetting) and each.placed[1]
        }
        self.required = [rule for wanted, rule in REQUIRED_RULES.items() if wanted in table.require]
        """A level that breaks one of these rules is started afresh."""
        has_pieces = any(tile.mechanism or tile.traits & (PIECES ^ Trait.TARGET) for tile in tiles.values())
        self._asks_more = bool(has_pieces or self.placed or table.require or table.goal is not Goal.EXIT)
        self._has_aids = any(map(self._is_an_aid, tiles.values()))
        self._has_one_ways = any(
            tile.mechanism.one_way or Trait.ICE in tile.traits for tile in tiles.values()
        )

    @property
    def advice(self) -> str:
        if self.movement.has_gravity:
            return f"open a way through the room; {self.movement.advice}"
        return "open a way through the room that meets its neighbors' openings"

    def grid(self, attempt: Attempt[WrittenRoom]) -> Grid:
        return self.tiles.grid(self.rows(attempt))

    def counts(self, attempt: Attempt[WrittenRoom]) -> dict[str, int]:
        """Return the `count.NAME` metrics of an attempt."""
        cells, counts = "".join(self.spellings(attempt)), dict.fromkeys(self._counted.values(), 0)
        for spelling, name in self._counted.items():
            counts[name] += cells.count(spelling)
        return counts

    def first_use(self, tile: Tile) -> Span:
        texts = (room.text for room in self.stitcher.templates if tile.spelling in room.text.uses)
        return min((text.span_of(next(text.cells_of(tile.spelling))) for text in texts), default=self.heading)

    def blueprint(self, attempt: Attempt[WrittenRoom], origins: Sequence[Span | None] = ()) -> Blueprint:
        """Return the map as the game's own file has it: a door that has a tile replaces what is under it."""
        grid, tiles = self.grid(attempt), self._rolled_tiles
        cells, palette = list(grid.cells), tiles.palette[: len(grid.palette)]
        for end, (x, y) in zip(_ENDS, map(attempt.stitched.board.cell, attempt.doors or ()), strict=False):
            door, under = tiles[end], palette[cells[y * grid.width + x]]
            cells[y * grid.width + x] = len(palette)
            palette.append(door if self.ends[end] else replace(door, traits=door.traits | under.traits))
        grid = replace(grid, palette=palette, cells=cells)
        origins = origins or Origins(self.stitcher.rooms.size, lambda cell: None)
        return Blueprint("", Definition("rooms", self.table), tiles, grid, origins, self.heading)

    def verdict(self, attempt: Attempt[WrittenRoom], effort: Effort) -> Verdict:
        """Return the verdict on a finished attempt, and keep what the builder has learnt of it."""
        is_known = attempt.is_judged or (
            self._is_only_a_crossing(attempt) and Trait.ITEM not in self.tiles.traits
        )
        if is_known and effort.states >= STATES_TO_SAMPLE:
            attempt.verdict.extend(effort)
            return attempt.verdict
        return self._judged(attempt, effort)

    def footholds(self, stitched: Stitched[WrittenRoom], room: int) -> list[int]:
        """Where a table asks for more than a way out, doors stand on bare floor. Seeds depend on that."""
        places = super().footholds(stitched, room)
        return self._bare(stitched, self.stitcher.spellings(stitched), places) if self._asks_more else places

    def has_detour(self, attempt: Attempt[WrittenRoom]) -> bool:
        return self._has_aids and self._unlocked(attempt).can_win is not False

    def finish(self, attempt: Attempt[WrittenRoom], roll: Roll) -> Attempt[WrittenRoom]:
        """The search's limit is fixed, so that no option changes a level. One that is undecided is kept."""
        if self._is_only_a_crossing(attempt):
            return attempt
        if self.placed:
            attempt = self._with_placed(attempt, roll)
        verdict = self._judged(attempt, replace(attempt.verdict.effort, states=STATES_TO_SAMPLE))
        broken = {
            fault.rule for fault in verdict.faults(lambda rule: rule is UNDECIDED or rule in self.required)
        }
        fails = attempt.fails or verdict.playable is False or bool(broken - {UNDECIDED})
        return replace(attempt, verdict=verdict, fails=fails, is_judged=UNDECIDED not in broken)

    def _is_an_aid(self, tile: Tile) -> bool:
        """Say whether a tile may take the player where the bare board does not."""
        does, traits = tile.mechanism, tile.traits & (Trait.TRACK | Trait.CRUMBLING)
        return bool(
            does.teleport or does.spring or self.movement.powers.intersection(dict(does.gives)) or traits
        )

    def _is_only_a_crossing(self, attempt: Attempt[WrittenRoom]) -> bool:
        doors, cells = (
            zip(self.ends.values(), attempt.doors or (), strict=False),
            attempt.stitched.board.cells,
        )
        return not self._asks_more and not any(tile and cells[place] for tile, place in doors)

    def _judged(self, attempt: Attempt[WrittenRoom], effort: Effort) -> Verdict:
        return self.blueprint(attempt).verdict(b"", effort) or attempt.verdict

    def _with_placed(self, attempt: Attempt[WrittenRoom], roll: Roll) -> Attempt[WrittenRoom]:
        reached = sorted(set(self._unlocked(attempt).reach.reached).difference(attempt.doors or ()))
        footholds = attempt.board.footholds(reached, gravity=self.movement.has_gravity)
        free = self._bare(attempt.stitched, self.spellings(attempt), footholds)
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

    def _bare(
        self, stitched: Stitched[WrittenRoom], spellings: Sequence[str], places: Sequence[int]
    ) -> list[int]:
        """Return those of some places that hold the empty tile, or the templates' commonest open one."""
        width, cells = stitched.board.width, map(stitched.board.cell, places)
        return [
            at for at, (x, y) in zip(places, cells, strict=True) if spellings[y * width + x] in self._floor
        ]

    def _unlocked(self, attempt: Attempt[WrittenRoom]) -> Verdict:
        """Return the verdict on the way from door to door with every lock open."""
        crossing = attempt.verdict
        if not self._has_aids and not self._has_one_ways:
            return crossing
        mechanics = self._judged(attempt, crossing.effort).map.mechanics.unlocked()
        return judge(
            rules_of(replace(crossing.map, mechanics=mechanics), self.movement), effort=crossing.effort
        )

    @cached_property
    def _counted(self) -> Mapping[str, str]:
        """The name of the metric that counts each spelling."""
        return {spelling: count_name(each.title) for spelling, each in self.table.tiles.items()}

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
            tile = self.ends[end] or replace(self.tiles.empty, name=end, traits=trait)
            tiles.append(replace(tile, spelling=end, chance=1))
        return TileSet(tiles, tiles[0])
