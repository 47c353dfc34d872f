"""The picture of a level with its solution, or with how far a stuck player gets."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import dist
from typing import Any

from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.signal_marks import signal_marks
from levelsmith.kit.game.wording import Wording
from levelsmith.lint.shared import SEALED_AREA
from levelsmith.play.judge import Verdict
from levelsmith.play.quick.warehouse import dead_cells
from levelsmith.play.replay import Replay, play
from levelsmith.play.route import Point, Route, RouteQuery
from levelsmith.scene.grid_scene import grid_scene
from levelsmith.scene.marks import ALARM, MISTAKE, ROUTE
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Callout, Dot, Label, Line, Tint, centre
from levelsmith.text.phrases import count

_MOST_STOPS = _MOST_FRAMED = 30
_LONGEST_BURST = 1.5
"""A frame that goes this many cells further than the one before is a teleport."""
_BADGE_RADIUS = 9
_TAKEOFF_RADIUS = 5
_DEAD = "#6b7686"
_TRAP = "#e07b28"


def picture(level: GameLevel, query: RouteQuery, answer: Route | None) -> Scene:
    """Without an answer to a query, it shows the level's own route."""
    facts = [f"seed {level.seed}"] if level.blueprint.has_dice else []
    facts.append("{}x{}".format(*level.size))
    if level.verdict is None:
        return drawing_of(level)(query, None, facts=facts)
    return verdict_picture(level, level.verdict, query, answer, drawing_of(level), facts)


def drawing_of(level: GameLevel) -> Callable[..., Scene]:
    return partial(grid_scene, level, marks=signal_marks(level.blueprint, level.absent))


def verdict_picture(
    level: GameLevel,
    verdict: Verdict,
    query: RouteQuery,
    answer: Route | None,
    draw: Callable[..., Scene],
    facts: Sequence[str],
    captions: Sequence[str] = (),
) -> Scene:
    """Show what the judge found. `draw` is `grid_scene`, with the level and its looks filled in."""
    facts = list(facts)
    route = answer or level.own_route
    is_stuck = (
        answer is None and verdict.map.targets is None and (verdict.unreached or verdict.can_win is False)
    )
    reached = map(
        verdict.map.board.cell, verdict.reach.reached if is_stuck and not verdict.rules.is_scripted else ()
    )
    played = None
    if query.moves is not None:
        played = play(verdict.rules, query.moves)
    elif answer is None and verdict.solution:
        played = verdict.solution.play
    stops = list(_stops(verdict, played)) if played else []
    if played and played.pushes:
        facts.append(count(played.pushes, "push", "pushes"))
    if len(stops) > _MOST_STOPS or (len(stops) == 1 and not verdict.map.mechanics):
        stops = []
    order = "; ".join(f"{n}. {level.blueprint.caption_of(at)}" for n, at in enumerate(stops, 1))
    return draw(
        query,
        None if answer is None and verdict.can_win is None else route,
        reached=(cell for cell in reached if cell[1] >= 0),
        tints=[] if answer else list(_tints(verdict)),
        lines=list(_arcs(played) if played and verdict.rules.is_real_time else _lines(route.points)),
        over=[
            Layer("mistakes", list(_mistakes(level, verdict)) if is_stuck else []),
            Layer("order", list(_numbers(level, stops))),
        ],
        facts=facts,
        captions=[*captions, f"In order: {order}"] if stops else captions,
    )


def _tints(verdict: Verdict) -> Iterator[Tint]:
    board, targets = verdict.map.board, verdict.map.targets

    def tint(places: Sequence[int], color: str, meaning: str) -> Tint:
        return Tint([cell for cell in map(board.cell, places) if cell[1] >= 0], color, meaning=meaning)

    yield tint(verdict.unreached, ALARM, "out of reach")
    if targets and len(verdict.map.mechanics.boxes) <= len(targets):
        yield tint(
            list(filter(verdict.reach.may_reach, dead_cells(verdict.map))), _DEAD, "a box here is lost"
        )
    if verdict.minds_soft_locks:
        yield tint(verdict.trap, _TRAP, "the player is trapped")
    sealed = verdict.faults(lambda rule: rule is SEALED_AREA)
    yield tint([place for area in sealed for place in area.places], ALARM, "out of reach")


def _mistakes(level: GameLevel, verdict: Verdict) -> Iterator[Callout | Dot | Line]:
    """Yield a frame round each thing that is out of reach, and the jump that falls short."""
    blueprint = level.blueprint
    if 0 < len(verdict.unreached) <= _MOST_FRAMED:
        yield Callout(list(map(blueprint.cell, verdict.unreached)), MISTAKE)
    if miss := Wording(blueprint, verdict).missed_jump():
        yield Line(miss.arc, MISTAKE)
        yield Dot(miss.arc[0], MISTAKE, _TAKEOFF_RADIUS, "")
        yield Callout([blueprint.cell(miss.target)], MISTAKE, miss.words)


def _lines(points: Sequence[Point]) -> Iterator[Line]:
    """Yield the route in pieces, with a dashed one for each teleport."""
    cells = [(int(x), int(y)) for x, y in points]
    first = 0
    for number, (here, there) in enumerate(pairwise(cells), start=1):
        if max(abs(here[0] - there[0]), abs(here[1] - there[1])) > 1:
            yield Line(list(map(centre, cells[first:number])), ROUTE)
            yield Line([centre(here), centre(there)], ROUTE, dashed=True)
            first = number
    if cells:
        yield Line(list(map(centre, cells[first:])), ROUTE)


def _arcs(played: Replay[Any]) -> Iterator[Line]:
    """Yield the way that the player's middle takes, frame by frame, with a dashed piece for each teleport."""
    points = [point for step in (played.arrival, *played.steps) for point in step.arc]
    first, before = 0, 0.0
    for number, (here, there) in enumerate(pairwise(points), start=1):
        if (length := dist(here, there)) > before + _LONGEST_BURST:
            yield Line(points[first:number], ROUTE)
            yield Line([here, there], ROUTE, dashed=True)
            first, length = number, 0
        before = length or before
    if points:
        yield Line(points[first:], ROUTE)


def _stops(verdict: Verdict, played: Replay[Any]) -> Iterator[int]:
    """Yield in order what a play needs: its pickups, locks and teleports, and each box that it moves."""
    needed = verdict.map.without_extras()
    mechanics = needed.mechanics
    waiting = {
        *needed.items,
        *mechanics.gifts,
        *mechanics.barriers,
        *mechanics.teleports,
        *mechanics.switches,
    }
    unmoved = set(mechanics.boxes)
    for step in (played.arrival, *played.steps):
        for before, place in pairwise([0, *step.path]):
            if place in waiting and mechanics.teleports.get(before) != place:
                waiting.remove(place)
                yield place
        if step.move.isupper():
            moved = unmoved.difference(verdict.rules.view(step.state).boxes)
            unmoved -= moved
            yield from sorted(moved)


def _numbers(level: GameLevel, stops: Sequence[int]) -> Iterator[Dot | Label]:
    for number, place in enumerate(stops, start=1):
        x, y = level.blueprint.cell(place)
        at, span = (x + 0.2, y + 0.2), level.blueprint.span(place)
        yield Dot(at, ROUTE, _BADGE_RADIUS, "", span)
        yield Label(at, str(number), "#ffffff", span, halo=ROUTE)
