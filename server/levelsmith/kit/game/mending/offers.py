"""The mends that a map offers: which faults count, and what its dice and its painter add."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from levelsmith.errors import UsageError
from levelsmith.generators.sampler import Sample
from levelsmith.kit.capabilities import painter_for
from levelsmith.kit.game.chances import ChanceGenerator
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.mending.quick import QuickMender
from levelsmith.kit.interface import Document
from levelsmith.kit.mend import MENDED, Mend, Mending
from levelsmith.kit.painter import Painter
from levelsmith.lint import shared
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule
from levelsmith.play.effort import Budget, Effort
from levelsmith.play.faults import Wants

_BEYOND_MENDING = (shared.MISSING_START, shared.BOX_COUNT, shared.TILE_COUNT)
_LEFT_ALONE = (shared.UNPAIRED_TELEPORT, shared.OPEN_BORDER)
"""A mend need not cure these warnings, but must not cause them."""
_STATES_AT_A_GLANCE = 2_000


def mends_of(
    document: Document[GameLevel],
    context: Context,
    most_changes: int,
    generator: Callable[[Any], ChanceGenerator] = ChanceGenerator,
) -> Mending:
    """Search for mends of a map. With chance tiles, each must mend all the levels that `check` tries."""
    level = document.generate(0)
    painter = painter_for(document, level)
    if level.verdict is None:
        return Mending(obstacle="the format has no movement, so its levels are not judged")
    has_dice = generator(level.blueprint).has_dice
    if has_dice:
        finding = next(_sampled(Sample(generator(level.blueprint), context), context), None)
        if finding is None:
            return Mending(is_sound=True)
        level = document.generate(finding.seed or 0)
    faults = list(level.faults(lambda rule: rule is shared.UNDECIDED or context.wants(rule)))
    for fault in faults:
        if fault.rule in _BEYOND_MENDING:
            return Mending(obstacle=level.describe(fault).message)
    broken = {fault.rule for fault in faults}
    if level.playable is False and context.wants(shared.UNPLAYABLE) and broken.isdisjoint(MENDED):
        return Mending(obstacle="something that the player needs lies inside a wall")
    if broken.issubset([shared.UNDECIDED, *_LEFT_ALONE]):
        doubts = [level.describe(fault).message for fault in faults if fault.rule is shared.UNDECIDED]
        if has_dice:
            doubts.append("no seed is known that shows the fault")
        return Mending(is_fewest=False, obstacle=doubts[0]) if doubts else Mending(is_sound=True)

    def finish(mend: Mend, budget: Budget) -> Mend | None:
        if has_dice and isinstance(mend.level, GameLevel):
            sample = Sample(generator(mend.level.blueprint), context)
            if any(_sampled(sample, context)):
                budget.spend(sample.work)
                return None
        return painted(mend, painter)

    return QuickMender(level, _counting(broken, context), document.effort, finish).search(most_changes)


def painted(mend: Mend, painter: Painter) -> Mend:
    """Return a mend with its edits, if the painter can make them."""
    with suppress(UsageError):
        return replace(mend, edits=painter.paint({swap.cell: swap.new.spelling for swap in mend.swaps}))
    return mend


def at_a_glance(level: GameLevel, context: Context) -> Mend | None:
    """Return a mend of one change that keeps every lock, if that is quick to find."""
    states = min(Effort.of(context).states, _STATES_AT_A_GLANCE)
    if level.work > states / 4:
        return None
    broken = {fault.rule for fault in level.faults(lambda rule: rule in _LEFT_ALONE)}
    mender = QuickMender(level, _counting(broken, context), Effort(states, context.cancel))
    return next((mend for mend in mender.search(1, most_mends=1).mends if not mend.skipped), None)


def _counting(broken: set[Rule], context: Context) -> Wants:
    excused = broken.intersection(_LEFT_ALONE)
    return lambda rule: rule not in excused and context.wants(rule)


def _sampled(sample: Sample[GameLevel], context: Context) -> Iterator[Finding]:
    for rule in filter(context.wants, (*MENDED, *_BEYOND_MENDING)):
        yield from sample.findings(rule)
