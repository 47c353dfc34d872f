"""A whole world as one blueprint, so that the same rules play it and the same judge proves it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

from levelsmith.caching import cached_property
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.quest.links import Joint, WrittenLink
from levelsmith.kit.quest.members import Member
from levelsmith.kit.world.picture import TITLE
from levelsmith.kit.world.world import World
from levelsmith.play.map import Map
from levelsmith.text.source import Span
from levelsmith.tilemap.board import Board, board_of
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.textgrid import Origins
from levelsmith.tilemap.tile import Tile
from levelsmith.tilemap.tileset import TileSet


class WorldBlueprint(Blueprint):
    def __init__(
        self,
        world: World,
        members: Mapping[str, Member],
        firsts: Sequence[Member],
        joints: Sequence[Joint],
        ways_out: Sequence[WrittenLink],
    ) -> None:
        """A play begins in any of `firsts`. `ways_out` lead to what is outside the world."""
        self.world, self._members = world, members
        self._maps = {name: each.blueprint for name, each in members.items() if each.blueprint}
        sample = next(iter(self._maps.values()))
        every_tile = chain.from_iterable(
            {id(each.tiles): each.tiles.values() for each in self._maps.values()}.values()
        )
        tiles = TileSet(every_tile, sample.tiles.empty)
        grid = world.atlas.composed(world.grids, tiles.empty)
        heading = (firsts[0] if firsts else members[next(iter(self._maps))]).heading
        origins = Origins((grid.width, grid.height), self._origin)
        super().__init__(TITLE, replace(sample.definition, is_in_world=False), tiles, grid, origins, heading)

        self.links = {
            self.place_of(link.member.name, place): self.place_of(to.name, arrival)
            for link, to, arrival in joints
            for place in link.places
        }
        names = {member.name for member in firsts}
        self.starts = [place for place in self.starts if self.map_of(place) in names]
        self.exits = [place for place in self.exits if place not in self.links]
        if not self.exits and not self.items:
            self.exits = [
                self.place_of(link.member.name, place) for link in ways_out for place in link.places
            ]
        self.under = {
            self.place_of(name, place): tile
            for name, each in self._maps.items()
            for place, tile in each.under.items()
        }

    def _board_of(self, grid: Grid) -> Board:
        """Each map has its own sky and pit on the sheet."""
        return board_of(grid)

    # Between the world and its maps

    def place_of(self, name: str, place: int) -> int:
        return self.board.place(self.world.atlas.on_sheet(name, self._maps[name].board.cell(place)))

    def heading_of(self, name: str) -> Span:
        return self._members[name].heading

    def map_of(self, place: int) -> str | None:
        found = self.world.atlas.locate(self.board.cell(place))
        return found[0] if found else None

    def _own(self, cell: Cell) -> tuple[Member, Blueprint, int] | None:
        """Return the map that holds a cell of the sheet, and its own place for that."""
        name, own = self.world.atlas.locate(cell) or ("", cell)
        if name not in self._maps:
            return None
        return self._members[name], self._maps[name], self._maps[name].board.place(own)

    def _origin(self, cell: Cell) -> Span | None:
        if (found := self._own(cell)) is None:
            return None
        member, blueprint, place = found
        return member.in_world(blueprint.span(place))

    def where(self, place: int) -> str:
        return self.world.where(self.cell(place))

    def caption_of(self, place: int) -> str:
        return self.name_of(place)

    def topic(self, place: int) -> Hashable:
        return place

    # What the maps hold

    def _tiles_at(self, tiles: Collection[Tile]) -> dict[int, Tile]:
        """Each map may have a tile of its own for one spelling."""
        spellings = {tile.spelling for tile in tiles}
        return super()._tiles_at({tile for tile in self.grid.palette if tile.spelling in spellings})

    @cached_property
    def pieces(self) -> Mapping[int, Tile]:
        pieces = {place: self.tile_at(place) for place in self.links}
        for name, each in self._maps.items():
            pieces |= {self.place_of(name, place): tile for place, tile in each.pieces.items()}
        return pieces

    @cached_property
    def uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for each in self._maps.values():
            uses.update(each.uses)
        return uses

    def opened_by(self, switch: int, name: str) -> Sequence[Sequence[int]]:
        """What a switch's own map lacks is looked for in the others. A number is an id only in its own."""
        own = self._things_named(name, [self.map_of(switch) or ""])
        return own or self._things_named(name, () if name.isdigit() else self._maps)

    def _things_named(self, name: str, maps: Collection[str]) -> list[Sequence[int]]:
        return [
            [self.place_of(map, at) for at in places]
            for map in maps
            for places in self._maps[map].named(name)
        ]

    def teleport_ends(self, missing: Collection[int]) -> dict[int, Sequence[int]]:
        """An end in a teleport's own map goes before those in the rest of the world."""
        ends = super().teleport_ends(missing)
        nearby: defaultdict[tuple[str, str | None], list[Sequence[int]]] = defaultdict(list)
        for spelling, doorways in self.doorways(missing).items():
            for doorway in doorways:
                nearby[spelling, self.map_of(doorway[0])].append(doorway)
        for place in [place for place, others in ends.items() if len(others) > 1]:
            doorways = nearby[self.pieces[place].mechanism.teleport or "", self.map_of(place)]
            own = (doorway[0] for doorway in doorways if place not in doorway)
            ends[place] = list(islice(own, 2)) or ends[place]
        return ends | {place: [end] for place, end in self.links.items() if place not in missing}

    def _map(self, missing: Collection[int], exits: Sequence[int]) -> Map:
        return replace(
            super()._map(missing, exits), parts=[self.world.atlas.parts[name] for name in self._maps]
        )
