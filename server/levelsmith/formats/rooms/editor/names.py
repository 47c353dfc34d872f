"""A tile is a name: the legend defines it, the rooms use it, and it can be renamed."""

from collections.abc import Sequence
from functools import partial

from levelsmith.errors import UsageError
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.tiles import BUILT_IN
from levelsmith.kit.editor import Name
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Source, Span


def tile_at(file: RoomsFile, offset: int) -> Span | None:
    """Returns the tile at an offset, in a room or where the legend describes it."""
    if (room := file.room_at(offset)) and (cell := room.text.cell_at(offset)):
        return room.text.span_of(cell)
    return next((entry.span for entry in file.legend.entries if entry.span.holds(offset)), None)


def name_at(file: RoomsFile, offset: int) -> Name | None:
    if (span := tile_at(file, offset) or tile_at(file, offset - 1)) is None:
        return None
    spelling = file.source.read(span)
    entry = file.legend.described.get(spelling)
    definitions = [entry.span] if entry else []
    uses = [room.text.span_of(cell) for room in file.templates for cell in room.text.cells_of(spelling)]
    rename = partial(_rename, file, spelling, [*definitions, *uses])
    return Name(span, definitions, uses, rename, config_key=("tiles", spelling))


def _rename(file: RoomsFile, old: str, spans: Sequence[Span], new: str) -> list[Edit]:
    if old in BUILT_IN or old in file.options.tiles:
        where = "built in" if old in BUILT_IN else "set in levelsmith.toml"
        raise UsageError(f"{quote(old)} is {where}, so it cannot be renamed here")
    if len(new) != 1 or new.isspace() or not new.isprintable():
        raise UsageError("a tile is one character that can be seen")
    if new != old and new in file.level_tiles:
        raise UsageError(f"{quote(new)} is already a tile")
    edits = [Edit(span, new) for span in spans]
    after = RoomsFile(Source(file.source.id, apply_edits(file.source.text, edits)), file.options)
    same_rooms = [room.span for room in after.rooms] == [room.span for room in file.rooms]
    if not same_rooms or len(after.tiles) != len(file.tiles):
        raise UsageError(f"with {quote(new)} as a tile, a row or the legend would read as something else")
    return edits
