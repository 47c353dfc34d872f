"""The search of a level: A* over compiled turns, which is breadth-first where no bound is known."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Any

from levelsmith.play.effort import Budget, PastLimitError
from levelsmith.play.puzzlescript.bounds import NEVER, bound_for
from levelsmith.play.puzzlescript.engine.compiler import Boards
from levelsmith.play.puzzlescript.engine.machine import Machine, Position
from levelsmith.play.puzzlescript.engine.meter import Endless, Meter, RunawayError
from levelsmith.play.puzzlescript.model import CANCEL, LETTERS
from levelsmith.play.rules import Rules
from levelsmith.play.search import PlainSearch, Tour

_Node = tuple[Boards, Boards | None]
_Arrival = tuple[int, _Node | None, int]
"""The fewest moves to a node so far, the node before it, and the move from there."""

_WORK_A_STATE = 300
_BYTES_A_STATE = 1_500
_WORK_AFTER_A_CIRCLE = 300_000
"""Once turns have gone round for ever, the finding for that must not wait for a long search."""
_POSITIONS_TO_PROBE, _WORK_TO_PROBE = 30, 30_000


class PuzzleSearch(PlainSearch[Position]):
    """Only winning has a quick form. Any other question is the plain search's."""

    def __init__(self, rules: Rules[Position], budget: Budget, machine: Machine) -> None:
        super().__init__(rules, budget)
        self._machine = machine
        self.endless: Endless | None = None
        """The first rules that were seen never to settle."""
        self._may_need_restart = False

    @classmethod
    def accepts(cls, rules: Rules[Any]) -> bool:
        return rules.is_scripted

    @property
    def obstacle(self) -> str | None:
        if self._may_need_restart:
            return "a restart from a checkpoint leads to a position that no moves do"
        return self.endless and self.endless.message(self._machine.game.source)

    def can_win(self, states: Sequence[Position]) -> bool:
        for start in () if tuple(states) in self._tours else states:
            self.endless = self.endless or start.endless
            if start.endless and not start.endless.is_circle:
                raise PastLimitError
            try:
                moves = self._fewest_moves(start)
            except RunawayError as error:
                self.endless = error.endless
                raise PastLimitError from error
            if moves is not None:
                self._tours[tuple(states)] = Tour(start, moves, is_best=len(states) == 1)
                break
        return tuple(states) in self._tours

    def probe(self) -> Endless | None:
        """Return rules that never settle, if the search met any, or the first few moves do."""
        machine = self._machine
        found, meter = [machine.opening], Meter(machine.size, is_strict=True)
        for position in found:
            self.budget.effort.cancel.check()
            if self.endless or position.endless:
                return self.endless or position.endless
            if not position.is_won and len(found) < _POSITIONS_TO_PROBE and meter.work < _WORK_TO_PROBE:
                for move in machine.game.moves:
                    meter.renew()
                    if (after := machine.move(position, move, meter)).endless:
                        return after.endless
                    found += [] if after in found else [after]
        return None

    def _fewest_moves(self, start: Position) -> list[str] | None:
        machine, game = self._machine, self._machine.game
        if start.is_won or start.is_stuck or not game.can_be_won:
            return [] if start.is_won else None
        bound, meter = bound_for(machine), Meter(machine.size, is_strict=True)
        turns = [(move, machine.turn(move)) for move in game.moves]
        first: _Node = start.boards, start.saved
        best: dict[_Node, _Arrival] = {first: (0, None, 0)}
        least = max(bound(start.boards), 1) if bound else 1
        waiting: defaultdict[int, list[tuple[int, _Node]]] = defaultdict(list)
        if least < NEVER:
            waiting[least].append((0, first))
        account = _Account(self.budget, machine, meter)
        while waiting:
            queue = waiting[least := min(waiting)]
            while queue:
                made, node = queue.pop()
                if best[node][0] < made:
                    continue
                account.charge(len(best))
                boards, saved = node
                made += 1
                for move, turn in turns:
                    after, signals = turn(boards, meter)
                    following = after, saved
                    if signals:
                        if signals & CANCEL:
                            continue
                        end = machine.follow(boards, after, signals, saved, meter, machine.turn)
                        if end.is_won:
                            return [*_moves_to(node, best), LETTERS[move]]
                        if end.is_stuck:
                            self.endless = self.endless or end.endless
                            account.cut_short()
                            continue
                        after, following = end.boards, (end.boards, end.saved)
                    if after == boards and following[1] is saved:
                        continue
                    known = best.get(following)
                    if known is None or known[0] > made:
                        # A position that is not won needs a move, so the first win found is a shortest.
                        left = bound(after) or 1 if bound else 1
                        if left < NEVER:
                            best[following] = made, node, move
                            waiting[made + left].append((made, following))
            del waiting[least]
        if start == machine.opening and self._restart_leads_on(best, meter):
            self._may_need_restart = True
            raise PastLimitError
        return None

    def _restart_leads_on(self, searched: Container[_Node], meter: Meter) -> bool:
        """A restart skips the `again` turns after a checkpoint, and may run the rules once more."""
        machine, bound = self._machine, bound_for(self._machine)
        if "norestart" in machine.game.settings:
            return False
        if "run_rules_on_level_start" in machine.game.settings:
            meter.renew()
            machine.move(Position(machine.first_boards), None, meter)
        for checkpoint in sorted(meter.checkpoints):
            meter.renew()
            end = machine.restart(checkpoint, meter)
            is_lost = end.is_stuck or (bound is not None and bound(end.boards) >= NEVER)
            if end.is_won or not (is_lost or (end.boards, end.saved) in searched):
                return True
        return False


class _Account:
    """Charges a position as one state, or as more if its rules take long or its boards much memory."""

    def __init__(self, budget: Budget, machine: Machine, meter: Meter) -> None:
        self._budget, self._meter = budget, meter
        self._work_of_turns = len(machine.game.rewrites) + len(machine.changing)
        boards = len(machine.changing)
        self._share_of_memory = (
            330 + 8 * boards + min(boards, 6) * (32 + machine.size // 6)
        ) / _BYTES_A_STATE
        self._positions = 0
        self._charged = 0.0
        self._most_work = float("inf")

    def charge(self, stored: int) -> None:
        meter = self._meter
        meter.renew()
        meter.spend(self._work_of_turns)
        self._positions += 1
        due = max(self._positions, meter.work / _WORK_A_STATE, stored * self._share_of_memory)
        self._budget.spend(due - self._charged)
        self._charged = due
        if meter.work > self._most_work:
            raise PastLimitError

    def cut_short(self) -> None:
        self._most_work = min(self._most_work, self._meter.work + _WORK_AFTER_A_CIRCLE)


def _moves_to(node: _Node, best: dict[_Node, _Arrival]) -> list[str]:
    moves = []
    _, before, move = best[node]
    while before is not None:
        moves.append(LETTERS[move])
        _, before, move = best[before]
    return moves[::-1]
