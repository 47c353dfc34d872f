"""Sets the engine to work on a file's rooms, and says in words where a player gets stuck."""

from levelsmith.engine.stitching.builder import Builder
from levelsmith.engine.stitching.obstacles import Cause, Obstacle
from levelsmith.engine.stitching.stitcher import Stitcher
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.play.flood import MoveCounter, fewest_moves

NO_REPAIR = "needed no repair or restart"

_TROUBLES = {
    Cause.NO_FOOTHOLD: "there is nowhere to stand in {room}",
    Cause.NO_WAY_IN: "the player cannot get into {room} by its {edge} edge",
    Cause.NO_WAY_OUT: "the player cannot get out of {room} by its {edge} edge",
    Cause.EXIT_CUT_OFF: "the player cannot get to the exit within {room}",
}


def builder_for(file: RoomsFile, count_moves: MoveCounter = fewest_moves) -> Builder[Room]:
    """For a file that no finding blocks."""
    options = file.options
    stitcher = Stitcher(options.rooms, file.palette, lambda role: file.sets[RoomSet.playing(role)])
    return Builder(stitcher, options.player, options.repair, count_moves)


def trouble(obstacle: Obstacle, room: str) -> str:
    return _TROUBLES[obstacle.cause].format(room=room, edge=obstacle.edge)
