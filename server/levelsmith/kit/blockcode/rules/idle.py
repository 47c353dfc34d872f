"""Checks for text that does nothing."""

from collections.abc import Iterator

from levelsmith.generators.blockcode import catalogue
from levelsmith.generators.blockcode.dialect import Block, Dialect
from levelsmith.generators.blockcode.keywords import SURROUNDS, Keyword
from levelsmith.generators.blockcode.odds.frequency import frequencies
from levelsmith.generators.blockcode.program import Command, Guard
from levelsmith.kit.blockcode.rules.examples import example
from levelsmith.kit.blockcode.rules.subject import AnySubject
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.text.source import Span

_FIRST_ARGUMENTS = {Keyword.WALL_COUNT: "a number", Keyword.BORDER: "a ToBlock"}


@check(
    catalogue.NO_EFFECT,
    wrong=example("ReplacePoint Rock Rock EndOfLine", "s1 .  f1/r1 .  ."),
    right=example("ReplacePoint 1 Rock Rock EndOfLine", "s1 .  f1/r1 1  1"),
)
def no_effect(subject: AnySubject) -> Iterator[Finding]:
    """A command can never change the map. It has no arguments, replaces a block with itself, or has 0 for its
    chance, rounds or `Times`. Or it depends on how the `Percent` before it turns out, and that outcome cannot
    happen.

    A Surround command whose ToBlock is its FromBlock is fine: it makes the block grow.
    """
    frequency = frequencies(subject.program)
    after_percent = False
    for statement in subject.program.statements:
        for command in statement.options:
            if finding := _changes_nothing(subject.dialect, command):
                yield finding
            elif command.condition and not frequency[command.span.start].can_run:
                yield _never_runs(command.condition, after_percent)
        after_percent |= any(command.percent is not None for command in statement.options)


def _changes_nothing(dialect: Dialect, command: Command) -> Finding | None:
    verb = command.verb
    if not command.targets and command.walls is None:
        wanted = _FIRST_ARGUMENTS.get(verb, "a FromBlock and a ToBlock")
        return Finding(command.span, f"{verb} has no arguments", help=f"give it {wanted}, or remove it")
    if (
        command.source is not None
        and set(command.targets) == {command.source}
        and verb not in (*SURROUNDS, Keyword.LEARN)
    ):
        name = dialect.name(command.source)
        hint = "the first block is the FromBlock: is a selector missing before it?"
        return Finding(command.span, f"this replaces {name} with {name}", help=hint)
    if command.amount == 0 or not command.times.high:
        amount = "a chance of 0" if verb is Keyword.SCATTER else "0 rounds"
        message = f"a {verb} with {amount if command.amount == 0 else 'Times 0'} changes nothing"
        return Finding(command.span, message, help="raise it, or remove the command")
    return None


def _never_runs(condition: Guard, after_percent: bool) -> Finding:
    if condition.keyword is Keyword.PERCENT:
        hint = "the number is the chance that the command does run"
        return Finding(condition.span, "a command with Percent 0 never runs", help=hint)
    if not after_percent:
        hint = "put a command with Percent before it"
        return Finding(condition.span, "this never runs: no Percent is rolled before it", help=hint)
    outcome = "never" if condition.keyword is Keyword.LAST_PERCENT else "always"
    return Finding(condition.span, f"this never runs: the latest Percent {outcome} fires")


@check(
    catalogue.IGNORED_BLOCK,
    wrong=example("ReplacePoint 1 Rock EndOfLine Rock EndOfLine"),
    right=example("ReplacePoint 1 Rock Rock EndOfLine"),
)
def ignored_block(subject: AnySubject) -> Iterator[Finding]:
    """A statement starts with blocks instead of a command word, and those blocks are ignored. In a map code,
    this includes tiles in the same row as the first command. Open cells are not reported.
    """
    script = subject.script
    if not script.is_code and any(error.rule is catalogue.MISSING_MAP for error in script.errors):
        hint = "if these are rows of the map, put them between Map and EndOfMap"
    else:
        hint = "put a command word first, or remove them"
    for statement in subject.program.statements:
        for span in statement.ignored:
            yield Finding(span, "blocks that follow no command word are ignored", help=hint)


@check(
    catalogue.UNUSED_SELECTOR,
    wrong=example("ReplacePoint 1 Rock EndOfLine", "s1 .  f1/1  1  2"),
    right=example("ReplacePoint 1 Rock EndOfLine\nFill 2 Ice EndOfLine", "s1 .  f1/1  1  2"),
)
def unused_selector(subject: AnySubject) -> Iterator[Finding]:
    """A selector is on the map, or a command places it, but no command takes it as a FromBlock. Its cells
    end up open.
    """
    program, base, dialect = subject.program, subject.program.base, subject.dialect
    if base is None:
        return
    used = {command.source for command in program.commands()}.union(*(s.doubts for s in program.statements))
    mentions: dict[Block, Span | None] = {b: base.first(b) for b in dialect.selectors if b in base.cells}
    for command in program.commands():
        used.update(command.targets if command.verb is Keyword.SMOOTH else ())
        for target, span in zip(command.targets, command.target_spans, strict=True):
            if isinstance(target, int) and target in dialect.selectors:
                mentions.setdefault(target, span)
    for block, first in mentions.items():
        if first and block not in used:
            message = f"no command uses selector {dialect.name(block)}, so its cells are left open"
            yield Finding(first, message)
