"""This is what an editor can ask of a template file."""

from collections.abc import Callable
from functools import partial

from levelsmith.formats.rooms.editor import completion, formatter, hover, names, symbols
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.picture import room_picture
from levelsmith.kit.editor import Editor, SeedSearch


def editor_of(file: RoomsFile, can_generate: Callable[[], bool]) -> Editor:
    def seed_search(offset: int) -> SeedSearch | None:
        room = file.room_at(offset)
        is_used = room and room.set and room.set.is_used_in(*file.options.grid)
        return SeedSearch.for_room(room.span) if room and is_used and can_generate() else None

    return Editor(
        hover=partial(hover.hover, file),
        completions=partial(completion.completions, file),
        name_at=partial(names.name_at, file),
        symbols=lambda: sorted(symbols.symbols(file), key=lambda symbol: symbol.span),
        folds=partial(symbols.folds, file),
        tokens=lambda: sorted(token for token in symbols.tokens(file) if token.start < token.end),
        hints=partial(symbols.hints, file),
        seed_search=seed_search,
        close_up=lambda offset: room_picture(file, room) if (room := file.room_at(offset)) else None,
        formatted=partial(formatter.formatted, file),
    )
