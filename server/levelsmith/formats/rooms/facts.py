"""Hovers, hints and pictures say these things of a room and of a set."""

from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.text.phrases import count, listing, percentage


def of_room(file: RoomsFile, room: Room) -> list[str]:
    if room.set is None:
        return [shape(file, room)]
    chance = file.copies[room.set, room.rows] / len(file.sets[room.set])
    return [f"picked {percentage(chance)} of the time", shape(file, room)]


def shape(file: RoomsFile, room: Room) -> str:
    if room.fits:
        edges = file.openings.open_edges(room)
        return f"open {listing(edges)}" if edges else "closed all round"
    height = file.options.size[1]
    return "wrong width" if len(room.rows) == height else f"{len(room.rows)} of {count(height, 'row')}"


def flaws(file: RoomsFile, room: Room) -> list[str]:
    if not room.fits:
        return ["It is not {}x{}.".format(*file.options.size)]
    return [f"It has no way from {room.set.way}."] if room.set and file.is_sealed(room) else []


def set_size(file: RoomsFile, room_set: RoomSet) -> str:
    size = len(file.sets[room_set])
    return count(size, "room") + (f", {percentage(1 / size)} each" if size > 1 else "")
