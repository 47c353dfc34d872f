"""A whole world as a document of one level, which `route --world` and Play take in place of one map's."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from levelsmith.errors import UsageError
from levelsmith.kit.interface import Document, OwnLevel
from levelsmith.kit.world.world import World
from levelsmith.play.route import Route, RouteQuery, route_by_moves
from levelsmith.text.source import Source


class WholeWorld(Document[OwnLevel]):
    def __init__(self, part: Document[Any], world: World) -> None:
        """`part` is the document of the map that was opened."""
        self.format, self.source, self.effort = part.format, part.source, part.effort
        self.world = world
        self._part = part

    @property
    def sources(self) -> Mapping[str, Source]:
        return self._part.sources

    def route(self, level: OwnLevel, query: RouteQuery) -> Route:
        """Each point is a cell of its own map, and `maps` names those in the order visited."""
        if query.ends or query.walls is not None:
            raise UsageError("--world gives the way through the whole game, so it goes only with --moves")
        if level.verdict is None:
            raise UsageError(f"the {self.format} format has no movement, and so no routes")
        route = level.own_route
        if query.moves is not None:
            route = route_by_moves(level.verdict.rules, query.moves, self.world.where)
        located = list(filter(None, (self.world.atlas.locate((int(x), int(y))) for x, y in route.points)))
        maps = [self.world.plans[key].name for key, _ in groupby(key for key, _ in located)]
        return replace(route, points=[cell for _, cell in located], details={**route.details, "maps": maps})
