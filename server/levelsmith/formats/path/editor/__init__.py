"""The answers that a path gives to an editor."""

from collections.abc import Iterable, Sequence

from levelsmith.formats.editor import Completion, Editor, Hover, Name, Swatch, Symbol, Token
from levelsmith.formats.interface import Neighbours
from levelsmith.formats.path.art import background
from levelsmith.formats.path.editor import completion, formatter, hover, names, symbols
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.picture import close_up
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Span


class PathEditor(Editor):
    def __init__(self, mesh: Mesh, room: str, neighbours: Neighbours) -> None:
        self._mesh = mesh
        self._file = mesh.file
        self._room = room
        self._neighbours = neighbours

    def hover(self, offset: int) -> Hover | None:
        return hover.hover(self._mesh, offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return completion.completions(self._mesh, offset)

    def name_at(self, offset: int) -> Name | None:
        return names.name_at(self._file, offset)

    def symbols(self) -> Sequence[Symbol]:
        return list(symbols.symbols(self._file))

    def folds(self) -> Iterable[Span]:
        return symbols.folds(self._file)

    def tokens(self) -> Iterable[Token]:
        return symbols.tokens(self._file)

    def swatches(self) -> Iterable[Swatch]:
        return symbols.swatches(self._file)

    def close_up(self, offset: int) -> Scene:
        file = self._file
        name = names.point_at(file, offset)
        chosen = file.points.get(name[0]) if name else file.statement_at(offset)
        return close_up(self._room, self._mesh, chosen, background(self._room, self._neighbours))

    def formatted(self) -> str | None:
        return formatter.formatted(self._file)
