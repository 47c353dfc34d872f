"""These rules are about where the player can get: missing-start, unreachable-item and unplayable."""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.formats.game import faults
from levelsmith.formats.game.rules.examples import FILE_NAME, defined
from levelsmith.formats.game.rules.subject import ItemEvent, Subject
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import MISSING_START, UNPLAYABLE, UNREACHABLE_ITEM

_PLATFORMER = 'movement = "platformer"'


@check(
    MISSING_START,
    wrong="....>\n#####",
    right="@...>\n#####",
    beside=defined("#.@>", _PLATFORMER),
    file_name=FILE_NAME,
)
def missing_start(subject: Subject) -> Iterator[Finding]:
    """With `movement`, the player sets out from a tile whose kind is `start`. A format whose `goal` is
    `right-edge` needs none, since the player sets out from the first column.
    """
    blueprint = subject.map.blueprint
    if blueprint and faults.lacks_start(blueprint):
        yield faults.missing_start(blueprint)


@check(
    UNREACHABLE_ITEM,
    wrong="..$..\n.....\n.....\n@...>\n#####",
    right=".....\n..$..\n.....\n@...>\n#####",
    beside=defined("#.@>$", _PLATFORMER),
    file_name=FILE_NAME,
)
def unreachable_item(subject: Subject) -> Iterator[Finding]:
    """With `movement`, the player must be able to get to every item and every exit. It is a warning, with the
    share and a seed, where chance tiles cut an item off only in some levels.

    Each item is judged from the start, so one may lie where the player cannot come back from.
    """
    blueprint, sample = subject.map.blueprint, subject.sample
    if blueprint is None:
        return
    is_accepted = not blueprint.has_goal and sample.accepts(UNPLAYABLE)
    for place in (*blueprint.exits, *blueprint.items):
        if (odds := sample.odds((ItemEvent.MISSED, place))) is None:
            continue
        finding = faults.out_of_reach(blueprint, place)
        if not sample.has_dice:
            yield finding
        elif odds.count + sample.counts[ItemEvent.ABSENT, place] == sample.size:
            yield replace(odds.attach(finding), severity=Severity.ERROR)
        elif (alone := sample.odds((ItemEvent.MISSED_ALONE, place))) and not is_accepted:
            odds = replace(odds, seed=alone.seed)
            yield replace(odds.attach(finding), message=odds.describe(finding.message))


@check(
    UNPLAYABLE,
    wrong=".......\n##...##",
    right=".......\n###..##",
    beside=defined("#.", _PLATFORMER, "pits = true", 'goal = "right-edge"'),
    file_name=FILE_NAME,
)
def unplayable(subject: Subject) -> Iterator[Finding]:
    """With `movement`, the player must be able to get to the goal: an exit, or the last column. The finding
    stands on the cell nearest to the goal that the player does get to.

    It is an error, unless chance tiles let some levels through. Then it is a warning, with the share of seeds
    0 to 199 and one that shows it. The model knows no digging, moving platforms or momentum.
    """
    sample = subject.sample
    if (odds := sample.odds(UNPLAYABLE)) is None or sample.accepts(UNPLAYABLE):
        return
    blueprint, proof = odds.example.blueprint, odds.example.proof
    if proof and faults.misses_goal(proof):
        finding = replace(faults.unplayable(blueprint, proof), related=sample.blame(UNPLAYABLE))
        yield sample.unplayable(odds, finding)
