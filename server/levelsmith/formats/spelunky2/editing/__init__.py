"""What an editor can ask of a Spelunky 2 file."""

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
from levelsmith.formats.spelunky2.editing import completion, formatting, outline
from levelsmith.formats.spelunky2.editing.hover import Describer
from levelsmith.formats.spelunky2.editing.names import Names
from levelsmith.formats.spelunky2.generate import Generator
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Span


class Spelunky2Editor(Editor):
    def __init__(self, reading: Reading, generator: Callable[[], Generator | None]) -> None:
        self._reading = reading
        self._generator = generator
        self._describer = Describer(reading)
        self._names = Names(reading)

    def hover(self, offset: int) -> Hover | None:
        return self._describer.hover(offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return list(completion.completions(self._reading, offset))

    def signature(self, offset: int) -> Signature | None:
        return completion.signature(self._reading, offset)

    def name_at(self, offset: int) -> Name | None:
        return self._names.at(offset)

    def symbols(self) -> Sequence[Symbol]:
        return outline.symbols(self._reading)

    def folds(self) -> Iterable[Span]:
        return outline.folds(self._reading)

    def links(self) -> Iterable[Link]:
        return outline.links(self._reading)

    def tokens(self) -> Iterable[Token]:
        return outline.tokens(self._reading)

    def hints(self) -> Iterable[Hint]:
        return (
            Hint(room.rows[0].end, f"{room.title}: {', '.join(self._describer.facts(room))}")
            for room in self._reading.outline.rooms
        )

    def seed_search(self, offset: int) -> SeedSearch | None:
        room = self._reading.room_at(offset)
        generator = self._generator() if room else None
        if room is None or generator is None or not generator.has_dice or not generator.can_place(room):
            return None
        return SeedSearch(
            "Generate with this room", lambda level: any(each.span == room.span for each in level.used)
        )

    def close_up(self, offset: int) -> Scene | None:
        room = self._reading.room_at(offset)
        if room is None:
            return None
        facts = [f"line {self._reading.line_of(room)}", *self._describer.facts(room)]
        return picture.close_up(self._reading, room, facts, self._describer.flaws(room))

    def formatted(self) -> str | None:
        return formatting.formatted(self._reading.outline)
