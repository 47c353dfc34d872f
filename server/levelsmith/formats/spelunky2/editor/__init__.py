"""The answers that a Spelunky 2 file gives to an editor."""

from collections.abc import Callable, Iterable, Sequence

from levelsmith.formats.editor import (
    Completion,
    Editor,
    Hint,
    Hover,
    Link,
    Name,
    SeedSearch,
    Signature,
    Symbol,
    Token,
)
from levelsmith.formats.spelunky2 import picture
from levelsmith.formats.spelunky2.editor import completion, formatter, symbols
from levelsmith.formats.spelunky2.editor.hover import Describer
from levelsmith.formats.spelunky2.editor.names import Names
from levelsmith.formats.spelunky2.generator import Generator
from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Span


class Spelunky2Editor(Editor):
    def __init__(self, file: Spelunky2File, generator: Callable[[], Generator | None]) -> None:
        self._file = file
        self._generator = generator
        self._describer = Describer(file)
        self._names = Names(file)

    def hover(self, offset: int) -> Hover | None:
        return self._describer.hover(offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return list(completion.completions(self._file, offset))

    def signature(self, offset: int) -> Signature | None:
        return completion.signature(self._file, offset)

    def name_at(self, offset: int) -> Name | None:
        return self._names.at(offset)

    def symbols(self) -> Sequence[Symbol]:
        return symbols.symbols(self._file)

    def folds(self) -> Iterable[Span]:
        return symbols.folds(self._file)

    def links(self) -> Iterable[Link]:
        return symbols.links(self._file)

    def tokens(self) -> Iterable[Token]:
        return symbols.tokens(self._file)

    def hints(self) -> Iterable[Hint]:
        return (Hint(room.rows[0].end, self._describer.summary(room)) for room in self._file.outline.rooms)

    def seed_search(self, offset: int) -> SeedSearch | None:
        room = self._file.room_at(offset)
        generator = self._generator() if room else None
        if not (room and generator and generator.has_dice and generator.can_place(room)):
            return None
        return SeedSearch("Generate with this room", lambda level: room.span in dict(level.ingredients))

    def close_up(self, offset: int) -> Scene | None:
        room = self._file.room_at(offset)
        return self.picture_of(room) if room else None

    def picture_of(self, room: Room) -> Scene:
        facts = [f"line {self._file.line_of(room)}", *self._describer.facts(room)]
        return picture.close_up(self._file, room, facts, self._describer.flaws(room))

    def formatted(self) -> str | None:
        return formatter.formatted(self._file.outline)
