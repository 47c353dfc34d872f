"""The words for a level's faults, which findings, problems and routes share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from levelsmith.caching import cached_property
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.causes import Cause, Causes
from levelsmith.kit.game.goals import Goal
from levelsmith.lint import shared
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Rule, Severity
from levelsmith.play.faults import WEAKER, Doubt, Fault, Shortfall
from levelsmith.play.judge import Requirement, Verdict
from levelsmith.play.quick.tile_search import MOST_PICKUPS
from levelsmith.play.replay import Replay
from levelsmith.play.rules import View
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count, listing, some
from levelsmith.tilemap.kinds import TileKind

_CERTAINLY = "take the chance off that tile in levelsmith.toml"
_MILD = (shared.SOFT_LOCK, shared.DEAD_START, shared.TIGHT_JUMP, shared.UNDECIDED)
OPEN_A_WAY = "open a way on from here"
"""The advice of a loss whose cause is not known."""
_MOST_LETTERS, _LAST_MOVES, _MOST_NAMED = 40, 4, 3
_MOST_GOALS_WEIGHED, _MOST_RELATED = 4, 5


class Wording:
    def __init__(self, blueprint: Blueprint, verdict: Verdict) -> None:
        self._blueprint, self._verdict, self._map = blueprint, verdict, verdict.map
        self._span, self._name = blueprint.span, blueprint.name_of

    def finding(self, fault: Fault) -> Finding:
        """Return the finding of a fault, with the severity that it has when every level has it."""
        finding = _WORDS[fault.rule](self, fault)
        if fault.rule.severity is Severity.INFO:
            return finding
        is_required = (
            fault.rule is shared.SOFT_LOCK and Requirement.NO_SOFT_LOCK in self._verdict.demands.require
        )
        is_mild = fault.rule in _MILD and not is_required
        return replace(finding, severity=Severity.WARNING if is_mild else Severity.ERROR)

    def missed_jump(self) -> Shortfall | None:
        """Return the jump that keeps the player from the goal, unless a lock is to blame."""
        verdict, goals = self._verdict, self._map.goals
        if not (verdict.rules.is_real_time and verdict.can_win is False and self._map.starts and goals):
            return None
        if any(map(verdict.reach.reaches, goals)) or self._causes.of(goals):
            return None
        return verdict.shortfall

    def _missing_start(self, fault: Fault) -> Finding:
        return missing_start_of(self._blueprint)

    def _unplayable(self, fault: Fault) -> Finding:
        blueprint, map, heading = self._blueprint, self._map, self._blueprint.heading
        if self._verdict.rules.is_scripted:
            return Finding(heading, "no moves win this level", help=self._verdict.rules.advice)
        if fault.places:
            return self._dead_start(fault)
        if not map.starts and blueprint.starts:
            return Finding(heading, "the start does not appear", help=_CERTAINLY)
        if not map.starts and blueprint.goal is Goal.RIGHT_EDGE:
            advice = 'with goal = "right-edge" and no start, the player sets out from the first column'
            return Finding(heading, "the first column has no free cell to start from", help=advice)
        if not map.starts:
            return self._missing_start(fault)
        if map.targets is not None and set(map.targets) <= set(map.mechanics.boxes):
            message = "the level starts solved, but a win takes a push, and no pushes solve it again"
            return Finding(heading, message, help="move a box off its target")
        if map.targets is not None:
            return Finding(heading, "no play puts a box on every target", help="give the boxes more room")
        if map.goals is not None and not map.goals and blueprint.goal is not Goal.RIGHT_EDGE:
            if blueprint.exits:
                return Finding(heading, "the exit does not appear", help=_CERTAINLY)
            return Finding(heading, "the level has no exit", help=_how_to_add(blueprint, TileKind.EXIT))
        if map.collects and (
            map.goals is None or any(self._verdict.reach.reaches(goal) for goal in map.goals)
        ):
            return self._not_in_one_play()
        if cause := self._causes.of(map.goals or ()):
            related = self._related(cause.others)
            return Finding(self._span(cause.place), cause.words, help=cause.advice, related=related)
        if miss := self.missed_jump():
            return self._falls_short(miss)
        furthest = self._furthest()
        return Finding(
            self._span(furthest),
            f"the player gets as far as {blueprint.where(furthest)}, but not to {blueprint.goal.words}",
            help=self._advice(OPEN_A_WAY),
        )

    def _falls_short(self, miss: Shortfall) -> Finding:
        where = self._blueprint.where
        target = f"the ledge at {where(miss.target)}" if miss.is_ledge else f"the {self._name(miss.target)}"
        remedy = "lower it" if miss.is_too_high else "bring it nearer"
        return Finding(
            self._span(miss.takeoff),
            f"the jump from {where(miss.takeoff)} falls short: {target} is {miss.words}",
            help=self._advice(f"{remedy}, or open another way to {self._blueprint.goal.words}"),
            related=(Related(self._span(miss.target), "this is out of reach"),),
        )

    def _tight_jump(self, fault: Fault) -> Finding:
        takeoff, landing = map(self._blueprint.where, fault.places)
        return Finding(
            self._span(fault.places[0]),
            f"the jump from {takeoff} to {landing} is tight: "
            f"with {WEAKER:.0%} less speed and jump height, the level cannot be won",
            help="try this jump in the game, or make it easier",
            related=(Related(self._span(fault.places[1]), "it lands here"),),
        )

    def _furthest(self) -> int:
        """Return the place nearest to a goal that the player gets to, and of equals the lowest."""
        cell, reached = self._map.board.cell, self._verdict.reach.reached or self._map.starts
        if self._blueprint.goal is Goal.RIGHT_EDGE:
            return max(reached)
        goals = [cell(place) for place in (self._map.goals or ())[:_MOST_GOALS_WEIGHED]]

        def distance(place: int) -> tuple[int, int, int]:
            x, y = cell(place)
            return min([abs(x - goal_x) + abs(y - goal_y) for goal_x, goal_y in goals]), -y, x

        return min(reached, key=distance)

    def _may_mean_a_floor(self) -> bool:
        """Say whether the lower edge kills only by default, and has a gap."""
        board = self._map.board
        bottom = (board.place((x, board.size[1] - 1)) for x in range(board.width))
        return board.pit and self._blueprint.options.pits is None and any(map(board.is_free, bottom))

    def _not_in_one_play(self) -> Finding:
        if beyond := self._verdict.reach.beyond(self._map.items):
            return self._unreachable(Fault(shared.UNREACHABLE_ITEM, beyond))
        ending = "" if self._map.goals is None else " and then gets to the exit"
        message = f"no one play picks up every item{ending}"
        if self._verdict.dead_end is None:
            return Finding(self._blueprint.heading, message)
        place, lost = self._verdict.dead_end
        return Finding(
            self._span(place),
            f"{message}: once at {self._blueprint.where(place)}, "
            f"the player cannot get to the {self._name(lost)}",
            help=self._advice("open a way back from here"),
            related=(Related(self._span(lost), "this is then out of reach"),),
        )

    def _undecided(self, fault: Fault) -> Finding:
        question = f"it is not known whether {Doubt(fault.about).value}"
        if obstacle := self._verdict.solver.search.obstacle:
            return Finding(self._blueprint.heading, f"{question}, since {obstacle}")
        if self._map.without_extras().pickups > MOST_PICKUPS:
            limit = f"a search tells at most {MOST_PICKUPS:,} items, keys and doors apart"
            return Finding(self._blueprint.heading, f"{question}: {limit}")
        return Finding(
            self._blueprint.heading,
            f"after {count(self._verdict.effort.states, 'state')}, {question}; --states raises the limit",
            help="to raise it for good, set states under [check] in levelsmith.toml",
        )

    def _unpaired(self, fault: Fault) -> Finding:
        place, *ends = fault.places
        cells = "several other cells are" if ends else "no other cell is"
        spelling = quote(self._blueprint.tile_at(place).mechanism.teleport or "")
        return Finding(
            self._span(place),
            f"the {self._name(place)} leads nowhere: {cells} spelt {spelling}",
            help="a teleport needs exactly one other end; give each pair a tile of its own",
            related=tuple(Related(self._span(end), "one of them") for end in ends),
        )

    def _too_many_players(self, fault: Fault) -> Finding:
        second, first = fault.places
        message = f"the level has {len(self._map.starts):,} players, but must have exactly 1"
        return Finding(self._span(second), message, related=(Related(self._span(first), "the first one"),))

    def _box_count(self, fault: Fault) -> Finding:
        boxes, targets = len(self._map.mechanics.boxes), len(self._map.targets or ())
        message = f"the level has {count(boxes, 'box', 'boxes')} and {count(targets, 'target')}"
        advice = "each target needs a box" if boxes < targets else "each box needs a target"
        return Finding(self._blueprint.heading, message, help=advice)

    def _dead_box(self, fault: Fault) -> Finding:
        message = f"no push can ever bring the {self._name(fault.places[0])} to a target"
        advice = "a box cannot leave a corner, or a wall that it stands against; move it"
        return Finding(self._span(fault.places[0]), message, help=advice)

    def _dead_start(self, fault: Fault) -> Finding:
        message = f"the level cannot be won from the start at {self._blueprint.where(fault.places[0])}"
        return Finding(self._span(fault.places[0]), message, help="open a way from here, or move this start")

    def _unreachable(self, fault: Fault) -> Finding:
        place = fault.places[0]
        span, message = self._span(place), f"the player cannot get to the {self._name(place)}"
        if cause := self._causes.of([place]):
            related = self._related([each for each in (cause.place, *cause.others) if each != place])
            words = cause.words_about_it if cause.place == place and cause.words_about_it else cause.words
            return Finding(span, f"{message}: {words}", help=cause.advice, related=related)
        return Finding(span, message, help=self._advice("open a way to it, or move it"))

    def _soft_lock(self, fault: Fault) -> Finding:
        play = self._verdict.losing_play
        if play is None:
            return Finding(self._blueprint.heading, "some moves lead to where the player can no longer win")
        view = self._verdict.rules.view(play.end)
        cause = self._waste(play, view) or self._shut_in(play, view) or self._trap(view)
        origin = f" from {self._blueprint.where(play.start)}" if len(self._map.starts) > 1 else ""
        return Finding(
            self._span(view.place),
            f"after {_moves(play)}{origin}, the player {cause.words} and can no longer win",
            help=cause.advice,
            related=self._related([place for place in cause.others if place != view.place]),
            moves=tuple(play.moves),
        )

    def _waste(self, play: Replay[Any], view: View) -> Cause | None:
        """Return what a play has spent, and where, if its last move opened a door."""
        doors = {place: door for door in self._map.mechanics.doors for place in door.places}
        firsts = {doors[place].places[0]: place for place in reversed(play.places) if place in doors}
        opened = [place for place in dict.fromkeys(play.places) if place in firsts.values()]
        if not opened or opened[-1] not in play.steps[-1].path or opened[-1] not in view.cleared:
            return None
        thing = doors[opened[-1]].thing
        spent = [place for place in opened if doors[place].thing == thing]
        names = [f"the {self._name(place)}" for place in spent[-_MOST_NAMED:]]
        if len(spent) > _MOST_NAMED:
            names.append(f"{len(spent) - _MOST_NAMED:,} more")
        amount = f"the {thing}" if len(spent) == 1 else some(len(spent), thing)
        advice = f"put another {thing} within reach, or take this lock away"
        return Cause(view.place, f"has spent {amount} on {listing(names)},", advice, spent)

    def _shut_in(self, play: Replay[Any], view: View) -> Cause | None:
        """Return the switch or plate by which the last move has shut a gate."""
        mechanics, last = self._map.mechanics, play.steps[-1]
        before = self._verdict.rules.view([play.arrival, *play.steps][-2].state)
        gates = [gate for gate in before.open_gates if gate not in view.open_gates]
        for gate in sorted(gates, key=lambda gate: gate not in play.places):
            signals = mechanics.shutters[gate].signals
            switches = [switch for signal in signals for switch in mechanics.switches_of(signal)]
            for switch in filter(switches.__contains__, (*last.path, before.place)):
                how = "with" if switch in last.path else "by leaving"
                words = f"has shut the {self._name(gate)} {how} the {self._name(switch)},"
                advice = "add a switch that opens the gate again, or another way on"
                return Cause(view.place, words, advice, [gate, switch])
        return None

    def _trap(self, view: View) -> Cause:
        """Return where the player is, with something that they needed and cannot fetch any more."""
        needed = self._map.without_extras()
        mechanics = needed.mechanics
        shut = {each for gate, each in mechanics.shutters.items() if gate not in view.open_gates}
        signals = {signal for each in shut for signal in each.signals}
        switches = sorted(switch for signal in signals for switch in mechanics.switches_of(signal))
        left = [*mechanics.gifts, *needed.items, *switches]
        if left:
            in_reach = {*view.cleared, *self._verdict.trap}
            left = self._most_missed([place for place in left if place not in in_reach])
        behind = f", has left the {self._name(left[0])} behind," if left else ""
        advice = "give the player a way back from here, or keep them from coming"
        return Cause(view.place, f"is at {self._blueprint.where(view.place)}{behind}", advice, left)

    def _most_missed(self, lost: list[int]) -> list[int]:
        """Return the one of some things out of reach that a soft-lock is to name, if there is any."""
        return lost[:1]

    def _needless_lock(self, fault: Fault) -> Finding:
        lock, *gap = fault.places
        return Finding(
            self._span(lock),
            f"with the {self._name(lock)} shut for good, the player still gets everywhere else",
            help="close the way round it, or take it away",
            related=tuple(Related(self._span(at), "the player slips between two corners here") for at in gap),
        )

    def _open_border(self, fault: Fault) -> Finding:
        message = f"the player can get to the edge of the map at {self._blueprint.where(fault.places[0])}"
        return Finding(self._span(fault.places[0]), message, help="close the wall on the way there")

    def _sealed(self, fault: Fault) -> Finding:
        area = fault.places
        cells = "the free cell" if len(area) == 1 else f"the area of {len(area):,} free cells"
        message = f"no play gets to {cells} at {self._blueprint.where(area[0])}"
        return Finding(self._span(area[0]), message, help="open a way in, or fill it")

    @cached_property
    def _causes(self) -> Causes:
        return Causes(self._verdict, self._name)

    def _related(self, places: Sequence[int]) -> tuple[Related, ...]:
        return tuple(
            Related(self._span(place), f"the {self._name(place)}") for place in places[:_MOST_RELATED]
        )

    def _advice(self, remedy: str) -> str:
        floor = "pits = false makes the lower edge a floor" if self._may_mean_a_floor() else None
        return "; ".join(filter(None, (remedy, self._verdict.rules.advice, floor)))


_WORDS: Mapping[Rule, Callable[[Wording, Fault], Finding]] = {
    shared.MISSING_START: Wording._missing_start,
    shared.UNPLAYABLE: Wording._unplayable,
    shared.UNDECIDED: Wording._undecided,
    shared.UNPAIRED_TELEPORT: Wording._unpaired,
    shared.TILE_COUNT: Wording._too_many_players,
    shared.BOX_COUNT: Wording._box_count,
    shared.DEAD_BOX: Wording._dead_box,
    shared.DEAD_START: Wording._dead_start,
    shared.UNREACHABLE_ITEM: Wording._unreachable,
    shared.SOFT_LOCK: Wording._soft_lock,
    shared.NEEDLESS_LOCK: Wording._needless_lock,
    shared.TIGHT_JUMP: Wording._tight_jump,
    shared.OPEN_BORDER: Wording._open_border,
    shared.SEALED_AREA: Wording._sealed,
}


def missing_start_of(blueprint: Blueprint) -> Finding:
    return Finding(blueprint.heading, "the level has no start", help=_how_to_add(blueprint, TileKind.START))


def _how_to_add(blueprint: Blueprint, kind: TileKind) -> str:
    if tiles := blueprint.tiles.having(kind.traits):
        return f"put {listing([each.title for each in tiles], 'or')} somewhere"
    return f'give a tile kind = "{kind.value}" under [{blueprint.definition.key}.tiles] in levelsmith.toml'


def _moves(play: Replay[Any]) -> str:
    if len(play.letters) <= _MOST_LETTERS:
        return f"the {'move' if len(play.moves) == 1 else 'moves'} {play.letters}"
    last = "".join(play.moves[-_LAST_MOVES:])
    ending = f" that end in {last}" if len(last) <= _MOST_LETTERS and len(play.moves) > _LAST_MOVES else ""
    return f"{count(len(play.moves), 'move')}{ending}"
