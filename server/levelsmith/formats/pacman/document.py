"""Presents a JMaPacman map to the rest of Levelsmith.

What draws, routes or edits is imported when it is first used, so that `check` does not wait for it.
"""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from levelsmith.formats.pacman.level import METRICS, PacmanLevel
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules import CHECKS
from levelsmith.formats.pacman.rules.layout import RAGGED_ROW
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.tiles import TILES
from levelsmith.formats.pacman.world import map_name
from levelsmith.kit.capabilities import HasOverview, Paints
from levelsmith.kit.interface import Format, Neighbours
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import Route, RouteQuery
from levelsmith.text.source import Source
from levelsmith.tilemap.grid import Cell

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.painter import Painter
    from levelsmith.scene.scene import Scene


class PacmanDocument(HasOverview[PacmanLevel], Paints[PacmanLevel]):
    format = "pacman"
    checks = CHECKS
    metrics = METRICS

    def __init__(self, source: Source, neighbours: Neighbours, options: None) -> None:
        self.source = source
        self._neighbours = neighbours
        self._model = PacmanMap(source)
        self._subject = PacmanSubject(self._model, neighbours)

    def reads(self, name: str) -> bool:
        return self._subject.world.is_link_target(name, [each.value.text for each in self._model.mapchanges])

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return self._model.errors

    def subject(self, context: Context) -> PacmanSubject:
        return self._subject if context.wants(RAGGED_ROW) else self._subject.unmerged

    def generate(self, seed: int) -> PacmanLevel:
        return PacmanLevel(self._subject.unmerged, seed)

    def route(self, level: PacmanLevel, query: RouteQuery) -> Route:
        if query == RouteQuery():
            raise self.unsupported("a route without ends: a map has no finish, so give --from and --to")
        return super().route(level, query)

    def picture(self, level: PacmanLevel, query: RouteQuery) -> "Scene":
        from levelsmith.formats.pacman.picture import picture

        return picture(level, query, None if query == RouteQuery() else self.route(level, query))

    def overview(self) -> "Scene":
        from levelsmith.formats.pacman.picture import STYLE, drawn
        from levelsmith.scene.world_scene import WorldLevel, world_scene

        world, levels = self._subject.world, {}
        for file in sorted({*world.links, self.source.id}, key=lambda each: (each != world.first, each)):
            source = self.source if file == self.source.id else world.read(file) or Source(file, "")
            document = PacmanDocument(source, self._neighbours, None)
            model, level = document._model, document.generate(0)
            exits: dict[str, list[Cell]] = {}
            for zone, option in enumerate(model.served):
                target = world.resolve(option.value.text)
                if target and target in world.links and zone in model.zones:
                    exits.setdefault(target, []).extend(model.zones[zone])
            draw = None if document.blocked else partial(drawn, level)
            levels[file] = WorldLevel(map_name(file), level.size, draw, exits, world.is_unreached(file))
        return world_scene("World", levels, STYLE)

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.formats.pacman.editor import PacmanEditor

        return PacmanEditor(self._subject)

    def painter(self, level: PacmanLevel) -> "Painter":
        from levelsmith.kit.painter import GridPainter

        return GridPainter.of_map(TILES, self._model.drawing, level.size[0])


PACMAN = Format(PacmanDocument, CHECKS)
