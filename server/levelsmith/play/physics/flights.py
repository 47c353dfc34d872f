"""The moves that a player is offered: a flight to each cell that one can end in."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from levelsmith.play.effort import STATES_TO_SAMPLE, Budget, Effort
from levelsmith.play.physics.chart import Chart
from levelsmith.play.physics.flood import COARSE, FINE, Flood
from levelsmith.play.physics.keys import spell
from levelsmith.play.physics.rules import Moment, PhysicsRules
from levelsmith.play.rules import Step

_MOST_TRIED = 4


def flights(rules: PhysicsRules, state: Moment) -> Iterator[Step[Moment]]:
    """A flight may have a short run-up. It ends at a stand where there is room to stop."""
    if state.progress.won or rules.is_stuck(state):
        return
    budget, offered = Budget(Effort(STATES_TO_SAMPLE)), {_landing(rules, state)}
    for grain in (COARSE, FINE):
        flood = Flood(rules, [state], grain, lambda progress: progress, budget, is_one_flight=True)
        budget.ask(flood.finish)
        chart, landings = Chart(flood), defaultdict(list)
        ends = ((chart.nodes["footing"] != 0) | chart.has_won).nonzero()[0]
        for node in ends[chart.nodes["turns"][ends].argsort(kind="stable")].tolist():
            landings[_landing(rules, chart.moment(node))].append(node)
        for landing, nodes in landings.items():
            if landing not in offered and (step := _flight(flood, nodes)):
                offered.add(landing)
                yield step


def _landing(rules: PhysicsRules, state: Moment) -> Hashable:
    return rules.place(state.body), state.progress.collected, state.progress.crumbled, state.progress.won


def _flight(flood: Flood, nodes: Sequence[int]) -> Step[Moment] | None:
    """Return the way to one of some nodes after which the player can stop in the same cell, or else any."""
    rules, first = flood.rules, None
    for node in nodes[:: len(nodes) // _MOST_TRIED + 1]:
        start, frames = flood.way_to(node)
        if step := rules.step(start, spell(frames)):
            first = first or step
            brakes = rules.braking(step.state)
            stopped = rules.step(start, spell(frames + brakes)) if brakes else step
            if (
                brakes is not None
                and stopped
                and _landing(rules, stopped.state) == _landing(rules, step.state)
            ):
                return stopped
    return first
