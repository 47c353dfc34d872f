"""The rules for what a finished map lacks."""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.formats.pathery import catalogue, tiles
from levelsmith.formats.pathery.flaws import FlawKind
from levelsmith.formats.pathery.program import BaseMap
from levelsmith.formats.pathery.rules.history import History
from levelsmith.formats.pathery.rules.review import Review, Verdict
from levelsmith.formats.pathery.tiles import CHECKPOINTS, Block
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import MISSING_START
from levelsmith.text.source import Span


@check(
    MISSING_START,
    wrong="""
    Map
      1  .  f1
    EndOfMap
    ReplacePoint 1 Rock EndOfLine
    """,
    right="""
    Map
      1  .  f1
    EndOfMap
    ReplacePoint 1 Start EndOfLine
    """,
)
def missing_start(review: Review) -> Iterator[Finding]:
    """The finished map has neither a `Start` nor a `RedStart`. It is an error if that is so for every map,
    and a warning with the chance and a seed if only for some.
    """
    return _missing(review, FlawKind.NO_START, (tiles.START, tiles.RED_START))


@check(
    catalogue.MISSING_FINISH,
    wrong="""
    Map
      s1 .  f1
    EndOfMap
    Fill Finish Rock EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      .  .  f1
    EndOfMap
    ReplacePoint Finish Rock EndOfLine
    """,
)
def missing_finish(review: Review) -> Iterator[Finding]:
    """The finished map has no `Finish`. It is an error if that is so for every map, and a warning with the
    chance and a seed if only for some.
    """
    return _missing(review, FlawKind.NO_FINISH, (tiles.FINISH,))


@check(
    catalogue.CHECKPOINT_GAP,
    wrong="""
    Map
      s1 c1 1  f1
    EndOfMap
    ReplacePoint 1 CheckpointC EndOfLine
    """,
    right="""
    Map
      s1 c1 1  f1
    EndOfMap
    ReplacePoint 1 NextWaypoint EndOfLine
    """,
)
def checkpoint_gap(review: Review) -> Iterator[Finding]:
    """The checkpoints of the finished map skip a letter. The route looks for every letter up to the highest,
    so the score is 0. It is an error if that is so for every map, and a warning if only for some.
    """
    for verdict, base, history in _verdicts(review, FlawKind.GAP):
        named = {target for command in review.program.commands() for target in command.targets}
        written = [block for block in CHECKPOINTS if base.counts[block] or block in named]
        never = next((block for block in CHECKPOINTS if block not in written), CHECKPOINTS[-1])
        beyond = next((block for block in written if block > never and not history.placer(never)), None)
        if beyond is not None:
            span = _first_mention(review, base, beyond)
            message = f"there is a {tiles.name(beyond)}, but no {tiles.name(never)}"
        else:
            takers = [taker for block in CHECKPOINTS for taker in history.takers(block)]
            span = takers[-1].span if takers else _first_mention(review, base, max(written, default=never))
            message = "the checkpoints skip a letter"
        yield _finding(
            review, verdict, span, message, "NextWaypoint always places the letter that comes next"
        )


@check(
    catalogue.UNPAIRED_TELEPORT,
    wrong="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 TeleportIn1 EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 TeleportIn1 TeleportOut1 EndOfLine
    """,
)
def unpaired_teleport(review: Review) -> Iterator[Finding]:
    """The finished map has one end of a teleport without the other. A route that lands on an entrance with
    no exit is blocked; an exit with no entrance is plain floor.
    """
    for verdict, base, _ in _verdicts(review, FlawKind.UNPAIRED):
        end, other = tiles.name(verdict.subject), tiles.name(tiles.OTHER_END[verdict.subject])
        span = _first_mention(review, base, verdict.subject)
        finding = _finding(review, verdict, span, f"{end} has no {other}", "place both ends with one command")
        yield replace(finding, severity=None)


def _verdicts(review: Review, kind: FlawKind) -> Iterator[tuple[Verdict, BaseMap, History]]:
    for verdict in review.verdicts(kind):
        if review.program.base:
            yield verdict, review.program.base, History(review.program)


def _missing(review: Review, kind: FlawKind, wanted: tuple[Block, ...]) -> Iterator[Finding]:
    name = tiles.name(wanted[0])
    for verdict, base, history in _verdicts(review, kind):
        takers = [taker for block in wanted if base.counts[block] for taker in history.takers(block)]
        if takers:
            yield _finding(
                review, verdict, takers[-1].span, f"no {name} is left", f"leave one {name} in place"
            )
        else:
            hint = f"put {tiles.short(wanted[0])} on the map, or place {name} with a command that always runs"
            yield _finding(review, verdict, base.heading, f"there is no {name}", hint)


def _first_mention(review: Review, base: BaseMap, block: Block) -> Span:
    commands = (command for command in review.program.commands() if block in command.targets)
    placed = (command.arguments[1 + command.targets.index(block)] for command in commands)
    return base.first(block) or next(placed, base.heading)


def _finding(review: Review, verdict: Verdict, span: Span, message: str, hint: str) -> Finding:
    if verdict.certain:
        return Finding(span, message, help=hint)
    return Finding(
        span,
        f"{verdict.in_maps}, {message}{verdict.see_seed}",
        note=review.explain(verdict),
        help=hint,
        chance=verdict.chance,
        seed=verdict.seed,
        severity=Severity.WARNING,
    )
