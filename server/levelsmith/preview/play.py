"""The calls that play a level. The page sends all its moves each time, and has no rules.

To the page a move is an opaque string, spelt as `route --moves` takes it.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

from levelsmith.lint.context import CancelToken
from levelsmith.play.effort import Effort
from levelsmith.play.judge import Verdict, judge
from levelsmith.play.map import Map
from levelsmith.play.replay import replay
from levelsmith.play.route import Point, cell_holding
from levelsmith.play.rules import Rules, Stage, Step, View
from levelsmith.play.solver import Solver
from levelsmith.preview.aiming import Option, aimed_apart
from levelsmith.preview.pictures import Patch, patches_of
from levelsmith.preview.request import Job, Request
from levelsmith.preview.session import Preview, Shown
from levelsmith.scene.looks import empty_tile
from levelsmith.scene.pieces import piece_of, shutter
from levelsmith.text.characters import printable
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.tile import Mechanism, Tile, Trait

_BARE = empty_tile("", "")
_LONGEST_TRAIL, _MOST_ARCS = 400, 40
_KEYS = {"l": "ArrowLeft", "r": "ArrowRight", "u": "ArrowUp", "d": "ArrowDown"}
_ARROWS = {"l": "←", "r": "→", "u": "↑", "d": "↓", "(dl)": "↙", "(dr)": "↘", "x": "X", ".": "·"}
_HEADINGS = {"l": (-1, 0), "r": (1, 0), "u": (0, -1), "d": (0, 1)}


@dataclass(frozen=True)
class Held:
    name: str
    count: int | None
    """None for a signal."""


@dataclass(frozen=True)
class Turn:
    moves: Sequence[str]
    """The moves that could be made. After an edit they may be fewer than were asked for."""
    arrows: str
    """One character for each of those moves."""
    position: Cell
    trail: Sequence[Cell]
    won: bool
    holding: Sequence[Held]
    options: Sequence[Option]
    """In real time, only those with a key of their own. Flights take a search, which `options` makes."""
    changes: Sequence[Patch]
    """The cells that no longer look as the level's picture has them."""
    arc: Sequence[Point] | None
    """In real time, the trail frame by frame. It ends where the player is."""
    is_scripted: bool = False
    """Whether `changes` draw the player too, and a move has stages."""


@dataclass(frozen=True)
class Motion:
    at: Cell
    way: str


@dataclass(frozen=True)
class Moment:
    """A stage of a move."""

    cause: str
    changes: Sequence[Patch]
    touched: Sequence[Cell]
    """The cells whose things or motions this stage has changed."""
    motions: Sequence[Motion]


@dataclass(frozen=True)
class Flight:
    arc: Sequence[Point]
    seconds: float


@dataclass(frozen=True)
class Outlook:
    can_win: bool | None
    """None if the search reached its limit."""
    lost_at: int | None = None
    """The number of the move that lost the level, or 0 if it could never be won."""
    solution: Sequence[str] = ()
    hint: str | None = None
    """The move of the option that leads where the solution's first move does."""
    flights: Sequence[Flight] | None = None
    """In real time, each move of the solution."""
    aim: Option | None = None
    """In real time, the solution's first move. No option may have just the same keys."""
    is_unjudged: bool = False
    """Whether the level has no goal that a search could prove."""


class _Play:
    """A play remembers its states and what is known of them, so that one more move costs one step."""

    def __init__(self, rules: Rules[Any], arrival: Step[Any], most_states: int) -> None:
        self.rules = rules
        self._most_states = most_states
        # A call may run beside another, so this is replaced whole and never changed.
        self._last = [arrival]
        self._onward: dict[Hashable, tuple[Sequence[str], int]] = {}
        """Each state on a known winning way has that way's moves, and how many of them lie behind it."""
        self._hopeless: set[Hashable] = set()

    def replay(self, wanted: Sequence[str]) -> list[Step[Any]]:
        """Return the arrival, and then each move up to the first that cannot be made."""
        steps = self._last
        differing = (
            n for n, (a, b) in enumerate(zip(steps[1:], wanted, strict=False)) if a.move.lower() != b.lower()
        )
        shared = next(differing, min(len(steps) - 1, len(wanted)))
        self._last = steps = [*steps[: shared + 1], *replay(self.rules, steps[shared], wanted[shared:]).steps]
        return steps

    def solve(self, step: Step[Any], cancel: CancelToken) -> Outlook:
        if step.state in self._hopeless:
            return Outlook(False)
        if step.state in self._onward:
            moves, made = self._onward[step.state]
            return Outlook(True, solution=moves[made:])
        solver = Solver(self.rules, Effort(self._most_states, cancel))
        can_win = solver.can_win([step])
        if can_win is False:
            self._hopeless.add(step.state)
        solution = solver.solve([step]) if can_win else None
        if solution is None:
            return Outlook(can_win)
        moves = [move.lower() for move in solution.play.moves]
        for made, each in enumerate([step, *solution.play.steps]):
            self._onward[each.state] = moves, made
        return Outlook(True, solution=moves)


_PLAYS: WeakKeyDictionary[Shown, _Play] = WeakKeyDictionary()


def play(preview: Preview, request: Request, job: Job) -> Turn:
    """Return where the moves lead, and what can be done there."""
    shown = preview.played(request)
    session = _play_of(preview, shown)
    steps, rules = session.replay(request.moves), session.rules
    state, cell = steps[-1].state, rules.map.board.cell
    grid = shown.level.grid
    assert grid is not None
    view, moves = rules.view(state), [step.move.lower() for step in steps[1:]]
    first = max(len(moves) - _LONGEST_TRAIL, 0)
    trail = [
        rules.view(steps[first].state).place,
        *(place for step in steps[first + 1 :] for place in step.path),
    ]
    return Turn(
        moves,
        "".join(map(_arrow, steps[1:])),
        cell(view.place),
        [cell(place) for place in trail],
        rules.is_won(state),
        _held(rules.map, view, grid),
        _offered(rules, state, grid, job.cancel, only_keys=rules.is_real_time),
        _changes(shown.scene.grid or grid, shown.scene.paper, rules.map, view),
        _arc(steps[-_MOST_ARCS:]),
        rules.is_scripted,
    )


def options(preview: Preview, request: Request, job: Job) -> list[Option]:
    """Return every move that can follow the moves."""
    shown = preview.played(request)
    session, grid = _play_of(preview, shown), shown.level.grid
    assert grid is not None
    return _offered(session.rules, session.replay(request.moves)[-1].state, grid, job.cancel)


def stages(preview: Preview, request: Request, job: Job) -> list[Moment]:
    """Return what happened within the last of the moves."""
    shown = preview.shown(request)
    session = _play_of(preview, shown)
    steps, rules, grid = session.replay(request.moves), session.rules, shown.level.grid
    if len(steps) < 2 or grid is None:
        return []
    cell, moments = rules.map.board.cell, []
    before = Stage("", rules.view(steps[-2].state))
    for stage in rules.stages(steps[-2].state, steps[-1].move):
        then, now = before.view.cells or {}, stage.view.cells or {}
        touched = {place for place in now if now[place].name != then[place].name}
        touched.update(place for place, _ in {*before.motions} ^ {*stage.motions})
        changes = _changes(shown.scene.grid or grid, shown.scene.paper, rules.map, stage.view)
        motions = [Motion(cell(place), way) for place, way in stage.motions]
        moments.append(Moment(printable(stage.cause), changes, sorted(map(cell, touched)), motions))
        before = stage
    return moments


def outlook(preview: Preview, request: Request, job: Job) -> Outlook:
    """Return whether the level can still be won after the moves: with a solution, or with the fatal move."""
    session = _play_of(preview, preview.played(request))
    steps, rules = session.replay(request.moves), session.rules
    if not rules.map.has_goal:
        return Outlook(None, is_unjudged=True)
    solution = session.solve(steps[-1], job.cancel)
    if solution.solution and rules.is_real_time:
        onward = replay(rules, steps[-1], solution.solution).steps
        flights = [Flight(_arc([step]) or (), step.seconds) for step in onward]
        return replace(solution, flights=flights, aim=_option(rules, onward[0]))
    if solution.solution and (step := rules.step(steps[-1].state, solution.solution[0])):
        alike = (option.move for state, option in _options(rules, steps[-1].state) if state == step.state)
        return replace(solution, hint=next(alike, None))
    if solution.can_win is not False:
        return solution
    # What is lost stays lost, so the first lost state can be found by halving.
    winnable, lost = -1, len(steps) - 1
    while lost - winnable > 1:
        middle = (winnable + lost) // 2
        verdict = session.solve(steps[middle], job.cancel).can_win
        if verdict is None:
            return Outlook(False)
        winnable, lost = (middle, lost) if verdict else (winnable, middle)
    return Outlook(False, lost)


def landings(preview: Preview, request: Request, job: Job) -> list[Option]:
    """Return the flights of a player with no powers from a ledge, given by its cell or the one above."""
    verdict = preview.shown(request).level.verdict
    if verdict is None or request.point is None or not verdict.rules.is_real_time:
        return []
    rules, board = verdict.rules.on(verdict.map.without_goal()), verdict.map.board
    if (cell := cell_holding(request.point, board.size)) is None:
        return []
    place = board.place(cell)
    stands = [at for at in (place, place - 1) if board.is_free(at) and board.is_supported(at)]
    steps = rules.moves(rules.arrivals(stands[0])[-1].state) if stands else ()
    flights = []
    for step in steps:
        job.cancel.check()
        flights.append(_option(rules, step))
    return flights


def _held(map: Map, view: View, grid: Grid) -> list[Held]:
    """An item that gives nothing goes by the name of its tile."""
    plain = set(map.items).intersection(view.cleared).difference(map.mechanics.gifts)
    names = Counter(grid.at(map.board.cell(place)).name for place in sorted(plain))
    things = Counter(view.holding) - Counter(item=len(plain)) + names
    return [
        *(Held(printable(name), count) for name, count in things.items()),
        *(Held(f"{printable(name)} is on", None) for name in view.signals),
    ]


def _offered(
    rules: Rules[Any], state: Hashable, grid: Grid, cancel: CancelToken, *, only_keys: bool = False
) -> list[Option]:
    found = []
    for _, option in _options(rules, state, only_keys=only_keys):
        cancel.check()
        found.append(option)
    if rules.is_scripted:
        return found
    view, cell = rules.view(state), rules.map.board.cell
    return aimed_apart(found, cell(view.place), grid, set(map(cell, view.cleared)))


def _options(
    rules: Rules[Any], state: Hashable, *, only_keys: bool = False
) -> Iterator[tuple[Hashable, Option]]:
    """Yield each state that a move leads to, with its option. Only moves that have keys may share one."""
    if rules.is_won(state):
        return
    if rules.is_scripted:
        yield from _keyed_options(rules, state)
        return
    reached = set()
    keyed = filter(None, (rules.step(state, move) for move in _KEYS))
    for step in chain(keyed, () if only_keys else rules.moves(state)):
        move = step.move.lower()
        if step.state != state and move not in reached and (move in _KEYS or step.state not in reached):
            reached |= {step.state, move}
            yield step.state, _option(rules, step)


def _keyed_options(rules: Rules[Any], state: Hashable) -> Iterator[tuple[Hashable, Option]]:
    """Yield an option for each key, which points its own way whatever the rules then make of it."""
    x, y = rules.map.board.cell(rules.view(state).place)
    for step in rules.moves(state):
        if step.state != state:
            right, down = _HEADINGS.get(step.move, (0, 0))
            towards = x + right, y + down
            yield step.state, Option(step.move, _KEYS.get(step.move, step.move), towards, [towards], towards)


def _option(rules: Rules[Any], step: Step[Any]) -> Option:
    move = step.move.lower()
    path = [rules.map.board.cell(place) for place in step.path or [rules.view(step.state).place]]
    towards = path[-1] if rules.has_gravity else path[0]
    return Option(move, _KEYS.get(move), towards, path, path[-1], _arc([step]))


def _arc(steps: Sequence[Step[Any]]) -> list[Point] | None:
    return [(round(x, 2), round(y, 2)) for step in steps for x, y in step.arc] or None


def _arrow(step: Step[Any]) -> str:
    move = step.move.lower()
    if move in _ARROWS:
        return _ARROWS[move]
    sideways = round(step.arc[-1][0] - step.arc[0][0]) if step.arc else move.count("r") - move.count("l")
    if sideways == 0:
        return "↑"
    return "↗" if sideways > 0 else "↖"


def _play_of(preview: Preview, shown: Shown) -> _Play:
    if shown not in _PLAYS:
        verdict = shown.level.verdict
        if verdict is None or not verdict.map.starts:
            raise shown.document.unsupported("play without movement and a start")
        effort = preview.file.searching().document.effort
        arrival = _arrival(judge(verdict.rules, verdict.demands, effort))
        _PLAYS[shown] = _Play(verdict.rules, arrival, effort.states)
    return _PLAYS[shown]


def _arrival(verdict: Verdict) -> Step[Any]:
    """Of several starts, the player gets one that wins: the soft-lock's, so that its moves can be shown."""
    start = verdict.map.starts[0]
    if len(verdict.map.starts) > 1 and verdict.solution:
        trap = verdict.losing_play if verdict.minds_soft_locks else None
        start = (trap or verdict.solution.play).start
    return verdict.rules.arrivals(start)[-1]


def _changes(grid: Grid, paper: str, map: Map, view: View) -> list[Patch]:
    """Return the ground under what has been taken, opened or pushed away, and then the pushed boxes."""
    if view.cells:
        now = ((map.board.cell(place), tile) for place, tile in view.cells.items())
        return patches_of((each for each in now if not _look_alike(each[1], grid.at(each[0]))), paper)
    first, boxes = ({map.board.cell(place) for place in each} for each in (map.mechanics.boxes, view.boxes))
    # A box may be pushed on to the start, whose figure would pass for a second player.
    left = [*(first - boxes), *(map.board.cell(place) for place in map.starts)] if first else []
    marked = (cell for cell in (*(map.board.cell(place) for place in view.cleared), *left) if cell[1] >= 0)

    @cache
    def look(traits: Trait) -> Tile:
        """A table need not have the tile, such as a box on a target, that only a play brings about."""
        own = (tile for tile in grid.palette if tile.traits == traits and not tile.mechanism)
        return (next(own, None) or piece_of("", "", traits, Mechanism(), None)) if traits else _BARE

    grounds = ((cell, look(grid.at(cell).traits & (Trait.ICE | Trait.TARGET))) for cell in marked)
    pushed = ((cell, look(Trait.BOX | grid.at(cell).traits & Trait.TARGET)) for cell in sorted(boxes - first))
    gates = (
        (map.board.cell(at), at in view.open_gates) for at in map.mechanics.shutters if at not in view.cleared
    )
    switched = ((cell, _gate(grid.at(cell).look.color, is_open)) for cell, is_open in gates)
    return [*patches_of(chain(grounds, switched), paper), *patches_of(pushed, "transparent")]


def _look_alike(one: Tile, other: Tile) -> bool:
    return (one.look.color, one.look.figure) == (other.look.color, other.look.figure)


@cache
def _gate(color: str, is_open: bool) -> Tile:
    return Tile("", "", look=Look(color, Icon.FIGURE, figure=shutter(color, is_open=is_open)))
