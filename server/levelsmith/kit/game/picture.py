"""This is the picture of a level with its solution, or with how far a stuck player gets."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from levelsmith.kit.game.goals import Requirement
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.requirements import sealed_areas
from levelsmith.play.proof import Proof
from levelsmith.play.replay import Replay, play
from levelsmith.play.route import Point, Route, RouteQuery
from levelsmith.play.warehouse import dead_cells
from levelsmith.scene.grid_scene import grid_scene
from levelsmith.scene.marks import ALARM, ROUTE
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Dot, Label, Line, Tint, centre
from levelsmith.text.phrases import count
from levelsmith.tilemap import bitboard

_MOST_STOPS = 30
_BADGE_RADIUS = 9
_DEAD = "#6b7686"
_TRAP = "#e07b28"


def picture(level: GameLevel, query: RouteQuery, answer: Route | None) -> Scene:
    """Without an answer to a query, it shows the level's own route."""
    facts = [f"seed {level.seed}"] if level.blueprint.chance_tiles else []
    facts.append("{}x{}".format(*level.size))
    if level.proof is None:
        return grid_scene(level, query, None, facts=facts)
    return proof_picture(level, query, answer, level.proof.unreached, partial(grid_scene, level), facts)


def proof_picture(
    level: GameLevel,
    query: RouteQuery,
    answer: Route | None,
    unreached: Sequence[int],
    draw: Callable[..., Scene],
    facts: Sequence[str],
    captions: Sequence[str] = (),
) -> Scene:
    """Shows what a level's proof found. `draw` is `grid_scene`, with the level and its looks filled in."""
    blueprint, proof, facts = level.blueprint, level.proof, list(facts)
    assert proof is not None
    route = answer or level.own_route
    is_stuck = answer is None and proof.game.targets is None and (unreached or proof.playable is False)
    reached = map(blueprint.board.cell, proof.reach.reached if is_stuck else ())
    played = None
    if query.moves is not None:
        played = play(proof.game, query.moves)
    elif answer is None and not proof.is_crossing:
        played = proof.solution.play
    stops = list(_stops(proof, played)) if played else []
    if played and played.pushes:
        facts.append(count(played.pushes, "push", "pushes"))
    if len(stops) > _MOST_STOPS or (len(stops) == 1 and not blueprint.pieces):
        stops = []
    order = "; ".join(f"{n}. {_named(level, at)}" for n, at in enumerate(stops, 1))
    return draw(
        query,
        None if answer is None and proof.playable is None else route,
        reached=(cell for cell in reached if cell[1] >= 0),
        tints=[] if answer else list(_tints(level, proof, unreached)),
        lines=list(_lines(route.points)),
        over=[Layer("order", list(_numbers(level, stops)))],
        facts=facts,
        captions=[*captions, f"In order: {order}"] if stops else captions,
    )


def _named(level: GameLevel, place: int) -> str:
    """A caption has no room for all that a finding says of a place."""
    cell = level.blueprint.cell(place)
    return "{} at {},{}".format(level.blueprint.grid.at(cell).name, *cell)


def _tints(level: GameLevel, proof: Proof, unreached: Sequence[int]) -> Iterator[Tint]:
    game, required = proof.game, level.blueprint.options.require

    def tint(places: Sequence[int], color: str, meaning: str) -> Tint:
        return Tint([cell for cell in map(game.board.cell, places) if cell[1] >= 0], color, meaning=meaning)

    yield tint(unreached, ALARM, "out of reach")
    if game.targets and len(game.mechanics.boxes) <= len(game.targets):
        yield tint(list(filter(proof.reach.may_reach, dead_cells(game))), _DEAD, "a box here is lost")
    if Requirement.NO_SOFT_LOCK in required:
        yield tint(proof.trap, _TRAP, "the player is trapped")
    if Requirement.CONNECTED in required and game.starts:
        yield tint(
            [at for area in sealed_areas(game, proof.reach.beyond) for at in area], ALARM, "out of reach"
        )


def _lines(points: Sequence[Point]) -> Iterator[Line]:
    """Yields the route in pieces, with a dashed one for each teleport."""
    cells = [(int(x), int(y)) for x, y in points]
    first = 0
    for number, (here, there) in enumerate(pairwise(cells), start=1):
        if abs(here[0] - there[0]) + abs(here[1] - there[1]) > 1:
            yield Line(list(map(centre, cells[first:number])), ROUTE)
            yield Line([centre(here), centre(there)], ROUTE, dashed=True)
            first = number
    if cells:
        yield Line(list(map(centre, cells[first:])), ROUTE)


def _stops(proof: Proof, played: Replay) -> Iterator[int]:
    """Yields in order what a play needs: its pickups, locks and teleports, and each box that it moves."""
    game = proof.game.essentials
    mechanics = game.mechanics
    waiting = {*game.items, *mechanics.gifts, *mechanics.locks, *mechanics.teleports}
    unmoved = played.start.boxes
    for step in played.steps:
        for before, place in pairwise([0, *step.path]):
            if place in waiting and mechanics.teleports.get(before) != place:
                waiting.remove(place)
                yield place
        yield from bitboard.members(unmoved & ~step.state.boxes)
        unmoved &= step.state.boxes


def _numbers(level: GameLevel, stops: Sequence[int]) -> Iterator[Dot | Label]:
    for number, place in enumerate(stops, start=1):
        x, y = level.blueprint.cell(place)
        at, span = (x + 0.2, y + 0.2), level.blueprint.span(place)
        yield Dot(at, ROUTE, _BADGE_RADIUS, "", span)
        yield Label(at, str(number), "#ffffff", span, halo=ROUTE)
