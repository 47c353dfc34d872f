"""This is what an editor can ask of a template file."""

from collections.abc import Callable, Iterable, Sequence

from levelsmith.formats.editor import Completion, Editor, Hint, Hover, Name, SeedSearch, Symbol, Token
from levelsmith.formats.rooms.editor import completion, formatter, hover, names, symbols
from levelsmith.formats.rooms.level import RoomsLevel
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.picture import room_picture
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Span


class RoomsEditor(Editor):
    def __init__(self, file: RoomsFile, can_generate: Callable[[], bool]) -> None:
        self._file = file
        self._can_generate = can_generate

    def hover(self, offset: int) -> Hover | None:
        return hover.hover(self._file, offset)

    def completions(self, offset: int) -> Sequence[Completion]:
        return list(completion.completions(self._file, offset))

    def name_at(self, offset: int) -> Name | None:
        return names.name_at(self._file, offset)

    def symbols(self) -> Sequence[Symbol]:
        return sorted(symbols.outline(self._file), key=lambda symbol: symbol.span)

    def folds(self) -> Iterable[Span]:
        return symbols.folds(self._file)

    def tokens(self) -> Iterable[Token]:
        return sorted(token for token in symbols.tokens(self._file) if token.start < token.end)

    def hints(self) -> Iterable[Hint]:
        return symbols.hints(self._file)

    def seed_search(self, offset: int) -> SeedSearch | None:
        room = self._file.room_at(offset)
        if not (room and room.set and room.set.is_used_in(*self._file.options.grid) and self._can_generate()):
            return None

        def accepts(level: RoomsLevel) -> bool:
            # Only Random rooms stand off the route, so any other that is in the level is on it.
            return any(each.span == room.span for each in level.rooms)

        return SeedSearch("Generate with this room", accepts)

    def close_up(self, offset: int) -> Scene | None:
        room = self._file.room_at(offset)
        return room_picture(self._file, room) if room else None

    def formatted(self) -> str | None:
        return formatter.formatted(self._file)
