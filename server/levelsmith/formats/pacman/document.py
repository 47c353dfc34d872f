"""Presents a JMaPacman map to the rest of Levelsmith.

What draws, routes or edits is imported when it is first used, so that `check` does not wait for it.
"""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from levelsmith.formats.pacman.folder import map_name
from levelsmith.formats.pacman.level import METRICS, PacmanLevel
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules import CHECKS
from levelsmith.formats.pacman.rules.layout import RAGGED_ROW
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.tiles import FOODS
from levelsmith.kit.capabilities import HasOverview, Paints
from levelsmith.kit.interface import Document, Format, Neighbours, Unjudged
from levelsmith.kit.world.world import Doorway, Plan, World
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import Route, RouteQuery
from levelsmith.text.source import Source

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
        return self._subject.folder.is_link_target(name, [each.value.text for each in self._model.mapchanges])

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return self._model.errors

    def subject(self, context: Context) -> PacmanSubject:
        return self._subject if context.wants(RAGGED_ROW) else self._subject.unmerged

    def unjudged(self) -> Iterable[Unjudged]:
        maze = self._subject.unmerged.maze
        has_food = maze is not None and maze.count("".join(FOODS))
        return () if has_food or self.blocked else [Unjudged.NOTHING_TO_WIN]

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
        from levelsmith.formats.pacman.picture import STYLE
        from levelsmith.kit.world.picture import overview

        return overview(
            self._world, STYLE, list(filter(self._subject.folder.is_unreached, self._world.leads))
        )

    def whole_world(self) -> Document[Any] | None:
        from levelsmith.formats.pacman.picture import STYLE
        from levelsmith.kit.world.linked import LinkedWorld

        if not self._subject.folder.world.leads.get(self.source.id):
            return None
        return LinkedWorld.entered_from(self, self._world, self.source.id, STYLE)

    @cached_property
    def _world(self) -> World:
        saved = self._subject.folder.world
        leads = {file: saved.leads.get(file, ()) for file in sorted({*saved.leads, self.source.id})}
        return World(leads, saved.first, self._plan_of)

    def _plan_of(self, file: str) -> Plan:
        from levelsmith.formats.pacman.picture import drawn

        folder = self._subject.folder
        source = self.source if file == self.source.id else folder.read(file) or Source(file, "")
        document = PacmanDocument(source, self._neighbours, None)
        model, level, doorways = document._model, document.generate(0), []
        for zone, option in enumerate(model.served):
            target = folder.resolve(option.value.text)
            if target and target in folder.world.leads and zone in model.zones:
                doorways.append(Doorway(model.zones[zone], target))
        if document.blocked:
            return Plan(map_name(file), level.size, None, doorways)
        return Plan(map_name(file), level.size, partial(drawn, level), doorways, level.verdict.map)

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.formats.pacman.editor import PacmanEditor

        return PacmanEditor(self._subject)

    def painter(self, level: PacmanLevel) -> "Painter":
        from levelsmith.formats.pacman.painter import painter_of

        return painter_of(self._model)


PACMAN = Format(PacmanDocument, CHECKS)
