"""A tour is a winning play of a game without boxes: the shortest one, or one that is quick to find."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from levelsmith.play.area_search import Stage
from levelsmith.play.game import State
from levelsmith.play.move_graph import MoveGraph
from levelsmith.play.movement import Move
from levelsmith.play.replay import replay

Tour = tuple[State, list[Move]]
"""A tour is the state from which it starts, and its moves."""

_PLACES_A_STATE = 100


class _Leg(NamedTuple):
    """A leg is the shortest way to a move that matters."""

    moves: Sequence[Move]
    last: int
    """The last move is made from this place."""
    end: int
    bits: int


def shortest_tour(graph: MoveGraph, starts: Sequence[State]) -> Tour | None:
    """Runs Dijkstra's search from one pickup or lock to the next. The legs between serve every state."""
    game, finish = graph.game, graph.finish
    legs: dict[int, list[_Leg]] = {}
    came: dict[tuple[int, int], tuple[tuple[int, int], _Leg]] = {}
    lengths = {(start.place, start.collected): 0 for start in starts}
    queue = sorted((0, key) for key in lengths)
    wanted, won = game.item_bits, (0, 0)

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
                taken.append(leg.moves)
            return State(*key), list(chain.from_iterable(reversed(taken)))
        place, collected = key
        graph.budget.spend(place in legs)
        if place in graph.near_locks:
            legs[place] = [_Leg([move], place, *link) for link, move in graph.links(*key).items()]
        elif place not in legs:
            legs[place] = list(_legs(graph, place, 0, is_plain, charged=bool(legs)))
        for leg in legs[place]:
            following = leg.end, collected | leg.bits & ~finish
            may_win = (game.goals is None or leg.bits & finish) and following[1] & wanted == wanted
            if may_win and graph.wins(leg.last, collected, leg.moves[-1]):
                following = won
            further = length + len(leg.moves)
            if further < lengths.get(following, further + 1):
                lengths[following], came[following] = further, (key, leg)
                heappush(queue, (further, following))
    return None


def greedy_tour(graph: MoveGraph, start: State, plan: Iterable[Stage] | None) -> Tour:
    """Always goes for the nearest thing. Without a plan, every move must be one that can be undone."""
    state, moves = start, list[Move]()
    for stage in [None] if plan is None else plan:
        has_left = False
        while not (state.won or has_left) and (leg := _next_leg(graph, state, stage)):
            moves += leg.moves
            has_left = stage is not None and stage.exit == (graph.zone_of(leg.end), leg.bits)
            state = replay(graph.game, state, leg.moves).end
    return start, moves


def _next_leg(graph: MoveGraph, state: State, stage: Stage | None) -> _Leg | None:
    """Returns the way to the nearest win or pickup of a stage, and when there is none, to its exit."""
    collected, finish = state.collected, graph.finish
    new, open_choices = ~collected & ~finish, graph.choices & ~collected
    is_due = not graph.game.item_bits & new

    def stays(place: int, bits: int) -> bool:
        return stage is None or (graph.zone_of(place) in stage.area.zones and not bits & open_choices)

    def is_plain(place: int, bits: int) -> bool:
        return not (bits & new or (is_due and bits & finish)) and stays(place, bits)

    is_cleared = stage is not None and not stage.area.bits & new
    for leg in _legs(graph, state.place, collected, is_plain):
        if leg.bits & finish and graph.wins(leg.last, collected, leg.moves[-1]):
            return leg
        if stage and is_cleared:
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
    """Searches breadth first over the links that are plain, and yields the way to each other one."""
    came: dict[int, tuple[int, Move] | None] = {start: None}
    queue, ended = [start], set[tuple[int, int]]()
    for number, here in enumerate(queue, start=1):
        if not number % _PLACES_A_STATE:
            graph.budget.spend(charged)
        for link, move in graph.links(here, collected).items():
            if (link[0] in came and not link[1]) or link in ended:
                continue
            if is_plain(*link):
                if link[0] not in came:
                    came[link[0]] = here, move
                    queue.append(link[0])
                continue
            if not link[1] & graph.finish:  # Whether a move wins may depend on the order of what it passes.
                ended.add(link)
            moves, place = [move], here
            while before := came[place]:
                place = before[0]
                moves.append(before[1])
            yield _Leg(moves[::-1], here, *link)
