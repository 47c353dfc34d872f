"""What the checks look at: a program, its odds, and a sample of its levels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic

from levelsmith.caching import cached_property
from levelsmith.generators.blockcode.catalogue import MISSING_END_OF_LINE
from levelsmith.generators.blockcode.dialect import Block, FailureEvent
from levelsmith.generators.blockcode.program import Command
from levelsmith.generators.generator import Generator
from levelsmith.generators.odds import Odds
from levelsmith.generators.sampler import Sample
from levelsmith.kit.blockcode.document import BlockCodeDocument, OwnLevel
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule, Severity
from levelsmith.play.effort import Effort
from levelsmith.text.source import Span

# Budgets are in the units of `Interpreter.cost`, about a microsecond each.
_SEARCH_BUDGET = 3_000_000
_QUICK_SEARCH_BUDGET = 3_000
_BLAME_BUDGET = 1_000_000
_FEWEST_SEEDS = 3
_GAVE_UP = "the chance is exact, but the search for a seed that shows it gave up"


@dataclass(frozen=True)
class Occurrence:
    """A failure that does occur, with its chance and a seed."""

    event: FailureEvent
    certain: bool
    found: tuple[int, int]
    odds: Odds[Any] | None
    """None if it is proved of a program without dice."""
    note: str | None = None

    def attach(self, finding: Finding) -> Finding:
        """Gives a finding the odds, and leaves its severity as it is."""
        if self.odds is None:
            return finding
        return replace(self.odds.attach(finding), note=self.note, severity=finding.severity)

    def finding(self, span: Span, message: str, hint: str) -> Finding:
        """Returns the finding for a failure of the finished map, which is an error only if it is proved."""
        finding = Finding(span, message, self.note, hint)
        if self.certain or self.odds is None:
            return finding
        return replace(self.odds.introduce(finding, "maps"), severity=Severity.WARNING)


class _ProgramGenerator(Generator[OwnLevel]):
    def __init__(self, document: BlockCodeDocument[OwnLevel]) -> None:
        self._document = document
        self.has_dice, self.heading = document.has_dice, document.heading

    def levels(self, seeds: range, effort: Effort) -> Iterator[OwnLevel]:
        return self._document.with_effort(effort).generate_many(seeds)


class ProgramSubject(Generic[OwnLevel]):
    """A program under check. Seeds are run when a check first needs them, and once for all checks."""

    def __init__(self, document: BlockCodeDocument[OwnLevel], context: Context) -> None:
        self.script, self.program, self.dialect = document.script, document.program, document.program.dialect
        self.document, self.context = document, context
        self.odds, self.has_dice = document.odds, document.has_dice
        self.commands = {command.span.start: command for command in self.program.commands()}
        # Mending a statement changes what each seed gives. Adding an EndOfLine does not.
        broken = any(error.blocks and error.rule is not MISSING_END_OF_LINE for error in self.script.errors)
        interpreter = document.interpreter
        self.interpreter = interpreter if interpreter and interpreter.base.whole and not broken else None
        self._found: dict[FailureEvent, tuple[int, int]] = {}

    @cached_property
    def sample(self) -> Sample[OwnLevel]:
        """The sampled levels, with their failures among the events: none if the program cannot be run."""
        return Sample(
            _ProgramGenerator(self.document) if self.interpreter else None, self.context, self._events
        )

    def _events(self, level: OwnLevel) -> list[FailureEvent]:
        """Return a sampled level's failures, and note how many cells its failed commands found."""
        for event, failure in level.plan.failures.items():
            least, most = self._found.get(event, (failure.found, failure.found))
            self._found[event] = min(least, failure.found), max(most, failure.found)
        return level.interpreter.events(level.plan)

    def occurrences(self, rule: Rule) -> Iterator[Occurrence]:
        """Yields a rule's failures that occur, but for the commands that never find their FromBlock."""
        every = sorted(self.odds.risks.items()) if self.odds else []
        risks = {event: risk for event, risk in every if event.rule == rule.name and not risk.never_finds}
        exact = {event: risk.chance for event, risk in risks.items() if risk.chance is not None}
        seeds = self._find_seeds(exact)
        for event, risk in risks.items():
            if event in exact:
                is_sought = self.interpreter and self.context.sampling
                gave_up = is_sought and event not in seeds and not risk.certain
                known = Odds(exact[event], None, seeds.get(event), None) if self.has_dice else None
                yield Occurrence(event, risk.certain, risk.found, known, _GAVE_UP if gave_up else None)
            elif odds := self.sample.odds(event):
                note = f"no exact chance can be worked out, so this is estimated from {odds.seeds} seeds"
                yield Occurrence(event, False, self._found.get(event, (0, 0)), odds, note)

    def cause(self, case: Occurrence) -> Command | None:
        """Returns the command that gave the finished map a failure, or None if the base map has it too."""
        seed = 0 if case.certain or case.odds is None else case.odds.seed
        if self.interpreter and seed is not None:
            events = self.dialect.events_between
            return self.interpreter.cause(seed, lambda _, counts: case.event in events(counts, counts))
        deciding = set(self.dialect.deciding_blocks(case.event))
        takers = [command for block in deciding for command in self.takers(block)]
        return max(takers, key=lambda command: command.span, default=None)

    def missing(self, rule: Rule, block: Block) -> Iterator[Finding]:
        """Yields the finding that a finished map lacks a block, on the command that removed the last one."""
        name, spelling = self.dialect.name(block), self.dialect.spelling(block)
        for case in self.occurrences(rule):
            if cause := self.cause(case):
                hint = f"leave one {name} in place"
                if cause.source not in self.dialect.deciding_blocks(case.event):
                    hint = f"{cause.verb} writes over whatever is there: place {name} later, or elsewhere"
                yield case.finding(cause.span, f"no {name} is left", hint)
            else:
                hint = f"put {spelling} on the map, or place {name} with a command that always runs"
                yield case.finding(self.heading, f"there is no {name}", hint)

    @property
    def heading(self) -> Span:
        """Where a finding about the whole level goes."""
        return self.document.heading

    def first_mention(self, block: Block) -> Span | None:
        """Returns the first cell of the base map, or else the first ToBlock, that names a block."""
        commands = (command for command in self.program.commands() if block in command.targets)
        placed = (command.target_spans[command.targets.index(block)] for command in commands)
        return (self.program.base and self.program.base.first(block)) or next(placed, None)

    def blame(self, seed: int, is_wrong: Callable[[bytes], bool]) -> Command | None:
        """Returns the command since which a seed's map has failed a test, if testing each step is cheap."""
        interpreter = self.interpreter
        if interpreter is None or len(interpreter.base.cells) * len(self.program.statements) > _BLAME_BUDGET:
            return None
        return interpreter.cause(seed, lambda cells, _: is_wrong(cells))

    def takers(self, block: Block, before: Command | None = None) -> list[Command]:
        """Returns the last few commands that may remove cells of a block, in all or before a command."""
        return self.odds.history.takers(block, before) if self.odds else []

    def _find_seeds(self, chances: dict[FailureEvent, float]) -> dict[FailureEvent, int]:
        interpreter = self.interpreter
        if interpreter is None or not self.has_dice:
            return {}
        if self.context.sampling:
            limit = max(_SEARCH_BUDGET // interpreter.cost, _FEWEST_SEEDS)
        else:
            limit = _QUICK_SEARCH_BUDGET // interpreter.cost
        pending = {event for event, chance in chances.items() if chance * limit >= 0.05}
        seeds: dict[FailureEvent, int] = {}
        for seed in range(limit):
            if not pending:
                break
            self.context.cancel.check()
            shown = pending.intersection(interpreter.events(interpreter.plan(seed)))
            seeds |= dict.fromkeys(shown, seed)
            pending -= shown
        return seeds


AnySubject = ProgramSubject[Any]
