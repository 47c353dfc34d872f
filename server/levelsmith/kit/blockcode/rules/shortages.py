"""Checks for commands that find too few of their FromBlock, or never any."""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.generators.blockcode.catalogue import NOT_ENOUGH_BLOCKS, UNKNOWN_FROM_BLOCK
from levelsmith.generators.blockcode.dialect import Block
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.odds.risks import BlockHistory
from levelsmith.generators.blockcode.program import Command
from levelsmith.kit.blockcode.rules.examples import example
from levelsmith.kit.blockcode.rules.subject import AnySubject, Occurrence
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Severity
from levelsmith.text.phrases import between, count, listing

_TWO_COMMANDS = "ReplacePoint 1 Ice Ice Percent 25 EndOfLine\nReplacePoint 1 Rock Rock EndOfLine"


@check(
    UNKNOWN_FROM_BLOCK,
    wrong=example("Fill 1 Ice EndOfLine\nReplacePoint 1 Rock EndOfLine"),
    right=example("ReplacePoint 1 Rock EndOfLine\nFill 1 Ice EndOfLine"),
)
def unknown_from_block(subject: AnySubject) -> Iterator[Finding]:
    """A command's FromBlock is misspelled, or is not on the map when the command runs, whatever the seed.
    BlockCode's author lists this as a bug that breaks the site's page.

    Earlier commands count: they may place the block, or use it up. A block that is missing only in some maps
    is reported as `not-enough-blocks`.
    """
    if (odds := subject.odds) is None:
        return
    for event in sorted(filter(odds.never_finds, odds.risks)):
        command = subject.commands[event.subject]
        if command.source is not None:
            yield _absent(subject, odds.history, command, command.source)


def _absent(subject: AnySubject, history: BlockHistory, command: Command, block: Block) -> Finding:
    dialect, script = subject.dialect, subject.script
    name, message = dialect.name(block), f"no {dialect.noun(block)} is on the map when this command runs"
    finding = Finding(command.arguments[0], message, blocks=False)
    if takers := history.takers(block, command):
        taker, where = takers[-1], script.where(takers[-1].span)
        deed = f"already {'took' if taker.source == block else 'wrote over'} the last {name}"
        if taker.verb is Keyword.FILL:
            filling = taker.targets[0]
            target = dialect.name(filling) if isinstance(filling, int) else filling
            deed = f"already filled every {name} with {target}"
        return replace(
            finding,
            note=f"{where} {deed}",
            help=f"move this command {'before' if script.is_code else 'above'} {where}",
            related=(Related(taker.span, f"this uses up {name}"),),
        )
    if placer := history.placer(block, command):
        where = script.where(placer.span)
        return replace(
            finding,
            note=f"{where} places {name}, but runs later",
            help=f"move this command {'after' if script.is_code else 'below'} {where}",
            related=(Related(placer.span, f"this places {name}"),),
        )
    cells = subject.program.base.cells if subject.program.base else b""
    selectors = [dialect.name(each) for each in dialect.selectors if each in cells and each != block]
    note = f"the map's selectors are {listing(selectors)}" if len(selectors) > 1 else None
    if len(selectors) == 1:
        note = f"the map's only selector is {selectors[0]}"
    hint = f"put {name} on the map, or use a block that is there"
    return replace(finding, note=note if block in dialect.selectors else None, help=hint)


@check(
    NOT_ENOUGH_BLOCKS, wrong=example(_TWO_COMMANDS), right=example(_TWO_COMMANDS, "s1 .  .  f1/1  1  1  1")
)
def not_enough_blocks(subject: AnySubject) -> Iterator[Finding]:
    """A command runs out of cells of its FromBlock, often because an earlier command took them.
    `ReplacePoint` needs one cell for each ToBlock, each time that it runs, and any other command needs one.
    Levelsmith places what fits, but BlockCode's author lists this as a bug that breaks the site's page.

    It is an error if the command always runs out, and a warning if it does so only in some maps. The finding
    says in what share of the maps it happens, and gives a seed that shows it. The share is exact unless the
    finding says that it is estimated.
    """
    for case in subject.occurrences(NOT_ENOUGH_BLOCKS):
        command = subject.commands[case.event.subject]
        assert command.source is not None
        name, missing = subject.dialect.name(command.source), command.needs.high - case.found[0]
        takers = subject.takers(command.source, command)
        finding = Finding(
            command.span,
            f"needs {subject.dialect.amount(between(*command.needs), command.source)}, but {_left(case)}",
            help=f"put {count(missing, 'more cell')} of {name} on the map, or place fewer blocks",
            related=tuple(Related(taker.span, f"this takes cells of {name} first") for taker in takers),
            severity=Severity.ERROR if case.certain else Severity.WARNING,
        )
        yield case.attach(finding)


def _left(case: Occurrence) -> str:
    least, most = case.found
    number = f"only {between(least, most)}" if least else f"at most {most}"
    left = f"{number if most else 'none'} {'is' if most <= 1 else 'are'} left"
    odds = case.odds
    if odds is None or (case.certain and odds.is_certain):
        return left
    if case.certain:
        return f"{left} whenever it runs, which is in {odds.extent('maps')}{odds.see_seed}"
    return f"in {odds.extent('maps')} {left}{odds.see_seed}"
