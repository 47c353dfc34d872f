"""not-enough-blocks and too-many-waypoints: the two ways in which a command fails softly."""

from collections.abc import Iterator

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.catalogue import NOT_ENOUGH_BLOCKS, TOO_MANY_WAYPOINTS
from levelsmith.formats.pathery.flaws import FlawKind
from levelsmith.formats.pathery.program import Command
from levelsmith.formats.pathery.rules.history import History
from levelsmith.formats.pathery.rules.review import Review, Verdict
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Severity
from levelsmith.text.phrases import between, count


@check(
    NOT_ENOUGH_BLOCKS,
    wrong="""
    Map
      s1 .  f1
      1  1  1
    EndOfMap
    ReplacePoint 1 Ice Ice Percent 25 EndOfLine
    ReplacePoint 1 Rock Rock EndOfLine
    """,
    right="""
    Map
      s1 .  .  f1
      1  1  1  1
    EndOfMap
    ReplacePoint 1 Ice Ice Percent 25 EndOfLine
    ReplacePoint 1 Rock Rock EndOfLine
    """,
)
def not_enough_blocks(review: Review) -> Iterator[Finding]:
    """A command finds fewer From cells than it needs: one for each ToBlock of a `ReplacePoint`, and one for
    any other command. Levelsmith places what fits, but BlockCode's author lists this as a bug that breaks the
    site's page.

    It is an error if the command is short whenever it runs, and a warning if only in some maps. The finding
    gives the share of all maps in which it happens, and a seed that shows it. The share is exact unless the
    message says "about".
    """
    verdicts = list(review.verdicts(FlawKind.SHORTAGE))
    history = History(review.program) if verdicts else None
    for verdict in verdicts:
        command = review.commands[verdict.subject]
        if history and command.source is not None:
            name, missing = tiles.name(command.source), command.need - verdict.found[0]
            takers = history.takers(command.source, command)
            yield Finding(
                command.span,
                _shortage(command, verdict),
                note=review.explain(verdict),
                help=f"put {count(missing, 'more cell')} of {name} on the map, or place fewer blocks",
                related=tuple(Related(taker.span, f"this takes cells of {name} first") for taker in takers),
                chance=verdict.chance,
                seed=verdict.seed,
                severity=Severity.ERROR if verdict.certain else Severity.WARNING,
            )


def _shortage(command: Command, verdict: Verdict) -> str:
    least, most = verdict.found
    if most == 0:
        left = "none is left"
    elif least == 0:
        left = f"at most {most} {'is' if most == 1 else 'are'} left"
    else:
        left = f"only {between(least, most)} {'is' if most == 1 else 'are'} left"
    needs = f"needs {tiles.amount(str(command.need), command.source or tiles.EMPTY)}"
    if not verdict.certain:
        return f"{needs}, but {verdict.in_maps} {left}{verdict.see_seed}"
    if verdict.in_maps == "in every map":
        return f"{needs}, but {left}"
    return f"{needs}, but {left} whenever it runs, which is {verdict.in_maps}{verdict.see_seed}"


@check(
    TOO_MANY_WAYPOINTS,
    wrong="""
    Map
      s1 c1 c2  c3  c4  c5  c6  c7  c8
      f1 1  c15 c14 c13 c12 c11 c10 c9
    EndOfMap
    ReplacePoint 1 NextWaypoint EndOfLine
    """,
    right="""
    Map
      s1 c1 c2  c3  c4  c5  c6  c7  c8
      f1 1  c15 c14 c13 c12 c11 c10 c9
    EndOfMap
    ReplacePoint 1 SameWaypoint EndOfLine
    """,
)
def too_many_waypoints(review: Review) -> Iterator[Finding]:
    """Pathery has 15 checkpoints, A to O, and this `NextWaypoint` can come when O is already on the map.
    Levelsmith then places another O.
    """
    for verdict in review.verdicts(FlawKind.OVERFLOW):
        yield Finding(
            review.commands[verdict.subject].span,
            f"NextWaypoint has no letter after CheckpointO {verdict.in_maps}{verdict.see_seed}",
            note=review.explain(verdict),
            help="place fewer waypoints, or use SameWaypoint",
            chance=verdict.chance,
            seed=verdict.seed,
        )
