"""A BlockCode document holds what is the same for every game. A dialect's own document adds its levels."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from levelsmith.generators.blockcode.catalogue import CANNOT_LEARN, NOT_ENOUGH_BLOCKS, UNKNOWN_FROM_BLOCK
from levelsmith.generators.blockcode.interpreter import Interpreter, ProgramPlan
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.odds.risks import Risks
from levelsmith.generators.blockcode.program import Command
from levelsmith.generators.level import Ingredient, Level, Problem
from levelsmith.kit.capabilities import Paints
from levelsmith.lint.finding import Violation
from levelsmith.play.effort import STEPS_A_STATE
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.painter import Painter


class ProgramLevel(Level):
    interpreter: Interpreter
    plan: ProgramPlan

    @property
    def ingredients(self) -> list[Ingredient]:
        return self.interpreter.ingredients(self.plan)

    @property
    def work(self) -> float:
        return (
            super().work
            + (max(self.interpreter.cost, self.plan.steps) + len(self.plan.cells)) / STEPS_A_STATE
        )


def why_unlearnt(plan: ProgramPlan, command: Command) -> tuple[str, str]:
    """Returns why a `Learn` gave up, and what to try."""
    flaw, examples = plan.fills[command.span.start].flaw, command.lesson.examples if command.lesson else ()
    sizes = listing(list(dict.fromkeys(f"{each.width} By {each.height}" for each in examples)), "or", most=3)
    where = "" if command.source is None else ", draw round its cells what the examples have"
    return (
        f"the examples' patterns {flaw.value if flaw else ''}",
        f"try a size near the examples' {sizes}{where}, or name more examples that differ",
    )


OwnLevel = TypeVar("OwnLevel", bound=ProgramLevel)


class BlockCodeDocument(Paints[OwnLevel]):
    def __init__(self, script: Script) -> None:
        self.format = "pathery" if script.is_code else "blockcode"
        self.source, self.script, self.program = script.source, script, script.program
        self.name = self.program.header.name or self.source.stem
        base = self.program.base
        self.interpreter = Interpreter(self.program, base) if base else None
        self.heading = base.heading if base else self.source.span(0, 0)
        self.odds = Risks(self.program, base) if base else None

    @property
    def has_dice(self) -> bool:
        return self.interpreter is not None and self.interpreter.has_dice

    @property
    def comments(self) -> Iterable[Span]:
        return self.script.comments

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return self.script.errors

    def failures(self, plan: ProgramPlan) -> Iterator[Problem]:
        """Yields a problem for each command that failed softly while a level was made."""
        dialect = self.program.dialect
        for event, (command, found, need) in plan.failures.items():
            words = quote(self.program.words_of(command))
            if event.rule == CANNOT_LEARN.name:
                yield Problem(event.rule, "{}; {}".format(*why_unlearnt(plan, command)))
            elif event.rule != NOT_ENOUGH_BLOCKS.name or command.source is None:
                last = dialect.name(dialect.waypoints[-1])
                yield Problem(event.rule, f"{words} ran out of letters, and placed {last} again")
            else:
                rule = UNKNOWN_FROM_BLOCK if self.odds and self.odds.never_finds(event) else NOT_ENOUGH_BLOCKS
                needs = dialect.amount(str(need), command.source)
                yield Problem(rule.name, f"{words} needs {needs}, but found {found or 'none'}")

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.kit.blockcode.editor import BlockCodeEditor

        return BlockCodeEditor(self.script)

    def painter(self, level: OwnLevel) -> "Painter":
        from levelsmith.kit.blockcode.editor.painter import painter_of

        return painter_of(self.program)
