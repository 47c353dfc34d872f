"""A template that knows its text, so that findings and strokes can go back to it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from levelsmith.generators.level import Ingredient
from levelsmith.generators.stitching.stitcher import RoomTemplate
from levelsmith.text.source import Span
from levelsmith.tilemap.textgrid import CharacterGrid


@dataclass(frozen=True, eq=False)
class WrittenRoom(RoomTemplate, ABC):
    text: CharacterGrid
    span: Span

    @property
    @abstractmethod
    def title(self) -> str:
        """Messages call the room by this."""

    @property
    @abstractmethod
    def label(self) -> str:
        """Pictures and `--room` call the room by this."""

    @property
    @abstractmethod
    def digit(self) -> str:
        """The room's set in a level's layout."""

    @property
    def first_row(self) -> Span:
        """A finding about the whole room stands here, where a comment can silence it."""
        return self.text.row_span(0)

    @property
    def line(self) -> int:
        return self.text.source.position(self.span.start).line

    @property
    def ingredient(self) -> Ingredient:
        return Ingredient(self.span, self.title)
