"""The calls that play a level. The page sends all its moves each time, and has no rules.

To the page a move is an opaque string, spelt as `route --moves` takes it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from weakref import WeakKeyDictionary

from levelsmith.generators.level import Level
from levelsmith.lint.context import CancelToken
from levelsmith.play.game import Game, State, Step
from levelsmith.play.replay import letters_of, read_moves
from levelsmith.play.solver import solve
from levelsmith.preview.aiming import Option, aimed_apart
from levelsmith.preview.pictures import Patch, patches_of
from levelsmith.preview.request import Job, Request
from levelsmith.preview.session import Preview, Shown
from levelsmith.scene.looks import empty_tile
from levelsmith.scene.pieces import piece_of
from levelsmith.text.characters import printable
from levelsmith.tilemap.grid import Cell, Grid
from levelsmith.tilemap.tile import Mechanism, Tile, Trait

_BARE = empty_tile("", "")
_LONGEST_TRAIL = 400
_KEYS = {"l": "ArrowLeft", "r": "ArrowRight", "u": "ArrowUp", "d": "ArrowDown"}
_ARROWS = {"l": "←", "r": "→", "u": "↑", "d": "↓"}


@dataclass(frozen=True)
class Held:
    name: str
    count: int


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
    changes: Sequence[Patch]
    """The cells that no longer look as the level's picture has them."""


@dataclass(frozen=True)
class Outlook:
    can_win: bool | None
    """None if the search reached its limit."""
    lost_at: int | None = None
    """The number of the move that lost the level, or 0 if it could never be won."""
    solution: Sequence[str] = ()
    hint: str | None = None
    """The move of the option that leads where the solution's first move does."""


class _Play:
    """A play remembers its states and what is known of them, so that one more move costs one step."""

    def __init__(self, game: Game, start: State, most_states: int) -> None:
        self.game = game
        self._most_states = most_states
        # A call may run beside another, so this is replaced whole and never changed.
        self._last: tuple[list[str], list[State], list[Sequence[int]]] = [], [start], [()]
        self._onward: dict[State, tuple[Sequence[str], int]] = {}
        """Each state on a known winning way has that way's moves, and how many of them lie behind it."""
        self._hopeless: set[State] = set()

    def step(self, state: State, move: str) -> Step | None:
        moves = read_moves(move)
        return self.game.step(state, moves[0]) if len(moves) == 1 else None

    def replay(self, wanted: Sequence[str]) -> tuple[list[str], list[State], list[Sequence[int]]]:
        """Returns the moves up to the first that cannot be made, and the state and the path after each."""
        moves, states, paths = self._last
        differing = (number for number, (a, b) in enumerate(zip(moves, wanted, strict=False)) if a != b)
        shared = next(differing, min(len(moves), len(wanted)))
        moves, states, paths = moves[:shared], states[: shared + 1], paths[: shared + 1]
        for move in wanted[shared:]:
            if (step := self.step(states[-1], move)) is None:
                break
            moves.append(move)
            states.append(step.state)
            paths.append(step.path)
        self._last = moves, states, paths
        return self._last

    def solve(self, state: State, cancel: CancelToken) -> Outlook:
        if state in self._hopeless:
            return Outlook(False)
        if state in self._onward:
            moves, made = self._onward[state]
            return Outlook(True, solution=moves[made:])
        solution = solve(self.game, state, self._most_states, cancel)
        if solution.winnable is False:
            self._hopeless.add(state)
        moves = [letters_of(move) for move in solution.moves]
        for made, move in enumerate(solution.moves):
            self._onward[state] = moves, made
            step = self.game.step(state, move)
            assert step is not None
            state = step.state
        return Outlook(solution.winnable, solution=moves)


_PLAYS: WeakKeyDictionary[Shown, _Play] = WeakKeyDictionary()


def play(preview: Preview, request: Request, job: Job) -> Turn:
    """Returns where the moves lead, and what can be done there."""
    shown = preview.shown(request)
    session = _play_of(preview, shown)
    moves, states, paths = session.replay(request.moves)
    game, state, cell = session.game, states[-1], session.game.board.cell
    grid = shown.level.grid
    assert grid is not None
    options = [option for _, option in _options(game, state)]
    first = max(len(moves) - _LONGEST_TRAIL, 0)
    trail = [states[first].place, *(place for path in paths[first + 1 :] for place in path)]
    return Turn(
        moves,
        "".join(map(_arrow, moves)),
        cell(state.place),
        [cell(place) for place in trail],
        state.won,
        [Held(printable(name), count) for name, count in game.holding(state).items()],
        aimed_apart(options, cell(state.place), grid, set(game.cleared(state))),
        _changes(grid, shown.scene.paper, game, state),
    )


def outlook(preview: Preview, request: Request, job: Job) -> Outlook:
    """Returns whether the level can still be won after the moves: with a solution, or with the fatal move."""
    session = _play_of(preview, preview.shown(request))
    states = session.replay(request.moves)[1]
    solution = session.solve(states[-1], job.cancel)
    if solution.solution and (step := session.step(states[-1], solution.solution[0])):
        alike = (option.move for state, option in _options(session.game, states[-1]) if state == step.state)
        return replace(solution, hint=next(alike, None))
    if solution.can_win is not False:
        return solution
    # What is lost stays lost, so the first lost state can be found by halving.
    winnable, lost = -1, len(states) - 1
    while lost - winnable > 1:
        middle = (winnable + lost) // 2
        verdict = session.solve(states[middle], job.cancel).can_win
        if verdict is None:
            return Outlook(False)
        winnable, lost = (middle, lost) if verdict else (winnable, middle)
    return Outlook(False, lost)


def _options(game: Game, state: State) -> Iterator[tuple[State, Option]]:
    """Yields each state that a move leads to, with its option. Only moves that have keys may share one."""
    reached = set()
    for move, step in game.moves(state):
        letters = letters_of(move)
        if step.state != state and (letters in _KEYS or step.state not in reached):
            reached.add(step.state)
            path = [game.board.cell(place) for place in step.path]
            towards = path[-1] if game.movement.has_gravity else path[0]
            yield step.state, Option(letters, _KEYS.get(letters), towards, path, path[-1])


def _arrow(move: str) -> str:
    if move in _ARROWS:
        return _ARROWS[move]
    sideways = move.count("r") - move.count("l")
    if sideways == 0:
        return "↑"
    return "↗" if sideways > 0 else "↖"


def _play_of(preview: Preview, shown: Shown) -> _Play:
    if shown not in _PLAYS:
        game = shown.level.game
        if game is None or not game.starts:
            raise shown.document.unsupported("play without movement and a start")
        _PLAYS[shown] = _Play(
            game, _first_state(shown.level, game), preview.file.searching().document.effort.states
        )
    return _PLAYS[shown]


def _first_state(level: Level, game: Game) -> State:
    """Of several starts, the player gets the one that the level's own route has, since it wins."""
    route = level.own_route.points if len(game.starts) > 1 else ()
    for place in game.starts if route else ():
        if any(game.board.cell(each) == route[0] for each in game.arrival(place)):
            return game.start(place)
    return game.start()


def _changes(grid: Grid, paper: str, game: Game, state: State) -> list[Patch]:
    """Returns the ground under what has been taken, opened or pushed away, and then the pushed boxes."""
    first, boxes = set(map(game.board.cell, game.mechanics.boxes)), set(game.boxes(state))
    # A box may be pushed on to the start, whose figure would pass for a second player.
    left = [*(first - boxes), *map(game.board.cell, game.starts)] if first else []
    marked = (cell for cell in (*game.cleared(state), *left) if cell[1] >= 0)

    @cache
    def look(traits: Trait) -> Tile:
        """A table need not have the tile, such as a box on a target, that only a play brings about."""
        own = (tile for tile in grid.palette if tile.traits == traits and not tile.mechanism)
        return (next(own, None) or piece_of("", "", traits, Mechanism(), None)) if traits else _BARE

    grounds = ((cell, look(grid.at(cell).traits & (Trait.ICE | Trait.TARGET))) for cell in marked)
    pushed = ((cell, look(Trait.BOX | grid.at(cell).traits & Trait.TARGET)) for cell in sorted(boxes - first))
    return [*patches_of(grounds, paper), *patches_of(pushed, "transparent")]
