"""This is the picture of a level with its route, or with how far a stuck player gets."""

from levelsmith.formats.game.level import GameLevel
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.grid_scene import grid_scene
from levelsmith.scene.marks import ALARM
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import Tint


def picture(level: GameLevel, query: RouteQuery, answer: Route | None) -> Scene:
    """Without an answer to a query, it shows the level's own route."""
    blueprint, proof = level.blueprint, level.proof
    facts = [f"seed {level.seed}"] if blueprint.chance_tiles else []
    facts.append("{}x{}".format(*level.size))
    if proof is None:
        return grid_scene(level, query, None, facts=facts)
    is_stuck = answer is None and (proof.unreached or not proof.playable)
    reached = map(blueprint.board.cell, proof.everywhere.reached if is_stuck else ())
    return grid_scene(
        level,
        query,
        answer or (level.own_route if blueprint.has_goal else None),
        reached=(cell for cell in reached if cell[1] >= 0),
        tints=[Tint(list(map(blueprint.cell, proof.unreached)), ALARM, meaning="out of reach")],
        facts=facts,
    )
