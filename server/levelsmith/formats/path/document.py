"""A walk path, as the rest of Levelsmith sees it."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from levelsmith.formats.path import converter
from levelsmith.formats.path.art import background, is_background, room_of
from levelsmith.formats.path.level import METRICS, PathLevel, WalkablePath
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.model import PathFile
from levelsmith.formats.path.rules import CHECKS
from levelsmith.kit.capabilities import Conversion, Converts, Paints
from levelsmith.kit.interface import Format, Neighbours
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import Route, RouteQuery
from levelsmith.text.source import Source, Span

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.painter import Painter
    from levelsmith.scene.scene import Scene


class PathDocument(Converts[PathLevel], Paints[PathLevel]):
    format = "path"
    checks = CHECKS
    metrics = METRICS
    conversions = ("json",)
    has_dice = True
    is_generator = False
    routes_despite_errors = False

    def __init__(self, source: Source, neighbours: Neighbours, options: None) -> None:
        self.source = source
        self._neighbours = neighbours
        self._room = room_of(source.id)
        self._file = PathFile(source)

    @property
    def comments(self) -> Iterable[Span]:
        return self._file.comments

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return self._file.errors()

    @property
    def converted_name(self) -> str:
        return f"{self._room}.path.json"

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.formats.path.editor import PathEditor

        return PathEditor(self._mesh, self._room, self._neighbours)

    @cached_property
    def _walkable(self) -> WalkablePath:
        return WalkablePath(self._room, self._mesh)

    @cached_property
    def _mesh(self) -> Mesh:
        return Mesh(self._file)

    def subject(self, context: Context) -> Mesh:
        return self._mesh

    def painter(self, level: PathLevel) -> "Painter":
        from levelsmith.formats.path.editor.painter import PathPainter

        return PathPainter(self._mesh, self._room, self._neighbours)

    def reads(self, name: str) -> bool:
        return is_background(self._room, name)

    def generate(self, seed: int) -> PathLevel:
        return PathLevel(self._walkable, seed)

    def picture(self, level: PathLevel, query: RouteQuery) -> "Scene":
        from levelsmith.formats.path.picture import picture

        return picture(level, self.route(level, query), query.ends, background(self._room, self._neighbours))

    def route(self, level: PathLevel, query: RouteQuery) -> Route:
        if query.walls is not None:
            raise self.unsupported("--walls")
        return level.route_between(*query.ends) if query.ends else level.own_route

    def convert(self, to: str) -> Conversion:
        return converter.to_json(self._mesh)


PATH = Format(PathDocument, CHECKS)
