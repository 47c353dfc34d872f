"""Winning plays of a game without boxes: the shortest one, or one that is quick to find."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from levelsmith.play.quick.areas import Stage
from levelsmith.play.quick.move_graph import Link, MoveGraph
from levelsmith.play.rules import Move
from levelsmith.play.search import Tour
from levelsmith.play.tile_rules import TileState

_PLACES_A_STATE = 100


class _Leg(NamedTuple):
    """The shortest way to a move that matters, with that move."""

    links: Sequence[Link]
    last: int
    """The place from which the last move is made."""
    end: int
    bits: int


def shortest_tour(graph: MoveGraph, starts: Sequence[TileState]) -> Tour[TileState] | None:
    """Run Dijkstra's search from one pickup or lock to the next. The legs between serve every state."""
    goals, finish = graph.rules.map.goals, graph.finish
    legs: dict[int, list[_Leg]] = {}
    came: dict[tuple[int, int], tuple[tuple[int, int], _Leg]] = {}
    lengths = {(start.place, start.collected): 0 for start in starts}
    queue = sorted((0, key) for key in lengths)
    wanted, won = graph.rules.inventory.item_bits, (0, 0)

    def is_plain(place: int, bits: int) -> bool:
        return not bits and place not in graph.near_locks

    while queue:
        length, key = heappop(queue)
        if length > lengths[key]:
            continue
        if key == won:
            taken = []
            while key in came:
                key, leg = came[key]
                taken.append(leg.links)
            steps = graph.follow(TileState(*key), chain.from_iterable(reversed(taken)))
            return Tour(TileState(*key), [step.move for step in steps])
        place, collected = key
        graph.budget.spend(place in legs)
        if place in graph.near_locks:
            legs[place] = [_Leg([link], place, *link) for link in graph.links(*key)]
        elif place not in legs:
            legs[place] = list(_legs(graph, place, 0, is_plain, charged=bool(legs)))
        graph.budget.spend_steps(len(legs[place]))
        for leg in legs[place]:
            following = leg.end, collected | leg.bits & ~finish
            may_win = (goals is None or leg.bits & finish) and following[1] & wanted == wanted
            if may_win and graph.wins(leg.last, collected, leg.links[-1]):
                following = won
            further = length + len(leg.links)
            if further < lengths.get(following, further + 1):
                lengths[following], came[following] = further, (key, leg)
                heappush(queue, (further, following))
    return None


def greedy_tour(graph: MoveGraph, start: TileState, plan: Iterable[Stage]) -> Tour[TileState]:
    """Follow a plan, and within each stage always go for the nearest thing."""
    state, moves = start, list[Move]()
    for stage in plan:
        has_left = False
        while not (state.won or has_left) and (leg := _next_leg(graph, state, stage)):
            steps = graph.follow(state, leg.links)
            moves += [step.move for step in steps]
            has_left = stage.exit == (graph.zone_of(leg.end), leg.bits)
            state = steps[-1].state
    return Tour(start, moves, is_best=False)


def _next_leg(graph: MoveGraph, state: TileState, stage: Stage) -> _Leg | None:
    """Return the way to the nearest win or pickup of a stage, and when there is none, to its exit."""
    collected, finish = state.collected, graph.finish
    new, open_choices = ~collected & ~finish, graph.choices & ~collected
    is_due = not graph.rules.inventory.item_bits & new

    def stays(place: int, bits: int) -> bool:
        return graph.zone_of(place) in stage.area.zones and not bits & open_choices

    def is_plain(place: int, bits: int) -> bool:
        return not (bits & new or (is_due and bits & finish)) and stays(place, bits)

    is_cleared = not stage.area.bits & new
    for leg in _legs(graph, state.place, collected, is_plain):
        if leg.bits & finish and graph.wins(leg.last, collected, leg.links[-1]):
            return leg
        if is_cleared:
            if stage.exit == (graph.zone_of(leg.end), leg.bits):
                return leg
        elif stays(leg.end, leg.bits):
            return leg
    return None


def _legs(
    graph: MoveGraph,
    start: int,
    collected: int,
    is_plain: Callable[[int, int], bool],
    *,
    charged: bool = False,
) -> Iterator[_Leg]:
    """Search breadth first over the links that are plain, and yield the way to each other one."""
    came: dict[int, tuple[int, Link] | None] = {start: None}
    queue, ended = [start], set[tuple[int, int]]()
    for number, here in enumerate(queue, start=1):
        if not number % _PLACES_A_STATE:
            graph.budget.spend(charged)
        for link in graph.links(here, collected):
            if (link[0] in came and not link[1]) or link in ended:
                continue
            if is_plain(*link):
                if link[0] not in came:
                    came[link[0]] = here, link
                    queue.append(link[0])
                continue
            if not link[1] & graph.finish:  # Whether a move wins may depend on the order of what it passes.
                ended.add(link)
            links, place = [link], here
            while before := came[place]:
                place = before[0]
                links.append(before[1])
            yield _Leg(links[::-1], here, *link)
