"""Where the player can get: missing-start, unreachable-item, unplayable and dead-start."""

from collections.abc import Iterator

from levelsmith.kit.game.rules.examples import FILE_NAME, defined
from levelsmith.kit.game.rules.subject import Subject
from levelsmith.kit.game.wording import missing_start_of
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.shared import DEAD_START, MISSING_START, UNPLAYABLE, UNREACHABLE_ITEM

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
    `right-edge` needs none: without one, the player sets out from the first column.
    """
    blueprint = subject.map.blueprint
    if blueprint and blueprint.lacks_start:
        yield missing_start_of(blueprint)


@check(
    UNREACHABLE_ITEM,
    wrong="..$..\n.....\n.....\n@...>\n#####",
    right=".....\n..$..\n.....\n@...>\n#####",
    beside=defined("#.@>$", _PLATFORMER),
    file_name=FILE_NAME,
)
def unreachable_item(subject: Subject) -> Iterator[Finding]:
    """With `movement`, the player must be able to get to every item, every exit and whatever gives something.
    It is a warning, with the share and a seed, where chance tiles cut one off only in some levels.

    Each item is judged from the start, so one may lie where the player cannot come back from. Where a lock or
    a box is in the way, the finding names it.
    """
    return subject.sample.findings(UNREACHABLE_ITEM)


@check(
    UNPLAYABLE,
    wrong="........\n........\n##....##",
    right="........\n........\n###..###",
    beside=defined("#.", _PLATFORMER, 'goal = "right-edge"'),
    file_name=FILE_NAME,
)
def unplayable(subject: Subject) -> Iterator[Finding]:
    """With `movement`, some play must win: by an exit, the last column, every item in one play, or a box on
    every target. The finding stands on the lock or key that is to blame, or on the one cell that mends the
    level if that is quick to find, or else on the cell nearest to the goal that the player does get to.
    With `require = ["every-start"]`, a play from each start must win.

    It is an error, unless chance tiles let some levels through. Then it is a warning, with the share and a
    seed that shows it. The share is exact for up to 12 chance cells. With more, it is that of seeds 0 to 199,
    and the worst cases are tried too.
    """
    return map(subject.on_its_mend, subject.sample.findings(UNPLAYABLE))


@check(
    DEAD_START, wrong="@#@.>", right="@.@.>", beside=defined("#.@>", 'movement = "walk"'), file_name=FILE_NAME
)
def dead_start(subject: Subject) -> Iterator[Finding]:
    """The level has several starts, and can be won from some but not from this one.
    `require = ["every-start"]` makes that `unplayable`.
    """
    return subject.sample.findings(DEAD_START)
