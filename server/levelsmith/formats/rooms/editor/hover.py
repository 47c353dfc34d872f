"""A hover explains a heading, or a tile and the room that it stands in."""

from collections.abc import Iterator

from levelsmith.formats.rooms import facts
from levelsmith.formats.rooms.editor.names import tile_at
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.tiles import BUILT_IN
from levelsmith.kit.editor import Hover
from levelsmith.tilemap.tile import visible


def hover(file: RoomsFile, offset: int) -> Hover | None:
    for section in file.sections:
        if section.heading and section.set and section.heading.span.holds(offset):
            return Hover(section.heading.span, section.set.heading, _about_set(file, section.set))
    if (span := tile_at(file, offset)) is None:
        return None
    spelling, room = file.source.read(span), file.room_at(offset)
    tile, paragraphs = file.tiles.get(spelling), [" ".join(_about_tile(file, spelling))]
    if room and room.set:
        summary = f"{room.title}: {'; '.join(facts.of_room(file, room))}."
        paragraphs.append(" ".join([summary, *facts.flaws(file, room)]))
    return Hover(span, f"{visible(spelling)} = {tile.name if tile else 'unknown tile'}", paragraphs)


def _about_tile(file: RoomsFile, spelling: str) -> Iterator[str]:
    if spelling not in file.tiles:
        yield "The legend does not describe it, so it is taken as open."
        return
    yield file.tiles[spelling].description
    if spelling in file.options.tiles:
        yield "This is set in levelsmith.toml."
    elif spelling in BUILT_IN:
        yield "It is built in; only levelsmith.toml can change its kind."
    elif file.legend.described[spelling].kind is None:
        yield f"No word of its description gives a kind; [{file.key}.tiles] in levelsmith.toml can."


def _about_set(file: RoomsFile, room_set: RoomSet) -> list[str]:
    needs = f"Free cells must join {room_set.way}." if room_set.needs else "They need no opening."
    return [
        f"Rooms {room_set.purpose}. {needs}",
        f"It has {facts.set_size(file, room_set)}, and is {room_set.digit} in a layout.",
    ]
