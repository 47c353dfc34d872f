"""What takes real seeds: how many levels can be finished, and which rooms stop the player."""

from collections import defaultdict
from dataclasses import dataclass, field

from levelsmith.engine.stitching.builder import Builder, Plan
from levelsmith.engine.stitching.obstacles import Obstacle, where_stuck
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.lint.context import Context
from levelsmith.play.flood import LARGEST_FLOOD

_BUDGET = 64_000_000
"""In cells flooded: enough for every try and restart of 200 hopeless levels of the usual size."""
_SEARCH_COST = 30
_AT_ONCE = 25
"""Few enough that an editor's next keystroke soon stops the run."""


@dataclass
class Record:
    """How first attempts fared in one template. Each counts an attempt once."""

    crossed: int = 0
    met: int = 0
    """Those in which no earlier room stopped the player."""
    stuck: int = 0
    seeds: defaultdict[Obstacle, list[tuple[bool, int]]] = field(default_factory=lambda: defaultdict(list))
    """For each way of getting stuck: whether the level was then started afresh, and its seed."""


@dataclass
class Survey:
    seeds: int = 0
    unrepaired: int = 0
    unplayable: int = 0
    first_unplayable: Plan[Room] | None = None
    records: defaultdict[Room, Record] = field(default_factory=lambda: defaultdict(Record))


def survey(builder: Builder[Room], context: Context) -> Survey:
    result, spent = Survey(), 0
    cost = builder.trial_cost * (1 if builder.stitcher.rooms.cell_count <= LARGEST_FLOOD else _SEARCH_COST)
    worst = min(builder.most_trials, (builder.repair.tries + 1) * (builder.repair.restarts + 1)) * cost
    # A batch runs to its end, so a hopeless one must not take much of the budget.
    at_once = max(min(_AT_ONCE, _BUDGET // (8 * worst)), 1)
    for plan in builder.plans(context.sample(max(_BUDGET // cost, 1)), at_once):
        result.seeds += 1
        result.unrepaired += plan.first.moves is not None
        if plan.last.moves is None:
            result.unplayable += 1
            result.first_unplayable = result.first_unplayable or plan
        _record(builder, plan, result.records)
        spent += plan.trials * cost
        if spent > _BUDGET and context.seeds is None:
            break
    return result


def _record(builder: Builder[Room], plan: Plan[Room], records: defaultdict[Room, Record]) -> None:
    templates, route = plan.first.stitched.templates, plan.first.stitched.route
    met = route
    if plan.first.moves is None:
        stuck = where_stuck(builder, plan.first)
        met = [*stuck.visited, *(each.room for each in stuck.obstacles)]
        for room in dict.fromkeys(templates[each.room] for each in stuck.obstacles):
            records[room].stuck += 1
        for each in stuck.obstacles:
            records[templates[each.room]].seeds[each._replace(room=0)].append((plan.restarts > 0, plan.seed))
    for room in {templates[index] for index in route}:
        records[room].crossed += 1
    for room in {templates[index] for index in met}:
        records[room].met += 1
