"""The generator sets the stitching engine to work on a file's rooms."""

from levelsmith.engine.stitching.stitcher import Palette, Stitcher
from levelsmith.formats.game.stitched.builder import GameBuilder
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.play.flood import MoveCounter, fewest_moves


def builder_for(file: RoomsFile, count_moves: MoveCounter = fewest_moves) -> GameBuilder[Room]:
    """Returns the builder of a file that no finding blocks."""
    options, tiles, heading = file.options, file.level_tiles, file.rooms[0].first_row
    stitcher = Stitcher(options.rooms, Palette.of(tiles), lambda role: file.sets[RoomSet.playing(role)])
    table = options.game(file.legend.settings, options.player)
    return GameBuilder(stitcher, table, tiles, file.uses, options.repair, heading, count_moves)
