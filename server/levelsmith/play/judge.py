"""The one place that says whether a level is playable, unplayable, trapped or undecided, and why.

It knows no spans and no configuration, so that a generator can ask it too. It never guesses.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from levelsmith.caching import cached_property
from levelsmith.lint import shared
from levelsmith.lint.rule import Rule
from levelsmith.play.detours import needless_locks
from levelsmith.play.effort import FULL_EFFORT, Budget, Effort
from levelsmith.play.faults import Doubt, Fault, Shortfall, Wants, everything
from levelsmith.play.quick.batch import Batch, BatchedCrossing, Crossing, batch_size
from levelsmith.play.quick.crossings import CrossingSearch
from levelsmith.play.quick.warehouse import pushes_to
from levelsmith.play.reach import Reach
from levelsmith.play.regions import edge_places, free_places, sealed_areas
from levelsmith.play.replay import Replay
from levelsmith.play.rules import Rules, Step
from levelsmith.play.solver import SoftLock, Solution, Solver
from levelsmith.play.tile_rules import TileRules


class Requirement(Enum):
    NO_SOFT_LOCK = "no-soft-lock"
    ENCLOSED = "enclosed"
    CONNECTED = "connected"
    EVERY_START = "every-start"


@dataclass(frozen=True)
class Demands:
    """What a game asks of a level, beyond that it can be won."""

    require: Sequence[Requirement] = ()
    exits: Sequence[int] = ()
    """The exits, each of which must be in reach even where the goal is another."""
    allows_spares: bool = True
    """Whether a game of targets may have several starts, and more boxes than targets."""
    has_marked_starts: bool = True
    """False where the player sets out from anywhere along an edge, and so no start is a mistake."""
    seeks_best: bool = True
    """False where any solution will do."""


def judge(rules: Rules[Any], demands: Demands | None = None, effort: Effort = FULL_EFFORT) -> "Verdict":
    return Verdict(rules, demands or Demands(), effort)


class Verdict:
    """Each answer is worked out when it is first asked for, so that sampling pays for little."""

    def __init__(self, rules: Rules[Any], demands: Demands, effort: Effort) -> None:
        self.rules = rules
        self.map = rules.map
        self.demands = demands
        self.effort = effort
        self.batched: BatchedCrossing | None = None
        """Set if the level is flooded together with others. It then needs a solver only for a play."""
        self._can_win_from: dict[int, bool] = {}
        self._has_given_up_on_starts = False
        self._budgets: list[Budget] = []

    @cached_property
    def solver(self) -> Solver[Any]:
        solver = Solver(self.rules, self.effort)
        self._budgets.append(solver.budget)
        return solver

    @cached_property
    def reach(self) -> Reach:
        reach = Reach(self.rules, self.effort, self.batched.reached if self.batched else None)
        self._budgets.append(reach.budget)
        return reach

    def extend(self, effort: Effort) -> None:
        """Let the questions that have not been asked yet go further."""
        self.effort = effort
        for budget in self._budgets:
            budget.effort = effort

    @property
    def work(self) -> float:
        """The states that the answers so far have taken."""
        return sum(budget.total for budget in self._budgets)

    # Winning

    @cached_property
    def playable(self) -> bool | None:
        """None if there is nothing to win, or if the search met its limit before it knew."""
        if not self.map.has_goal:
            return None
        if not self.demands.allows_spares and any(self._miscounts()):
            return False
        if not self.can_win or Requirement.EVERY_START not in self.demands.require:
            return self.can_win
        answers = set(map(self.can_win_from, self.map.starts))
        if False in answers:
            return False
        return None if None in answers else True

    @cached_property
    def can_win(self) -> bool | None:
        """Whether some play wins."""
        if self.batched:
            return self.batched.moves is not None
        if not self.map.has_goal:
            return None
        mechanics = self.map.mechanics
        has_many_states = mechanics.doors or mechanics.boxes
        if not self.map.starts or (has_many_states and self._is_cut_off(self.reach.may_reach)):
            return False
        answer = self.solver.can_win(self._arrivals)
        if (
            answer is None
            and self.map.collects
            and self._is_cut_off(lambda at: self.reach.reaches(at) is not False)
        ):
            return False
        return answer

    def can_win_from(self, start: int) -> bool | None:
        if len(self.map.starts) == 1 or not self.can_win:
            return self.can_win
        if start not in self._can_win_from and not self._has_given_up_on_starts:
            answer = self.solver.can_win(self.rules.arrivals(start))
            if answer is None:
                self._has_given_up_on_starts = True
            else:
                self._can_win_from[start] = answer
        return self._can_win_from.get(start)

    @cached_property
    def solution(self) -> Solution[Any] | None:
        """A level may be playable and still have none here, if it has too many items to tell apart."""
        return self.solver.solve(self._arrivals, best=self.demands.seeks_best) if self.can_win else None

    @cached_property
    def moves(self) -> int | None:
        """The moves of the best solution, if there is one and it is known."""
        if self.batched:
            return self.batched.moves
        if not self.can_win or not self.demands.seeks_best:
            return None
        if (moves := self.solver.fewest_moves(self._arrivals)) is not None:
            return moves
        return len(self.solution.play.steps) if self.solution and self.solution.is_best else None

    @cached_property
    def dead_end(self) -> tuple[int, int] | None:
        """In a lost game of collecting, a place that a good play gets to, and one that it then cannot."""
        return self.solver.dead_end(self._arrivals[0])

    @cached_property
    def shortfall(self) -> Shortfall | None:
        """In a lost game in real time, the jump that is to blame."""
        return self.solver.shortfall(self._arrivals)

    @cached_property
    def tight_jump(self) -> Sequence[int] | None:
        """The ends of a jump that every win needs, and that leaves no room for error. None if not known."""
        return self.solver.tight_jump(self._arrivals) if self.rules.is_real_time and self.can_win else ()

    @cached_property
    def _arrivals(self) -> Sequence[Step[Any]]:
        return [arrival for start in self.map.starts for arrival in self.rules.arrivals(start)]

    def _is_cut_off(self, may_reach: Callable[[int], bool]) -> bool:
        """Say whether an item that is needed, or every goal, is out of reach."""
        if self.map.collects and not all(map(may_reach, self.map.items)):
            return True
        return self.map.goals is not None and not any(map(may_reach, self.map.goals))

    # Losing for good

    @property
    def minds_soft_locks(self) -> bool:
        return Requirement.NO_SOFT_LOCK in self.demands.require or not self.rules.traps_by_design

    @cached_property
    def soft_lock(self) -> SoftLock[Any] | None:
        """None if that is not known. A start from which the game cannot be won at all does not count."""
        if not self.can_win or (self.batched and self.batched.trap is None):
            return SoftLock(None)
        starts = list(filter(self.can_win_from, self.map.starts))
        found = self.solver.soft_lock([self.rules.arrivals(start)[-1] for start in starts])
        if found and not found.play and None in map(self.can_win_from, self.map.starts):
            return None
        return found

    @property
    def losing_play(self) -> Replay[Any] | None:
        return self.soft_lock.play if self.soft_lock else None

    @property
    def lost_at(self) -> int | None:
        """The place where the soft-lock begins, if there is one."""
        if self.batched:
            return self.batched.trap
        return self.rules.view(self.losing_play.end).place if self.losing_play else None

    @cached_property
    def trap(self) -> Sequence[int]:
        """The places that the player can still get to after the soft-lock."""
        return sorted(self.solver.places_after(self.losing_play.end)) if self.losing_play else []

    # Getting to places

    @cached_property
    def wanted(self) -> Sequence[int]:
        """The places that must be in reach, in reading order: items, whatever gives something, and exits."""
        places = {*self.map.items, *self.map.mechanics.gifts, *self.demands.exits}
        if len(self.map.goals or ()) == 1 and self.can_win:
            places.difference_update(self.map.goals or ())
        return self.map.board.in_reading_order(places)

    @cached_property
    def unreached(self) -> Sequence[int]:
        """The wanted places that the player is proved not to get to. With no start, none is at fault."""
        return self.reach.beyond(self.wanted) if self.wanted and self.map.starts else []

    # What is wrong

    def faults(self, wants: Wants = everything) -> Iterator[Fault]:
        """Yield one fault for each cause, and at most one doubt. No search runs for an unwanted rule."""
        questions: Sequence[tuple[Sequence[Rule], Callable[[], Iterator[Fault]]]] = (
            ([shared.UNPAIRED_TELEPORT], self._unpaired_teleports),
            ([shared.TILE_COUNT, shared.BOX_COUNT, shared.DEAD_BOX], self._plain_losses),
            ([shared.UNPLAYABLE, shared.UNDECIDED], self._losses),
            ([shared.UNPLAYABLE, shared.DEAD_START], self._dead_starts),
            ([shared.UNREACHABLE_ITEM], self._unreached),
            ([shared.OPEN_BORDER], self._open_border),
            ([shared.SEALED_AREA], self._sealed_areas),
            ([shared.SOFT_LOCK], self._soft_lock),
            ([shared.TIGHT_JUMP], self._tight_jump),
        )
        is_in_doubt = False
        for rules, ask in questions:
            # Of all questions, soft-locks take most states, so they are not sought once the limit was met.
            if not any(map(wants, rules)) or (is_in_doubt and shared.SOFT_LOCK in rules):
                continue
            for fault in ask():
                is_doubt = fault.rule is shared.UNDECIDED
                if wants(fault.rule) and not (is_doubt and is_in_doubt):
                    yield fault
                is_in_doubt |= is_doubt

    def needless_locks(self) -> Iterator[Fault]:
        """Yield the locks that the player can go round. A matter of taste, and so not among `faults`."""
        if self.map.mechanics.barriers and self.map.starts and self.playable is not False:
            yield from needless_locks(self.rules, self.reach, self.effort)

    def _unpaired_teleports(self) -> Iterator[Fault]:
        for place, ends in self.map.mechanics.unpaired.items():
            yield Fault(shared.UNPAIRED_TELEPORT, [place, *ends])

    def _plain_losses(self) -> Iterator[Fault]:
        yield from [*self._miscounts()] or self._dead_boxes()

    def _losses(self) -> Iterator[Fault]:
        if any(self._plain_losses()):
            return
        if self.can_win is None and self.map.has_goal:
            yield Fault(shared.UNDECIDED, about=Doubt.WINNING)
        elif self.can_win is False and not self._is_lost_by_items:
            yield Fault(shared.UNPLAYABLE)

    @property
    def _is_lost_by_items(self) -> bool:
        """Whether the only goal is to collect, and an item out of reach has the finding."""
        only_collects = self.map.goals is None and self.map.targets is None
        return only_collects and not set(self.map.items).isdisjoint(self.unreached)

    def _miscounts(self) -> Iterator[Fault]:
        boxes, targets, starts = self.map.mechanics.boxes, self.map.targets, self.map.starts
        if targets is None:
            return
        if len(starts) > 1 and not self.demands.allows_spares:
            yield Fault(shared.TILE_COUNT, starts[1::-1])
        if len(boxes) < len(targets) or (len(boxes) > len(targets) and not self.demands.allows_spares):
            yield Fault(shared.BOX_COUNT)

    def _dead_boxes(self) -> Iterator[Fault]:
        boxes, targets = self.map.mechanics.boxes, self.map.targets
        if targets and len(boxes) == len(targets) and type(self.rules) is TileRules:
            alive = pushes_to(self.map.board, targets)
            yield from (Fault(shared.DEAD_BOX, [box]) for box in boxes if box not in alive)

    def _dead_starts(self) -> Iterator[Fault]:
        is_required = Requirement.EVERY_START in self.demands.require
        if len(self.map.starts) < 2 or not (is_required or self.demands.has_marked_starts):
            return
        if any(self._miscounts()) or not self.can_win:
            return
        for start in self.map.starts:
            if self.can_win_from(start) is None:
                yield Fault(shared.UNDECIDED, about=Doubt.STARTS)
            elif not self.can_win_from(start):
                yield Fault(shared.UNPLAYABLE if is_required else shared.DEAD_START, [start])

    def _unreached(self) -> Iterator[Fault]:
        yield from (
            Fault(shared.UNREACHABLE_ITEM, [place]) for place in self.unreached if place not in self._told
        )
        if self.wanted and self.map.starts and not self.reach.is_sure_of(self.wanted):
            yield Fault(shared.UNDECIDED, about=Doubt.ITEMS)

    @cached_property
    def _told(self) -> set[int]:
        """The places out of reach for the cause that `unplayable` gives already."""
        if self.can_win is not False or self.map.goals is None:
            return set()
        if any(self.reach.reaches(goal) for goal in self.map.goals):
            return set(self.reach.beyond(self.map.items)[:1] if self.map.collects else ())
        return {*self.map.goals, *self.map.mechanics.keys}

    def _open_border(self) -> Iterator[Fault]:
        if Requirement.ENCLOSED in self.demands.require and self.map.starts:
            edge = edge_places(self.map.board)
            if gap := self.reach.first_of(edge):
                yield Fault(shared.OPEN_BORDER, [gap])
            elif not self.reach.is_sure_of(edge):
                yield Fault(shared.UNDECIDED, about=Doubt.EDGE)

    def _sealed_areas(self) -> Iterator[Fault]:
        if Requirement.CONNECTED in self.demands.require and self.map.starts:
            free = free_places(self.map.board)
            for area in sealed_areas(self.rules, self.reach.beyond(free)):
                yield Fault(shared.SEALED_AREA, area)
            if not self.reach.is_sure_of(free):
                yield Fault(shared.UNDECIDED, about=Doubt.CELLS)

    def _tight_jump(self) -> Iterator[Fault]:
        if self.tight_jump is None:
            yield Fault(shared.UNDECIDED, about=Doubt.TIGHT_JUMP)
        elif self.tight_jump:
            yield Fault(shared.TIGHT_JUMP, self.tight_jump)

    def _soft_lock(self) -> Iterator[Fault]:
        if not self.minds_soft_locks:
            return
        if self.lost_at is not None:
            yield Fault(shared.SOFT_LOCK)
        elif self.soft_lock is None:
            yield Fault(shared.UNDECIDED, about=Doubt.SOFT_LOCK)


def judge_together(verdicts: Sequence[Verdict]) -> None:
    """Let the crossings among levels of one size and movement share their floods, which is far quicker."""
    crossings = [each for each in verdicts if CrossingSearch.accepts(each.rules)]
    if not crossings or not isinstance(rules := crossings[0].rules, TileRules):
        return
    size = batch_size(rules.map.board, rules.movement)
    if not size:
        return
    for first in range(0, len(crossings), size):
        own = crossings[first : first + size]
        batch = Batch(
            [Crossing(each.map.board, each.map.starts, each.map.goals or ()) for each in own], rules.movement
        )
        for number, verdict in enumerate(own):
            verdict.batched = BatchedCrossing(batch, number)
