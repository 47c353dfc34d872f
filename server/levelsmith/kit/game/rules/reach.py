"""These rules are about where the player can get: missing-start, unreachable-item and unplayable."""

from collections.abc import Iterator

from levelsmith.kit.game import faults
from levelsmith.kit.game.rules.examples import FILE_NAME, defined
from levelsmith.kit.game.rules.subject import Subject
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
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

    Each item is judged from the start, so one may lie where the player cannot come back from. Where a lock or
    a box is in the way, the finding names it.
    """
    return subject.sample.findings(UNREACHABLE_ITEM)


@check(
    UNPLAYABLE,
    wrong=".......\n##...##",
    right=".......\n###..##",
    beside=defined("#.", _PLATFORMER, "pits = true", 'goal = "right-edge"'),
    file_name=FILE_NAME,
)
def unplayable(subject: Subject) -> Iterator[Finding]:
    """With `movement`, some play must win: by an exit, the last column, every item in one play, or a box on
    every target. The finding stands on the lock or key that is to blame, or else on the cell nearest to the
    goal that the player does get to. With `require = ["every-start"]`, a play from each start must win.

    It is an error, unless chance tiles let some levels through. Then it is a warning, with the share of seeds
    0 to 199 and one that shows it. The model knows no digging, moving platforms or momentum.
    """
    return subject.sample.findings(UNPLAYABLE)
