"""A world whose maps are judged one by one, and played from each to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from levelsmith.caching import cached_property
from levelsmith.generators.level import Level, Problem
from levelsmith.kit.interface import Document
from levelsmith.kit.world.picture import TITLE, annotated
from levelsmith.kit.world.whole import WholeWorld
from levelsmith.kit.world.world import World
from levelsmith.play.effort import Effort
from levelsmith.play.judge import Verdict, judge
from levelsmith.play.links import follow
from levelsmith.play.map import Map
from levelsmith.play.mechanics import Mechanics
from levelsmith.play.route import Route, RouteQuery, no_play, route_by_moves, route_of
from levelsmith.play.tile_rules import TileRules
from levelsmith.scene.grid_scene import Style, grid_scene
from levelsmith.scene.scene import Scene
from levelsmith.tilemap.board import PORTAL, board_of
from levelsmith.tilemap.grid import Grid

_VISIT = (("maps visited", 1),)


class LinkedLevel(Level):
    """The player sets out from one map, and wins with every item of those ahead, or else by visiting them."""

    name = TITLE
    origins = ()
    problems: Sequence[Problem] = ()
    metrics: Mapping[str, float] = {}
    details: Mapping[str, object] = {}

    def __init__(self, world: World, first: str, seed: int, effort: Effort) -> None:
        self.seed = seed
        self._world, self._first, self._effort = world, first, effort

    @property
    def size(self) -> tuple[int, int]:
        return self._world.atlas.size

    @cached_property
    def grid(self) -> Grid:
        return self._world.atlas.composed(self._world.grids)

    @cached_property
    def verdict(self) -> Verdict:
        world, board = self._world, board_of(self.grid)
        maps = {key: map for key in world.grids if (map := world.plans[key].map)}
        cells, teleports = bytearray(board.cells), {}

        def on_sheet(key: str, places: Sequence[int]) -> list[int]:
            return [board.place(world.atlas.on_sheet(key, maps[key].board.cell(at))) for at in places]

        for key, map in maps.items():
            tops = [map.board.place((x, 0)) for x in range(map.board.width)]
            for own, top in zip(tops, on_sheet(key, tops), strict=True):
                cells[top : top + map.board.height] = map.board.cells[own : own + map.board.height]
            for doorway in world.plans[key].doorways:
                if arrival := world.arrival_of(doorway):
                    for place in on_sheet(key, [map.board.place(cell) for cell in doorway.cells]):
                        teleports[place] = board.place(arrival)
                        cells[place] &= ~PORTAL
        ahead = [key for key in follow([self._first], world.leads.__getitem__) if key in maps]
        items = [place for key in ahead for place in on_sheet(key, maps[key].items)]
        visits = (
            [] if items else [place for key in ahead[1:] for place in on_sheet(key, maps[key].starts[:1])]
        )
        mechanics = Mechanics(gifts=dict.fromkeys(visits, _VISIT), teleports=teleports)
        starts = on_sheet(self._first, maps[self._first].starts)
        whole = Map(board._replace(cells=cells), starts, None, items or visits, mechanics)
        return judge(TileRules(whole), effort=self._effort)

    @property
    def own_route(self) -> Route:
        verdict = self.verdict
        if verdict.solution:
            return route_of(verdict.rules, verdict.solution.play)
        if verdict.can_win is False:
            return no_play("no one play gets through all the maps that this one leads to")
        return no_play("no way through the world is known within the limit; --states raises it")


class LinkedWorld(WholeWorld[LinkedLevel]):
    def __init__(self, part: Document[Any], world: World, first: str, style: Style) -> None:
        super().__init__(part, world)
        self._first, self._style = first, style

    @classmethod
    def entered_from(
        cls, part: Document[Any], world: World, first: str, style: Style
    ) -> "LinkedWorld | None":
        """Return None unless a map has a start, and a link to another that has one."""
        plan = world.plans[first]
        can_start = first in world.grids and plan.map and plan.map.starts
        return (
            cls(part, world, first, style)
            if can_start and any(map(world.arrival_of, plan.doorways))
            else None
        )

    def generate(self, seed: int) -> LinkedLevel:
        return LinkedLevel(self.world, self._first, seed, self.effort)

    def picture(self, level: LinkedLevel, query: RouteQuery) -> Scene:
        route = None if query.moves is None else route_by_moves(level.verdict.rules, query.moves)
        scene = grid_scene(level, query, route, self._style, lines=(), legend=())
        return annotated(replace(scene, ruled=False), self.world, self._style, ())
