"""Which rules a table's movement gives to a map."""

from dataclasses import replace
from typing import Any

from levelsmith.play.changing_jumps import ChangingRules
from levelsmith.play.map import Map
from levelsmith.play.movement import Movement
from levelsmith.play.rules import Rules
from levelsmith.play.tile_rules import TileRules


def rules_of(map: Map, movement: Movement) -> Rules[Any]:
    mechanics = map.mechanics
    if powers := movement.powers.intersection(
        thing for gift in mechanics.gifts.values() for thing, _ in gift
    ):
        map = replace(map, mechanics=replace(mechanics, powers=powers))
    if movement.physics:
        from levelsmith.play.physics.rules import PhysicsRules

        return PhysicsRules(map, movement.physics)
    if powers or mechanics.crumbling or (mechanics.tracks and not movement.rise):
        return ChangingRules(map, movement)
    return TileRules(map, movement)
