"""The shared checks of a game with boxes, in Sokoban's words and with its examples."""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.kit.game.rules.subject import Subject
from levelsmith.kit.game.wording import missing_start_of
from levelsmith.kit.tile_findings import unknown_tiles
from levelsmith.lint import shared
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.finding import Finding

_SOUND = "######\n#@$ .#\n######"
_TILES = "the tiles are # @ + $ * . and, for floor, a space, - or _"

unreadable = parse_error(
    shared.SYNTAX_ERROR,
    "The file has no board or is broken XML, or a run-length row has a stray number or bracket.",
    wrong="6#|#@$-.#|3(2#|",
    right=_SOUND,
)
duplicate_room = parse_error(
    shared.DUPLICATE_ROOM,
    "A collection holds the same board twice, perhaps turned or mirrored.",
    wrong=f"{_SOUND}\n\n######\n#. $@#\n######",
    right=f"{_SOUND}\n\n######\n#.$ @#\n######",
)


@check(shared.UNKNOWN_TILE, wrong="######\n#@x .#\n######", right=_SOUND)
def unknown_tile(subject: Subject) -> Iterator[Finding]:
    """A row of a board holds a character that is not a Sokoban tile. A line that does not look like a row at
    all is taken as a title or a note.
    """
    return unknown_tiles([subject.map.text], subject.map.tiles, lambda spelling: _TILES)


@check(shared.MISSING_START, wrong="######\n# $ .#\n######", right=_SOUND)
def missing_start(subject: Subject) -> Iterator[Finding]:
    """A board needs a player: `@`, or `+` on a target."""
    blueprint = subject.map.blueprint
    if blueprint and blueprint.lacks_start:
        yield missing_start_of(blueprint)


@check(shared.TILE_COUNT, wrong="######\n#@$@.#\n######", right=_SOUND)
def tile_count(subject: Subject) -> Iterator[Finding]:
    """A board has more than one player. This also happens when two boards have no blank line between them."""
    return subject.sample.findings(shared.TILE_COUNT)


@check(shared.BOX_COUNT, wrong="######\n#@$$.#\n######", right=_SOUND)
def box_count(subject: Subject) -> Iterator[Finding]:
    """A board has as many boxes as targets. `*` counts as both, and `+` as a target."""
    return subject.sample.findings(shared.BOX_COUNT)


@check(shared.DEAD_BOX, wrong="######\n#$@ .#\n######", right=_SOUND)
def dead_box(subject: Subject) -> Iterator[Finding]:
    """A box starts in a cell from which no pushes can bring it to a target, such as a corner. The picture
    shades such cells.
    """
    return subject.sample.findings(shared.DEAD_BOX)


@check(shared.UNPLAYABLE, wrong="#######\n#@$$..#\n#######", right="#######\n#.$@$.#\n#######")
def unplayable(subject: Subject) -> Iterator[Finding]:
    """The board is proved to have no solution. `--ignore unplayable,undecided` skips the search."""
    return subject.sample.findings(shared.UNPLAYABLE)


@check(shared.OPEN_BORDER, wrong="# ####\n#@$ .#\n######", right=_SOUND)
def open_border(subject: Subject) -> Iterator[Finding]:
    """The player can walk out through a gap in the wall. Some collections do that on purpose."""
    return (replace(each, severity=None) for each in subject.sample.findings(shared.OPEN_BORDER))


@check(
    shared.UNDECIDED,
    wrong="########\n#@$   .#\n########",
    right="########\n#   @$.#\n########",
    beside={"levelsmith.toml": "[check]\nstates = 2"},
)
def undecided(subject: Subject) -> Iterator[Finding]:
    """The board has too many possible positions to try them all, so it is not known whether it can be solved.
    `--states N`, or `states` under `[check]`, lets the search go on for longer.
    """
    return subject.sample.findings(shared.UNDECIDED)


CHECKS = (unknown_tile, missing_start, tile_count, box_count, dead_box, unplayable, open_border, undecided)
