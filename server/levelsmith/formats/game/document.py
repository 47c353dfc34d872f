"""This is the document of a game that a table describes. A format adds only how its files are read."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from levelsmith.engine.level import Metric
from levelsmith.errors import UsageError
from levelsmith.formats.editor import Editor
from levelsmith.formats.game.level import GameLevel, levels_of, metrics_of
from levelsmith.formats.game.model import WrittenMap
from levelsmith.formats.game.options import GameOptions
from levelsmith.formats.game.picture import picture
from levelsmith.formats.game.rules import CHECKS
from levelsmith.formats.game.rules.subject import Subject
from levelsmith.formats.interface import Document
from levelsmith.formats.own import Definition
from levelsmith.formats.painter import GridPainter, Painter
from levelsmith.lint.context import Context
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source


class GameDocument(Document[GameLevel]):
    checks = CHECKS

    def __init__(self, source: Source, definition: Definition[GameOptions], map: WrittenMap | None) -> None:
        """There is no map if a parse error kept it from being read."""
        self.format = definition.name
        self.source = source
        self.definition = definition
        self.map = map

    @property
    def has_dice(self) -> bool:
        return self.map is not None and self.map.has_dice

    @property
    def metrics(self) -> Sequence[Metric]:
        return metrics_of(self.definition.table)

    def subject(self, context: Context) -> Subject | None:
        return Subject(self.map, context) if self.map else None

    def generate(self, seed: int) -> GameLevel:
        return next(self.generate_many(range(seed, seed + 1)))

    def generate_many(self, seeds: range) -> Iterator[GameLevel]:
        blueprint = self.map.blueprint if self.map else None
        assert blueprint is not None
        return levels_of(blueprint, seeds)

    def route(self, level: GameLevel, query: RouteQuery) -> Route:
        if query.walls is None and level.game is None:
            raise UsageError(
                f"the {self.format} format has no movement, and so no routes; "
                f'set movement to "platformer" or "walk" under [{self.definition.key}] in levelsmith.toml'
            )
        return super().route(level, query)

    def picture(self, level: GameLevel, query: RouteQuery) -> Scene:
        return picture(level, query, None if query == RouteQuery() else self.route(level, query))

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.game.editor import GameEditor

        return GameEditor(self.map) if self.map else Editor()

    def painter(self, level: GameLevel) -> Painter:
        assert self.map is not None
        return GridPainter.of_map(self.map.tiles, self.map.text, self.map.width)
