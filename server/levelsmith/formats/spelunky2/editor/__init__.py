"""These are the answers that a Spelunky 2 file gives to an editor."""

from collections.abc import Callable
from functools import partial

from levelsmith.formats.spelunky2.editor import completion, formatter, symbols
from levelsmith.formats.spelunky2.editor.hover import Describer
from levelsmith.formats.spelunky2.editor.names import Names
from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.kit.editor import Editor, Hint, SeedSearch


def editor_of(file: Spelunky2File, can_place: Callable[[Room], bool]) -> Editor:
    describer = Describer(file)

    def seed_search(offset: int) -> SeedSearch | None:
        room = file.room_at(offset)
        return SeedSearch.for_room(room.span) if room and can_place(room) else None

    return Editor(
        hover=describer.hover,
        completions=partial(completion.completions, file),
        signature=partial(completion.signature, file),
        name_at=Names(file).at,
        symbols=partial(symbols.symbols, file),
        folds=partial(symbols.folds, file),
        links=partial(symbols.links, file),
        tokens=partial(symbols.tokens, file),
        hints=lambda: (Hint(room.rows[0].end, describer.summary(room)) for room in file.outline.rooms),
        seed_search=seed_search,
        close_up=lambda offset: describer.picture(room) if (room := file.room_at(offset)) else None,
        formatted=partial(formatter.formatted, file.outline),
    )
