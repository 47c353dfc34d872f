"""Checks what a finished Pathery map lacks, after the checks of the language."""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.formats.pathery import catalogue, tiles
from levelsmith.formats.pathery.dialect import GAP, NO_FINISH, NO_START
from levelsmith.formats.pathery.level import PatheryLevel
from levelsmith.formats.pathery.scoring import Score
from levelsmith.formats.pathery.tiles import CHECKPOINTS
from levelsmith.generators.blockcode.catalogue import TOO_MANY_WAYPOINTS
from levelsmith.kit.blockcode import rules as language
from levelsmith.kit.blockcode.rules.examples import example
from levelsmith.kit.blockcode.rules.subject import ProgramSubject
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import MISSING_START, UNPAIRED_TELEPORT, UNPLAYABLE

_EVERY_CHECKPOINT = "s1 c1 c2  c3  c4  c5  c6  c7  c8/f1 1  c15 c14 c13 c12 c11 c10 c9"
_TWO_ROCKS = "ReplacePoint 1 Rock EndOfLine\nReplacePoint 1 Rock Percent 30 EndOfLine"


PatherySubject = ProgramSubject[PatheryLevel]


tile_outside_map = parse_error(
    catalogue.TILE_OUTSIDE_MAP,
    """A map code lists tiles past its last cell. They are ignored, which often means that the width or the
    height in the header is wrong.
    """,
    wrong="3.1.0.Short...:,s1.1,f1.,r1.",
    right="4.1.0.Short...:,s1.1,f1.,r1.",
)


@check(
    TOO_MANY_WAYPOINTS,
    wrong=example("ReplacePoint 1 NextWaypoint EndOfLine", _EVERY_CHECKPOINT),
    right=example("ReplacePoint 1 SameWaypoint EndOfLine", _EVERY_CHECKPOINT),
)
def too_many_waypoints(subject: PatherySubject) -> Iterator[Finding]:
    """Pathery has 15 checkpoints, A to O, and this `NextWaypoint` can come when O is already on the map.
    Levelsmith then places another O.
    """
    for case in subject.occurrences(TOO_MANY_WAYPOINTS):
        span, hint = subject.commands[case.event.subject].span, "place fewer waypoints, or use SameWaypoint"
        yield case.attach(case.finding(span, "NextWaypoint has no letter after CheckpointO", hint))


@check(
    MISSING_START,
    wrong=example("ReplacePoint 1 Rock EndOfLine", "1  .  f1"),
    right=example("ReplacePoint 1 Start EndOfLine", "1  .  f1"),
)
def missing_start(subject: PatherySubject) -> Iterator[Finding]:
    """The finished map has no start. In Pathery that is a `Start` or a `RedStart`. With a `Format` that has
    `movement`, it is a tile whose kind is `start`. If a command removed the last start, the finding points at
    it.

    It is an error if no map has a start, and a warning with the chance and a seed if only some lack one.
    """
    return subject.missing(MISSING_START, tiles.START)


@check(
    catalogue.MISSING_FINISH,
    wrong=example("Fill Finish Rock EndOfLine", "s1 .  f1"),
    right=example("ReplacePoint Finish Rock EndOfLine", "s1 .  f1/.  .  f1"),
)
def missing_finish(subject: PatherySubject) -> Iterator[Finding]:
    """The finished map has no `Finish`. It is an error if that is so for every map, and a warning with the
    chance and a seed if only for some.
    """
    return subject.missing(catalogue.MISSING_FINISH, tiles.FINISH)


@check(
    catalogue.CHECKPOINT_GAP,
    wrong=example("ReplacePoint 1 CheckpointC EndOfLine", "s1 c1 1  f1"),
    right=example("ReplacePoint 1 NextWaypoint EndOfLine", "s1 c1 1  f1"),
)
def checkpoint_gap(subject: PatherySubject) -> Iterator[Finding]:
    """The finished map has a checkpoint but not the one before it, such as C without B. The route must visit
    every letter up to the highest, so the score is 0. It is an error if every map has the gap, and a warning
    if only some do.
    """
    for case in subject.occurrences(catalogue.CHECKPOINT_GAP):
        written = [block for block in CHECKPOINTS if subject.first_mention(block)]
        never = next((block for block in CHECKPOINTS if block not in written), CHECKPOINTS[-1])
        is_placed = any(never in command.placed for command in subject.program.commands())
        beyond = next((block for block in written if block > never and not is_placed), None)
        if beyond is not None:
            span = subject.first_mention(beyond)
            message = f"there is a {tiles.name(beyond)}, but no {tiles.name(never)}"
        else:
            cause = subject.cause(case)
            span = cause.span if cause else subject.first_mention(max(written, default=never))
            message = "the checkpoints skip a letter"
        hint = "NextWaypoint always places the letter that comes next"
        yield case.finding(span or subject.heading, message, hint)


@check(
    UNPAIRED_TELEPORT,
    wrong=example("ReplacePoint 1 TeleportIn1 EndOfLine"),
    right=example("ReplacePoint 1 TeleportIn1 TeleportOut1 EndOfLine"),
)
def unpaired_teleport(subject: PatherySubject) -> Iterator[Finding]:
    """The finished map has one end of a teleport without the other. A route that lands on an entrance with
    no exit is blocked; an exit with no entrance is plain floor.
    """
    for case in subject.occurrences(UNPAIRED_TELEPORT):
        end, other = case.event.subject, tiles.OTHER_END[case.event.subject]
        span, hint = subject.first_mention(end) or subject.heading, "place both ends with one command"
        if (cause := subject.cause(case)) and end not in cause.placed:
            span, hint = cause.span, f"keep this command off {tiles.name(other)}"
        finding = case.finding(span, f"{tiles.name(end)} has no {tiles.name(other)}", hint)
        yield replace(finding, severity=None)


@check(
    UNPLAYABLE,
    wrong=example(_TWO_ROCKS, "s1 1  f1/.  1  ."),
    right=example(_TWO_ROCKS, "s1 1  f1/.  1  ./.  .  ."),
)
def unplayable(subject: PatherySubject) -> Iterator[Finding]:
    """In Pathery, a route cannot reach one of its targets even before any wall is built, so the score is 0.
    With a `Format`, the player cannot get to the goal. This depends on where the blocks land, so Levelsmith
    makes a sample of maps and tries each. `--seeds`, or `seeds` in `levelsmith.toml`, sets how many.

    It is an error if every map of the sample fails. Otherwise it is a warning, with the share that fails and
    a seed. Set `min-playable` to accept a few bad maps.
    """
    risks = subject.odds.risks if subject.odds else {}
    if any(event in risks and risks[event].certain for event in (NO_START, NO_FINISH, GAP)):
        return
    odds = subject.sample.odds(UNPLAYABLE)
    if odds is None or subject.sample.accepts(UNPLAYABLE):
        return
    reason, width = odds.example.score.blocked, odds.example.size[0]
    cause = subject.blame(odds.example.seed, lambda cells: Score(cells, width).blocked is not None)
    where = f"{odds.where}, " if subject.has_dice else ""
    related = (Related(cause.span, f"{where}this blocks the route"),) if cause else ()
    finding = Finding(subject.heading, f"the score is 0: {reason}", related=related, severity=Severity.ERROR)
    if subject.has_dice:
        hint = "keep a lane free of selectors, or set min-playable in levelsmith.toml to accept this"
        finding = replace(finding, message=str(reason), help=None if odds.is_certain else hint)
        finding = odds.cannot_be_finished(finding)
    yield finding


CHECKS = (
    *language.CHECKS,
    tile_outside_map,
    too_many_waypoints,
    missing_start,
    missing_finish,
    checkpoint_gap,
    unpaired_teleport,
    unplayable,
)
