"""Writes the turn that follows one move as a Python function over bitboards.

Only numbers go into the source, and never a word of the game's. In it, `o3` is the board of object 3, `m7`
that of motion 7, and `r1` holds the cells where a rigid group answers for layer 1. Rules that the move cannot
set off are left out.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from levelsmith.play.puzzlescript.analysis import Effect, analysis_of, prospect
from levelsmith.play.puzzlescript.engine.frame import Frame, blamed_groups
from levelsmith.play.puzzlescript.engine.meter import MOST_PASSES, Meter
from levelsmith.play.puzzlescript.model import (
    ACTION,
    CANCEL,
    CONDITIONS_MET,
    DOWN,
    LEFT,
    RIGHT,
    TICK,
    Block,
    CellRule,
    Game,
    Group,
    Meaning,
    Rewrite,
    Run,
    Sort,
    bits,
    motion,
)
from levelsmith.text.source import Word

Boards = tuple[int, ...]
Turn = Callable[[Boards, Meter], tuple[Boards, int]]
"""Takes the boards of the objects that can change, and returns them after the turn, with its signals."""

_FREE_PASSES = 2
"""A group's first passes are not counted, since nearly every turn ends there."""


@lru_cache(maxsize=24)
def compiled(game: Game, move: int) -> Callable[[Frame, Boards], Turn]:
    """Return what makes the turn for a level, of its frame and of the boards that never change."""
    writer = _Writer(game, move)
    space: dict[str, Any] = {"__builtins__": {}, "blamed_groups": blamed_groups}
    exec(writer.source(), space)
    return partial(space["bind"], writer.origins)


def _any(names: Iterable[str]) -> str:
    return f"({' | '.join(names) or 0})"


def _objects(mask: int) -> list[str]:
    return [f"o{number}" for number in bits(mask)]


def _holding(meaning: Meaning) -> str:
    names = _objects(meaning.mask)
    return f"({' & '.join(names)})" if meaning.sort is Sort.AGGREGATE else _any(names)


class _Writer:
    def __init__(self, game: Game, move: int) -> None:
        self._game, self._move = game, move
        self._analysis = analysis_of(game)
        self._live, _, self._possible = prospect(game, [move])
        rigid = (cell for each in self._live if each.is_rigid for cell in each.cells)
        self._rigid_layers = sorted({layer for cell in rigid for layer in cell.steered})
        self._lines: list[str] = []
        self._depth = 2
        self._longest = 1
        self.origins: list[Word] = []

    def source(self) -> str:
        changing = self._analysis.changing
        fixed = (1 << len(self._game.objects)) - 1 & ~changing
        self._write_turn("".join(f"{name}, " for name in _objects(changing)))
        head = [
            "def bind(origins, frame, fixed):",
            f" [{', '.join(_objects(fixed))}] = fixed",
            *(f" {name} = frame.{name}" for name in ("everywhere", "singly", "matches", "slides")),
            *(f" s{times} = {times} * frame.stride" for times in range(1, self._longest + 1)),
            " def turn(before, meter):",
        ]
        return "\n".join([*head, *self._lines, " return turn"])

    def _say(self, *lines: str) -> None:
        self._lines += (" " * self._depth + line for line in lines)

    @contextmanager
    def _under(self, head: str) -> Iterator[None]:
        self._say(f"{head}:")
        self._depth += 1
        yield
        self._depth -= 1

    def _origin(self, word: Word) -> str:
        self.origins.append(word)
        return f"origins[{len(self.origins) - 1}]"

    def _motions(self, mask: int) -> list[str]:
        return [f"m{bit}" for bit in bits(mask & self._possible)]

    def _distance(self, way: int, cells: int) -> str:
        self._longest = max(self._longest, cells)
        return f"s{cells}" if way in (LEFT, RIGHT) else str(cells)

    def _ahead(self, board: str, way: int, cells: int) -> str:
        """Return a board that is moved some cells along a direction, or back if their number is negative."""
        if not cells:
            return board
        is_rising = (way in (DOWN, RIGHT)) == (cells > 0)
        return f"({board} {'<<' if is_rising else '>>'} {self._distance(way, abs(cells))})"

    # A turn

    def _write_turn(self, state: str) -> None:
        game = self._game
        if self._rigid_layers:
            self._say("banned = 0")
            with self._under("while True"):
                self._say("marks, blocked = [], {}", *(f"r{layer} = 0" for layer in self._rigid_layers))
                self._write_until_moved(state)
                self._say("failed = blamed_groups(marks, blocked) & ~banned", "if not failed: break")
                self._say("banned |= failed")
        else:
            self._write_until_moved(state)
        self._write_blocks(game.late)
        if self._move != TICK and "require_player_movement" in game.settings:
            stayed = f"players & {_any(_objects(game.player.mask))} == players"
            self._say(f"if players and {stayed}: return before, {CANCEL}")
        if game.conditions:
            self._say(f"if {' and '.join(self._conditions())}: signals |= {CONDITIONS_MET}")
        self._say(f"return ({state}), signals")

    def _write_until_moved(self, state: str) -> None:
        game = self._game
        self._say(f"{state} = before", " = ".join(["signals", *self._motions(-1), "0"]))
        if self._move != TICK:
            self._say(f"players = {_holding(game.player)}")
            for layer, mask in enumerate(game.layers):
                if own := mask & game.player.mask:
                    board = "players" if own == game.player.mask else f"players & {_any(_objects(own))}"
                    self._say(f"{self._motions(motion(layer, self._move))[0]} = {board}")
        self._write_blocks(game.early)
        for layer in range(len(game.layers)):
            self._write_movement(layer)

    def _conditions(self) -> Iterator[str]:
        for quantifier, subject, ground in self._game.conditions:
            both = f"{_holding(subject)} & {_holding(ground) if ground else 'everywhere'}"
            yield {"all": f"{both} == {_holding(subject)}", "some": both, "no": f"not {both}"}[quantifier]

    def _write_movement(self, layer: int) -> None:
        boards = {way: self._motions(motion(layer, way)) for way in range(ACTION)}
        ways = {way: names[0] for way, names in boards.items() if names}
        mask = self._game.layers[layer]
        if not ways:
            return
        in_general = f"slides(taken, ({', '.join(ways.get(way, '0') for way in boards)}), meter)"
        with self._under(f"if {' or '.join(ways.values())}"):
            self._say(f"taken = {_any(_objects(mask))}")
            for number, (way, board) in enumerate(ways.items()):
                alone = "".join(f"not {other} and " for other in ways.values() if other != board)
                with self._under(f"{'elif' if number else 'if'} {alone}{board} & taken == {board}"):
                    self._write_slide(way, board, layer)
            with self._under("else"):
                self._say(f"steps, stuck = {in_general}")
                with self._under("for going, left, right in steps"):
                    self._say("pass")
                    for name in _objects(mask & self._analysis.movable):
                        self._say(
                            f"if part := {name} & going: {name} = {name} ^ part | part << left >> right"
                        )
            if layer in self._rigid_layers:
                self._say(f"blocked[{layer}] = stuck")

    def _write_slide(self, way: int, board: str, layer: int) -> None:
        """Where all go one way, each moves that has only free cells and such others ahead of it."""
        self._say("free = everywhere ^ taken", f"going = {board}")
        with self._under(f"while (part := going & {self._ahead('(free | going)', way, -1)}) != going"):
            self._say("going = part")
        for name in _objects(self._game.layers[layer] & self._analysis.movable):
            self._say(f"if part := {name} & going: {name} = {name} ^ part | {self._ahead('part', way, 1)}")
        if layer in self._rigid_layers:
            self._say(f"stuck = {board} ^ going")

    # Rules

    def _write_blocks(self, blocks: Sequence[Block]) -> None:
        if not any(block.loop for block in blocks):
            for group in (group for block in blocks for group in block.groups):
                self._write_group(group)
            return
        self._say("loops = 0")
        with self._under("while True"):
            for groups, loop in blocks:
                with self._under("while True"):
                    self._say("repeats = False")
                    for group in groups:
                        self._write_group(group, is_in_loop=loop is not None)
                    self._say("if not repeats: break")
                    if loop:
                        work = sum(len(group.rewrites) for group in groups)
                        self._say(
                            "loops += 1", f"if meter.is_past(loops - 1, {work}, {self._origin(loop)}): break"
                        )
                self._say(f"if loops > {MOST_PASSES}: break")
            self._say("break")

    def _write_group(self, group: Group, *, is_in_loop: bool = False) -> None:
        rewrites = [each for each in group.rewrites if each in self._live]
        if not rewrites:
            return
        is_banned = f"banned & {1 << group.rigid_number}" if group.rigid_number and self._rigid_layers else ""
        self._say("passes = 0")
        with self._under(f"while not {is_banned}" if is_banned else "while True"):
            self._say("changed = False")
            for rewrite in rewrites:
                self._write_rewrite(rewrite, group.rigid_number if rewrite.is_rigid else 0)
            self._say("if not changed: break", "passes += 1", *["repeats = True"] * is_in_loop)
            is_past = f"meter.is_past(passes, {2 * len(rewrites)}, {self._origin(group.rewrites[0].origin)})"
            self._say(f"if passes > {_FREE_PASSES} and {is_past}: break")

    def _write_rewrite(self, rewrite: Rewrite, rigid_number: int) -> None:
        way, runs, remaining = rewrite.way, rewrite.runs, iter(self._analysis.effects[rewrite])
        effects = [list(islice(remaining, len(run))) for run in runs]
        tests = [self._fitting(run, way) for run in runs]
        needed = [name for cell in rewrite.cells for name in self._motions(cell.moving)]
        needed += [name for cell in rewrite.cells for name in _objects(cell.present & self._analysis.added)]
        found = [f"(f{number} := {test})" for number, test in enumerate(tests)]
        with self._under(f"if {' and '.join([*list(dict.fromkeys(needed))[:2], *found])}"):
            alters = [self._altering(each, way, rigid_number) for each in effects]
            if len(runs) > 1:
                self._write_runs(rewrite, tests, effects, alters, rigid_number)
                return
            self._say(f"signals |= {rewrite.signals}" if rewrite.signals else "pass")
            if alters[0] is None:
                return
            with self._under(f"if f0{alters[0]}"):
                self._say("changed = True")
                if len(runs[0]) == 1:
                    self._write_changes("f0", effects[0], way, rigid_number)
                    return
                # Matches that share no cell cannot disturb each other, and are replaced all at once.
                shared = _any(self._ahead("f0", way, cells) for cells in range(1, len(runs[0])))
                one_by_one = f"singly(f0, {way}, meter, {self._origin(rewrite.origin)})"
                with self._under(f"for at in {one_by_one} if f0 & {shared} else (f0,)"):  # noqa: SIM117
                    with self._under(f"if at is f0 or at & {tests[0]}"):
                        self._write_changes("at", effects[0], way, rigid_number)

    def _write_runs(
        self,
        rewrite: Rewrite,
        tests: Sequence[str],
        effects: Sequence[Sequence[Effect]],
        alters: Sequence[str | None],
        rigid_number: int,
    ) -> None:
        """Write a rule with several pairs of brackets, or with an ellipsis."""
        numbers = range(len(tests))
        boards = (f"(f{number}, {len(run)}), " for number, run in enumerate(rewrite.runs))
        rows = "".join(f"({''.join(islice(boards, len(row)))}), " for row in rewrite.rows)
        placings = f"matches(({rows}), {rewrite.way}, meter, {self._origin(rewrite.origin)})"
        has_ellipsis = len(rewrite.rows) < len(tests)
        if rewrite.signals:
            self._say(f"if {placings if has_ellipsis else True}: signals |= {rewrite.signals}")

        def alteration(prefix: str) -> str:
            return (
                " or ".join(f"{prefix}{n}{each}" for n, each in enumerate(alters) if each is not None) or "0"
            )

        fits = " and ".join(f"a{number} & {tests[number]}" for number in numbers)
        with (
            self._under(f"if {alteration('f')}"),
            self._under(f"for {', '.join(f'a{number}' for number in numbers)} in {placings}"),
            self._under(f"if ({alteration('a')}) and {fits}"),
        ):
            self._say("changed = True")
            for number in numbers:
                self._write_changes(f"a{number}", effects[number], rewrite.way, rigid_number)

    def _fitting(self, run: Run, way: int) -> str:
        """Return the board of the cells at which a run of cells matches."""
        return " & ".join(self._ahead(self._cell_test(cell), way, -number) for number, cell in enumerate(run))

    def _cell_test(self, cell: CellRule) -> str:
        parts = [*self._motions(cell.moving), *_objects(cell.present)]
        parts += (_any(_objects(choice)) for choice in cell.choices)
        if forbidden := [*_objects(cell.absent), *self._motions(cell.still)]:
            parts.append(f"(everywhere ^ {_any(forbidden)})")
        return f"({' & '.join(parts) or 'everywhere'})"

    def _altering(self, effects: Sequence[Effect], way: int, rigid_number: int) -> str | None:
        """Return what narrows a board of matches to those that change something, or None if none can."""
        parts = []
        for number, effect in enumerate(effects):
            cell = effect.cell
            added, started = cell.put & ~cell.present, cell.push & ~cell.moving
            if added & effect.excluded or effect.removed & cell.present:
                return ""
            if started & effect.resting or effect.stopped & cell.moving:
                return ""
            lacked = [*_objects(added), *self._motions(started)]
            lacked += [f"r{layer}" for layer in cell.steered if rigid_number]
            own = [*_objects(effect.removed), *self._motions(effect.stopped)]
            own += (f"everywhere ^ {name}" for name in lacked)
            if own:
                parts.append(self._ahead(_any(own), way, -number))
        return f" & {_any(parts)}" if parts else None

    def _write_changes(self, at: str, effects: Sequence[Effect], way: int, rigid_number: int) -> None:
        for number, effect in enumerate(effects):
            gone = [*_objects(effect.removed), *self._motions(effect.stopped)]
            new = [*_objects(effect.added), *self._motions(effect.started)]
            steered = effect.cell.steered if rigid_number else ()
            if gone or new or steered:
                self._say(f"here = {self._ahead(at, way, number)}")
                self._say(
                    *(f"{name} ^= {name} & here" for name in gone), *(f"{name} |= here" for name in new)
                )
            if steered:
                self._say(f"here ^= here & {' & '.join(f'r{layer}' for layer in steered)}")
                self._say(*(f"r{layer} |= here" for layer in steered))
                self._say(f"if here: marks.append((here, {steered}, {rigid_number}))")
