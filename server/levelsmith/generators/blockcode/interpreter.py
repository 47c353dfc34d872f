"""Runs a program for any seed."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.generators.blockcode.canvas import Canvas, Learner, Shortfall, Write, last_writers
from levelsmith.generators.blockcode.dialect import FailureEvent
from levelsmith.generators.blockcode.keywords import POINT_VERBS, Keyword
from levelsmith.generators.blockcode.program import BaseMap, Command, Program, Statement
from levelsmith.generators.blockcode.schedule import Schedule, picks_cells
from levelsmith.generators.blockcode.shapes import frame_of
from levelsmith.generators.level import Ingredient
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import Origins

if TYPE_CHECKING:  # A program without `Learn` need not load it.
    from levelsmith.generators.blockcode.drafts import Review
    from levelsmith.generators.learning.lesson import Fill


class ProgramPlan(NamedTuple):
    """What the dice decided for one seed."""

    cells: bytes
    counts: Sequence[int]
    """The selectors that are left over are still counted here, though their cells are open by now."""
    walls: int
    fired: Sequence[Command]
    failures: Mapping[FailureEvent, Shortfall]
    writes: Sequence[Write]
    seed: int
    """The seed whose rolls it took. With `Learn`, that of a later draft is not the level's own."""
    fills: Mapping[int, "Fill"]
    steps: int = 0
    """What all its drafts took to learn."""


class Interpreter:
    def __init__(self, program: Program, base: BaseMap) -> None:
        self.program, self.base, self.dialect = program, base, program.dialect
        self._schedule = Schedule(program)
        self.review: Callable[[int, ProgramPlan], Review] | None = None
        """Grades a seed's drafts. It is set for a program with `Learn`."""
        selectors = bytes(self.dialect.selectors)
        self._clear_selectors = bytes.maketrans(selectors, bytes([self.dialect.open]) * len(selectors))

    @cached_property
    def has_dice(self) -> bool:
        """Whether any roll has more than one outcome. The program runs up to the first that has."""
        if not self._schedule.rolls:
            return False
        if not self.base.whole or any(map(self._is_uncertain, self.program.statements)):
            return True
        canvas = self._canvas()
        for command, dice in self._schedule.firings(0):
            if picks_cells(command) and canvas.leaves_a_choice(command):
                return True
            canvas.run(command, dice)
        return False

    def _is_uncertain(self, statement: Statement) -> bool:
        """Tells whether the dice decide which command runs, or how often, or with what number."""
        commands = statement.options
        ranges = (numbers for each in commands for numbers in (each.times, each.walls) if numbers)
        return (
            len(set(map(self.program.words_of, commands))) > 1
            or any(0 < (each.percent or 0) < 100 for each in commands)
            or any(low < high for low, high in ranges)
        )

    @cached_property
    def cost(self) -> int:
        """Estimates the microseconds that a plan takes. It sets budgets, which a clock would make vary."""
        cells, commands = len(self.base.cells), list(self.program.commands())
        sweeps = sum(each.verb in (Keyword.FILL, Keyword.SURROUND_BLOCK) for each in commands)
        steps = 2 * self._schedule.rolls + 3 * len(self.program.statements)
        extensions = sum(each.work(cells) for each in commands if each.is_extension) // 15
        return 15 + steps + cells * (1 + 10 * sweeps) // 100 + extensions

    def plan(self, seed: int) -> ProgramPlan:
        return self._best_draft(seed, self.review) if self.review else self._run(seed)

    def _best_draft(self, seed: int, review: Callable[[int, ProgramPlan], "Review"]) -> ProgramPlan:
        from levelsmith.generators.blockcode.drafts import Drafts

        drafts, graded = Drafts(seed, self.base), []
        while True:
            plan = self._run(drafts.seed, drafts.fill)
            found = review(seed, plan)
            graded.append((found.grade, plan))
            if not drafts.go_on(found, plan.fills):
                _, best = max(graded, key=lambda each: each[0])
                return best._replace(steps=drafts.spent)

    def _run(self, seed: int, learner: Learner | None = None) -> ProgramPlan:
        canvas, fired = self._canvas(), []
        canvas.learner = learner
        for command, dice in self._schedule.firings(seed):
            canvas.run(command, dice)
            fired.append(command)
        walls = sum(canvas.walls) if canvas.walls else self.program.header.walls
        return ProgramPlan(
            self._finished(canvas),
            canvas.counts,
            walls,
            fired,
            canvas.failures,
            canvas.writes,
            seed,
            canvas.fills,
        )

    def events(self, plan: ProgramPlan) -> list[FailureEvent]:
        return [*plan.failures, *self.dialect.events_between(plan.counts, plan.counts)]

    def ingredients(self, plan: ProgramPlan) -> list[Ingredient]:
        return [self._ingredients[command.span.start] for command in plan.fired]

    def origins(self, plan: ProgramPlan) -> Sequence[Span | None]:
        """Returns the word that last wrote each cell, which is worked out when one is first asked for."""
        written: list[Span | None] = []

        def span_of(cell: Cell) -> Span | None:
            if not written:
                written[:] = last_writers(plan.writes, frame_of(self.base.width, self.base.height))
            place = cell[1] * self.base.width + cell[0]
            return written[place] or self.base.span(place)

        return Origins((self.base.width, self.base.height), span_of)

    def cause(self, seed: int, is_wrong: Callable[[bytes, Sequence[int]], bool]) -> Command | None:
        """Returns the command since which a seed's cells and counts have been wrong, if one did it."""
        canvas, cause = self._canvas(), None
        if self.review:
            plan = self.plan(seed)
            seed, canvas.learner = plan.seed, lambda command, cells, dice: plan.fills[command.span.start]
        was_wrong = is_wrong(self._finished(canvas), canvas.counts)
        for command, dice in self._schedule.firings(seed):
            canvas.run(command, dice)
            now_wrong = is_wrong(self._finished(canvas), canvas.counts)
            if now_wrong and not was_wrong:
                cause = command
            was_wrong = now_wrong
        return cause

    def _finished(self, canvas: Canvas) -> bytes:
        return bytes(canvas.cells).translate(self._clear_selectors)

    def _canvas(self) -> Canvas:
        return Canvas(self.dialect, self.base, self._blank)

    @cached_property
    def _blank(self) -> Canvas:
        blank = Canvas(self.dialect, self.base)
        for command in self.program.commands():
            if command.verb in POINT_VERBS and command.source is not None:
                blank.pool(command.source)
        return blank

    @cached_property
    def _ingredients(self) -> dict[int, Ingredient]:
        program = self.program
        return {each.span.start: Ingredient(each.span, program.words_of(each)) for each in program.commands()}
