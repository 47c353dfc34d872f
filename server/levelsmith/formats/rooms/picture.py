"""This is the picture of one room."""

from levelsmith.formats.rooms import facts
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.scene.grid_scene import written_scene
from levelsmith.scene.scene import Scene

_ROOM_SCALE = 40
_LARGEST_ROOM = 100


def room_picture(file: RoomsFile, room: Room) -> Scene:
    """Returns a room as it is written, with its chance tiles, and with gaps where it is too small."""
    width, height = size = file.options.size
    return written_scene(
        room.label,
        room.text,
        file.level_tiles,
        size,
        scale=_ROOM_SCALE,
        largest=(max(width, _LARGEST_ROOM), max(height, _LARGEST_ROOM)),
        facts=[f"line {room.line}", *facts.of_room(file, room)],
        warnings=facts.flaws(file, room),
    )
