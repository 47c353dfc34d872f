"""Sokoban as the table that a user would write for it."""

from dataclasses import dataclass

from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.options import GameOptions, MovementKind
from levelsmith.kit.own import Definition
from levelsmith.play.judge import Requirement
from levelsmith.tilemap.kinds import TileKind, TileSetting

FLOORS = " -_"


@dataclass(frozen=True)
class _SokobanOptions(GameOptions):
    is_built_in = True
    allows_spares = False


DEFINITION: Definition[GameOptions] = Definition(
    "sokoban",
    _SokobanOptions(
        many=True,
        pad=" ",
        movement=MovementKind.WALK,
        goal=Goal.TARGETS,
        require=(Requirement.ENCLOSED,),
        tiles={
            "#": TileSetting("wall", TileKind.SOLID),
            **dict.fromkeys(FLOORS, TileSetting("floor")),
            "@": TileSetting("player", TileKind.START),
            "+": TileSetting("player on a target", (TileKind.START, TileKind.TARGET)),
            "$": TileSetting("box", TileKind.BOX),
            "*": TileSetting("box on a target", (TileKind.BOX, TileKind.TARGET)),
            ".": TileSetting("target", TileKind.TARGET),
        },
    ),
)
