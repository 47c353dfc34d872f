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
    """With `movement`, a level needs a tile whose kind is `start`. There are two exceptions. With
    `goal = "right-edge"`, the player can set out from the first column instead. In a world, only the first
    map needs a start.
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
    """With `movement`, the player must be able to get to every item, key and exit. If a lock or a box is in
    the way, the finding names it. If chance tiles cut the item off only with some seeds, it is a warning that
    gives their share and one of them.

    This rule does not ask whether the player can come back from the item. `soft-lock` does that.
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
    """With `movement`, the player must be able to meet the format's `goal`, such as getting to an exit. The
    finding points at the cause where Levelsmith can tell it: a key behind its own door, a jump that falls
    short, or one cell that is in the way. Otherwise it points at where the player gets nearest to the goal.
    With `require = ["every-start"]`, the level must be winnable from each start.

    It is an error, unless the level has chance tiles and can be won with some seeds. Then it is a warning,
    with the share that fails and a seed. With many chance tiles, that share comes from a sample of seeds.
    """
    return map(subject.on_its_mend, subject.sample.findings(UNPLAYABLE))


@check(
    DEAD_START, wrong="@#@.>", right="@.@.>", beside=defined("#.@>", 'movement = "walk"'), file_name=FILE_NAME
)
def dead_start(subject: Subject) -> Iterator[Finding]:
    """The level has several starts, and can be won from some but not from this one. With
    `require = ["every-start"]`, it is reported as `unplayable` instead.
    """
    return subject.sample.findings(DEAD_START)
