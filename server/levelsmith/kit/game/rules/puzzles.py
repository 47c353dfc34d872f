"""The rules about mechanics and `require`. Each takes its findings from the subject's sample."""

from collections.abc import Iterator

from levelsmith.kit.game.rules.examples import FILE_NAME, defined
from levelsmith.kit.game.rules.subject import Subject
from levelsmith.lint import shared
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding

_WALK = 'movement = "walk"'
_BOXES = defined("#.@Bx", _WALK, 'goal = "targets"')


@check(
    shared.UNPAIRED_TELEPORT,
    wrong="@.T.>",
    right="@T#T>",
    beside=defined("#.@>T", _WALK),
    file_name=FILE_NAME,
)
def unpaired_teleport(subject: Subject) -> Iterator[Finding]:
    """A tile with `teleport = "T"` leads to the one other cell that is spelt `T`, and the level has none, or
    several. Until that is mended, the tile counts as floor.
    """
    return subject.sample.findings(shared.UNPAIRED_TELEPORT)


@check(shared.BOX_COUNT, wrong="@Bx\n..x", right="@Bx\n.Bx", beside=_BOXES, file_name=FILE_NAME)
def box_count(subject: Subject) -> Iterator[Finding]:
    """With `goal = "targets"`, a level needs a box for each target. It may have more."""
    return subject.sample.findings(shared.BOX_COUNT)


@check(shared.DEAD_BOX, wrong="B.x\n.@.", right=".Bx\n.@.", beside=_BOXES, file_name=FILE_NAME)
def dead_box(subject: Subject) -> Iterator[Finding]:
    """With `goal = "targets"` and no box to spare, a box starts where no push can ever bring it to a target:
    in a corner, or along a wall that has none.
    """
    return subject.sample.findings(shared.DEAD_BOX)


@check(
    shared.SOFT_LOCK,
    wrong=".Dk@D>",
    right="kDk@D>",
    beside=defined(".@>kD", _WALK),
    file_name=FILE_NAME,
)
def soft_lock(subject: Subject) -> Iterator[Finding]:
    """The level can be won, but some moves lead to where it no longer can. The finding stands where the
    shortest such play ends, and `levelsmith route --moves` plays it.

    `require = ["no-soft-lock"]` makes it an error. A level with boxes or ice is asked only then, since there
    getting stuck is part of the puzzle.
    """
    return subject.sample.findings(shared.SOFT_LOCK)


@check(
    shared.TIGHT_JUMP,
    wrong="....>\n...##\n@..##\n#####",
    right="....>\n...##\n@.###\n#####",
    beside=defined(
        "#.@>",
        'movement = "platformer"',
        "pits = true",
        "physics = { speed = 6, gravity = 40, jump-height = 2.05 }",
    ),
    file_name=FILE_NAME,
)
def tight_jump(subject: Subject) -> Iterator[Finding]:
    """With a `physics` table, the level can be won, but not with 5% less speed and jump height. Levelsmith's
    physics is never quite the game's, so here the verdict may be wrong, and players will find the jump hard.
    """
    return subject.sample.findings(shared.TIGHT_JUMP)


@check(
    shared.NEEDLESS_LOCK,
    wrong="@k.D.>\n......",
    right="@k.D.>\n...#..",
    beside=defined("#.@>kD", _WALK),
    file_name=FILE_NAME,
)
def needless_lock(subject: Subject) -> Iterator[Finding]:
    """With this lock or gate shut for good, the player still wins and gets everywhere else. Where `diagonals`
    let them slip between two corners, the finding shows the gap. A level with chance tiles is not asked.
    """
    return subject.needless_locks()


@check(
    shared.OPEN_BORDER,
    wrong="##.##\n#@.>#\n#####",
    right="#####\n#@.>#\n#####",
    beside=defined("#.@>", _WALK, 'require = ["enclosed"]'),
    file_name=FILE_NAME,
)
def open_border(subject: Subject) -> Iterator[Finding]:
    """With `require = ["enclosed"]`, the player must not get to any of the map's outermost cells."""
    return subject.sample.findings(shared.OPEN_BORDER)


@check(
    shared.SEALED_AREA,
    wrong="@.>#..",
    right="@.>...",
    beside=defined("#.@>", _WALK, 'require = ["connected"]'),
    file_name=FILE_NAME,
)
def sealed_area(subject: Subject) -> Iterator[Finding]:
    """With `require = ["connected"]`, some play must get to every free cell. There is one finding for each
    area that none does. In a platformer, air with nowhere to stand in it does not count.
    """
    return subject.sample.findings(shared.SEALED_AREA)


@check(
    shared.UNDECIDED,
    wrong="@B....x",
    right="....@Bx",
    beside={name: f"{text}\n\n[check]\nstates = 2" for name, text in _BOXES.items()},
    file_name=FILE_NAME,
)
def undecided(subject: Subject) -> Iterator[Finding]:
    """The search met its limit before it knew the answer, and it never guesses. The limit is 200,000 states
    a level. `--states N`, or `states` under `[check]`, sets another.

    It is only a note where it says that a generator's levels took so much work that fewer seeds were tried.
    """
    return subject.sample.findings(shared.UNDECIDED)


WITHOUT_BOXES = (unpaired_teleport, soft_lock, tight_jump, open_border, sealed_area, undecided)
