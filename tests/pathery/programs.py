"""Small random programs, and a plain interpreter that follows every branch of one."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations

from hypothesis import strategies as st

from tests.blockcode import plain

WIDTH, HEIGHT = 3, 2
CHECKPOINTS = [f"c{number}" for number in range(1, 16)]


@dataclass(frozen=True)
class Command:
    verb: str
    source: str
    targets: tuple
    condition: object
    """None, a percentage, "LastPercent" or "NotLastPercent"."""
    amount: int | None = None
    times: tuple = (1, 1)

    def __str__(self):
        condition = f"Percent {self.condition}" if isinstance(self.condition, int) else self.condition or ""
        times = "" if self.times == (1, 1) else "Times {} To {}".format(*self.times)
        words = [self.verb, self.source, *self.targets, str(self.amount or ""), times, condition]
        return " ".join(filter(None, words))

    @property
    def runs(self):
        return range(self.times[0], self.times[1] + 1)

    def need(self, runs):
        if not runs or self.verb in ("Border", "Smooth"):
            return 0
        used_up = sum(target != self.source for target in self.targets) if self.verb == "ReplacePoint" else 0
        return len(self.targets) + (runs - 1) * used_up


@dataclass(frozen=True)
class Program:
    cells: tuple
    statements: list

    @property
    def text(self):
        """Each command is on a line of its own, so that a finding's line names it."""
        rows = [" ".join(self.cells[start : start + WIDTH]) for start in range(0, len(self.cells), WIDTH)]
        commands = ["\nOR ".join(map(str, options)) + " EndOfLine" for options in self.statements]
        return "\n".join(["Map", *rows, "EndOfMap", *commands]) + "\n"


def programs(verbs=("ReplacePoint", "ReplacePoint", "Fill"), times=((1, 1),)):
    block = st.sampled_from(["1", "1", "2", "2", "r1", "s1", "f1", "c1", "c2", "t1", "u1"])
    target = block | st.sampled_from(["NextWaypoint", "SameWaypoint"])
    condition = st.sampled_from([None, None, 25, 50, 100, "LastPercent", "NotLastPercent"])

    @st.composite
    def command(draw):
        verb = draw(st.sampled_from(verbs))
        most = 3 if verb == "ReplacePoint" else 1
        targets = draw(st.lists(block if verb == "Smooth" else target, min_size=1, max_size=most))
        amount = {"Scatter": draw(st.sampled_from([30, 100])), "Smooth": 1}.get(verb)
        source = "" if verb == "Border" else draw(block)
        return Command(verb, source, tuple(targets), draw(condition), amount, draw(st.sampled_from(times)))

    cells = st.lists(block | st.just("1"), min_size=WIDTH * HEIGHT, max_size=WIDTH * HEIGHT).map(tuple)
    return st.builds(
        Program, cells, st.lists(st.lists(command(), min_size=1, max_size=2), min_size=1, max_size=4)
    )


@dataclass
class Outcomes:
    maps: dict
    """The chance of each finished map."""
    found: dict
    """For each command's line, the chance that it runs and finds so many From cells."""


def enumerate_all(program):
    states, found, line = {(program.cells, False): Fraction(1)}, {}, HEIGHT + 2
    for options in program.statements:
        following = defaultdict(Fraction)
        for command in options:
            line += 1
            found[line] = defaultdict(Fraction)
            for (cells, fired), share in states.items():
                for chance, runs, now_fired in _branches(command.condition, fired):
                    weight = share * chance / len(options)
                    if runs:
                        found[line][cells.count(command.source)] += weight
                    for result, odds in _repeated(command, cells) if runs else [(cells, 1)]:
                        following[result, now_fired] += weight * odds
        states = following
    maps = defaultdict(Fraction)
    for (cells, _), share in states.items():
        maps[tuple("." if cell.isdigit() else cell for cell in cells)] += share
    return Outcomes(maps, found)


def _branches(condition, fired):
    if isinstance(condition, int):
        both = [(Fraction(condition, 100), True, True), (Fraction(100 - condition, 100), False, False)]
        return [branch for branch in both if branch[0]]
    return [(1, condition is None or fired == (condition == "LastPercent"), fired)]


def _repeated(command, cells):
    states = {cells: Fraction(1, len(command.runs))}
    for runs in range(command.times[1] + 1):
        if runs:
            before, states = states, defaultdict(Fraction)
            for state, share in before.items():
                for result, odds in _results(command, state):
                    states[result] += share * odds
        if runs in command.runs:
            yield from states.items()


def _results(command, cells):
    pool = [index for index, cell in enumerate(cells) if cell == command.source]
    rows = [list(cells[start : start + WIDTH]) for start in range(0, len(cells), WIDTH)]
    if command.verb == "Border":
        return [(_put(cells, range(len(cells)), command.targets[0]), 1)]
    if command.verb == "Smooth":
        plain.smooth(rows, command.source, command.targets[0], command.amount)
        return [(tuple(chain(*rows)), 1)]
    if not pool:
        return [(cells, 1)]
    if command.verb == "KeepLargest":
        plain.keep_largest(rows, command.source, None)
        lost = [index for index, cell in enumerate(chain(*rows)) if cell is None]
        return [(_put(cells, lost, command.targets[0]), 1)]
    if command.verb == "Scatter":
        share = Fraction(command.amount, 100)
        return [
            (_put(cells, hit, command.targets[0]), odds)
            for hits in range(len(pool) + 1)
            if (odds := share**hits * (1 - share) ** (len(pool) - hits))
            for hit in combinations(pool, hits)
        ]
    if command.verb == "ReplacePoint":
        return _replace_points(cells, pool, command.targets)
    if command.verb == "SurroundPoint":
        return [(_put(cells, _around(cell), command.targets[0]), Fraction(1, len(pool))) for cell in pool]
    around = [other for cell in pool for other in _around(cell) if other not in pool]
    return [(_put(cells, pool if command.verb == "Fill" else around, command.targets[0]), 1)]


def _replace_points(cells, pool, targets):
    if not pool or not targets:
        return [(cells, Fraction(1))]
    return [
        (result, odds / len(pool))
        for cell in pool
        for result, odds in _replace_points(
            _put(cells, [cell], targets[0]), [other for other in pool if other != cell], targets[1:]
        )
    ]


def _put(cells, places, target):
    if target.endswith("Waypoint"):
        highest = max((CHECKPOINTS.index(cell) + 1 for cell in cells if cell in CHECKPOINTS), default=0)
        target = f"c{min(max(highest + (target == 'NextWaypoint'), 1), 15)}"
    return tuple(target if index in places else cell for index, cell in enumerate(cells))


def _around(cell):
    y, x = divmod(cell, WIDTH)
    steps = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [y * WIDTH + x for x, y in steps if 0 <= x < WIDTH and 0 <= y < HEIGHT]
