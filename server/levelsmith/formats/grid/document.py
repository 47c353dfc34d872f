"""A grid of the user's own tiles, as the rest of Levelsmith sees it."""

from collections.abc import Iterator
from functools import cached_property

from levelsmith.errors import UsageError
from levelsmith.formats.editor import Editor
from levelsmith.formats.grid.generate import World
from levelsmith.formats.grid.level import GridLevel
from levelsmith.formats.grid.options import GridOptions
from levelsmith.formats.grid.picture import picture
from levelsmith.formats.grid.reading import Reading
from levelsmith.formats.grid.rules import CHECKS
from levelsmith.formats.grid.rules.review import Review
from levelsmith.formats.grid.rules.sizes import too_large
from levelsmith.formats.interface import Document, Format, Neighbours
from levelsmith.formats.own import Definition
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.lint.shared import TOO_LARGE
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source


class GridDocument(Document[GridLevel]):
    def __init__(self, source: Source, definition: Definition[GridOptions]) -> None:
        self.format = definition.name
        self.source = source
        self.reading = Reading(source, definition)

    @property
    def has_dice(self) -> bool:
        meanings = self.reading.legend.meanings.values()
        return any(0 < each.chance < 1 and self.reading.uses[each.spelling] for each in meanings)

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.grid.editing import GridEditor

        return GridEditor(self.reading, self._world, has_dice=self.has_dice)

    def check(self, context: Context) -> Iterator[Violation]:
        if not self.reading.is_too_large:
            yield from run_checks(CHECKS, Review(self.reading, context, self._world, self.has_dice), context)
        elif context.wants(TOO_LARGE):
            yield Violation(TOO_LARGE, too_large(self.reading))

    def generate(self, seed: int) -> GridLevel:
        return next(self.generate_many(range(seed, seed + 1)))

    def generate_many(self, seeds: range) -> Iterator[GridLevel]:
        assert self._world is not None
        return map(GridLevel, seeds, self._world.outcomes(seeds))

    def picture(self, level: GridLevel, query: RouteQuery) -> Scene:
        if query != RouteQuery():
            self._require_answer(query)
        return picture(level, query)

    def route(self, level: GridLevel, query: RouteQuery) -> Route:
        self._require_answer(query)
        return level.route_between(*query.ends)[0] if query.ends else level.route

    def _require_answer(self, query: RouteQuery) -> None:
        if query.walls is not None:
            raise self.unsupported("--walls")
        if self.reading.options.player is None:
            raise UsageError(
                f"the {self.format} format has no movement, and so no routes; "
                f'set movement to "platformer" or "walk" under [{self.reading.key}] in levelsmith.toml'
            )

    @cached_property
    def _world(self) -> World | None:
        return World(self.reading) if self.reading.is_readable else None


def _load(source: Source, neighbours: Neighbours, definition: Definition[GridOptions]) -> GridDocument:
    return GridDocument(source, definition)


GRID = Format(_load, CHECKS, GridOptions)
