"""The generator sets the stitching engine to work on a file's rooms."""

from levelsmith.engine.stitching.builder import Builder
from levelsmith.engine.stitching.stitcher import Palette, Stitcher
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.play.flood import MoveCounter, fewest_moves


def builder_for(file: RoomsFile, count_moves: MoveCounter = fewest_moves) -> Builder[Room]:
    """Returns the builder of a file that no finding blocks."""
    options, palette = file.options, Palette.of(file.level_tiles)
    stitcher = Stitcher(options.rooms, palette, lambda role: file.sets[RoomSet.playing(role)])
    return Builder(stitcher, options.player, options.repair, count_moves)
