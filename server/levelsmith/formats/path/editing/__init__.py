"""What an editor can ask of a path."""

from collections.abc import Iterable, Sequence

from levelsmith.formats.editor import Completion, Editor, Hover, Name, Swatch, Symbol, Token
from levelsmith.formats.interface import Neighbours
from levelsmith.formats.path.art import background
from levelsmith.formats.path.editing import completion, hover, layout, names, structure
from levelsmith.formats.path.picture import close_up
from levelsmith.formats.path.rules.review import Review
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Span


class PathEditor(Editor):
    def __init__(self, review: Review, room: str, neighbours: Neighbours) -> None:
        self._review = review
        self._reading = review.reading
        self._room = room
        self._neighbours = neighbours

    def hover(self, offset: int) -> Hover | None:
        return hover.hover(self._review.mesh, offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return completion.completions(self._review, offset)

    def name_at(self, offset: int) -> Name | None:
        return names.name_at(self._reading, offset)

    def symbols(self) -> Sequence[Symbol]:
        return list(structure.symbols(self._reading))

    def folds(self) -> Iterable[Span]:
        return structure.folds(self._reading)

    def tokens(self) -> Iterable[Token]:
        return structure.tokens(self._reading)

    def swatches(self) -> Iterable[Swatch]:
        return structure.swatches(self._reading)

    def close_up(self, offset: int) -> Scene:
        reading = self._reading
        name = names.point_at(reading, offset)
        chosen = reading.points.get(name[0]) if name else reading.statement_at(offset)
        return close_up(self._room, self._review.mesh, chosen, background(self._room, self._neighbours))

    def formatted(self) -> str | None:
        return layout.formatted(self._reading)
