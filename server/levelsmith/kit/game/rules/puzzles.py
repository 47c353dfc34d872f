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
    """With `goal = "targets"`, a box starts where no pushes can bring it to a target: in a corner, or against
    a wall along which no target lies. It is not reported if the level has more boxes than targets.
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
    """The level can be won, but the player can also get stuck for good: in a pit, say, or by using a key on
    the wrong door. The finding points at that place and gives the moves that lead there. The preview and
    `levelsmith route --moves` can play them.

    `require = ["no-soft-lock"]` makes it an error. A level with boxes or ice is checked only with that
    setting, because getting stuck is part of such puzzles.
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
    """With a `physics` table, the level can be won, but not with 5% less speed and jump height. Players will
    find this jump hard, and a small difference between the table and your game could make it impossible. Try
    it in the game.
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
    """The player can get to everything else without ever opening this lock or gate, so there is a way round
    it. If that way is a diagonal step between two corners, the finding shows it. Levels with chance tiles are
    not checked for this.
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
    """With `require = ["connected"]`, the player must be able to get to every free cell. Each area that is
    cut off gets one finding. In a platformer, air with nowhere to stand does not count.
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
    """The level has too many possible situations to try them all, and Levelsmith never guesses. `--states N`,
    or `states` under `[check]`, lets the search go on for longer.

    It is only a note where a generator's levels took so much work that fewer seeds were tried than usual.
    """
    return subject.sample.findings(shared.UNDECIDED)


WITHOUT_BOXES = (unpaired_teleport, soft_lock, tight_jump, open_border, sealed_area, undecided)
