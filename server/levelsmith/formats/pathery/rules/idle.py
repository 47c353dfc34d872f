"""The rules for text that does nothing."""

from collections.abc import Iterator

from levelsmith.formats.pathery import catalogue, tiles
from levelsmith.formats.pathery.keywords import SURROUNDS, Keyword
from levelsmith.formats.pathery.odds.running import Running, how_often
from levelsmith.formats.pathery.program import Command
from levelsmith.formats.pathery.rules.review import Review
from levelsmith.formats.pathery.tiles import Block
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.text.source import Span


@check(
    catalogue.NO_EFFECT,
    wrong="""
    Map
      s1 .  f1
      r1 .  .
    EndOfMap
    ReplacePoint Rock Rock EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      r1 1  1
    EndOfMap
    ReplacePoint 1 Rock Rock EndOfLine
    """,
)
def no_effect(review: Review) -> Iterator[Finding]:
    """A command has no arguments, replaces a block with itself, or can never run: it has `Percent 0`, or it
    waits for something that the latest `Percent` never does.

    A Surround whose ToBlock is its FromBlock is fine: it makes the block grow.
    """
    running = how_often(review.program)
    after_percent = False
    for statement in review.program.statements:
        for command in statement.options:
            if finding := _no_effect(command, running[command.span.start], after_percent):
                yield finding
        after_percent |= any(command.percent is not None for command in statement.options)


def _no_effect(command: Command, running: Running, after_percent: bool) -> Finding | None:
    verb, condition = command.verb, command.condition
    if command.source is None and command.walls is None:
        wanted = "a number" if verb is Keyword.WALL_COUNT else "a FromBlock and a ToBlock"
        return Finding(command.span, f"{verb} has no arguments", help=f"give it {wanted}, or remove it")
    if command.source is not None and set(command.targets) == {command.source} and verb not in SURROUNDS:
        name = tiles.name(command.source)
        hint = "the first block is the FromBlock: is a selector missing before it?"
        return Finding(command.span, f"this replaces {name} with {name}", help=hint)
    if condition is None or running.can_run:
        return None
    if command.percent == 0:
        hint = "the number is the chance that the command does run"
        return Finding(condition.span, "a command with Percent 0 never runs", help=hint)
    if not after_percent:
        hint = "put a command with Percent before it"
        return Finding(condition.span, "this never runs: no Percent is rolled before it", help=hint)
    outcome = "never" if condition.keyword is Keyword.LAST_PERCENT else "always"
    return Finding(condition.span, f"this never runs: the latest Percent {outcome} fires")


@check(
    catalogue.IGNORED_BLOCK,
    wrong="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 Rock EndOfLine Rock EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 Rock Rock EndOfLine
    """,
)
def ignored_block(review: Review) -> Iterator[Finding]:
    """Blocks before a command word are ignored. In a map code that includes the tiles in the same row as
    the first command. Open cells are blank space, and are not reported.
    """
    if (
        any(fault.rule is catalogue.MISSING_MAP for fault in review.reading.faults)
        and not review.reading.is_code
    ):
        hint = "if these are rows of the map, put them between Map and EndOfMap"
    else:
        hint = "put a command word first, or remove them"
    for statement in review.program.statements:
        for span in statement.ignored:
            yield Finding(span, "blocks that follow no command word are ignored", help=hint)


@check(
    catalogue.UNUSED_SELECTOR,
    wrong="""
    Map
      s1 .  f1
      1  1  2
    EndOfMap
    ReplacePoint 1 Rock EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      1  1  2
    EndOfMap
    ReplacePoint 1 Rock EndOfLine
    Fill 2 Ice EndOfLine
    """,
)
def unused_selector(review: Review) -> Iterator[Finding]:
    """A selector is on the map, or a command places it, but no command takes it as a FromBlock. Its cells
    end up open.
    """
    program, base = review.program, review.program.base
    if base is None:
        return
    used = {command.source for command in program.commands()}.union(*(s.doubts for s in program.statements))
    mentions: dict[Block, Span | None] = {b: base.first(b) for b in tiles.SELECTORS if base.counts[b]}
    for command in program.commands():
        for target, span in zip(command.targets, command.arguments[1:], strict=True):
            if isinstance(target, int) and target in tiles.SELECTORS:
                mentions.setdefault(target, span)
    for block, first in mentions.items():
        if first and block not in used:
            message = f"no command uses selector {tiles.name(block)}, so its cells are left open"
            yield Finding(first, message)
