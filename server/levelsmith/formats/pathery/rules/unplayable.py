"""unplayable"""

from collections.abc import Iterator

from levelsmith.formats.pathery.flaws import GAP, NO_FINISH, NO_START
from levelsmith.formats.pathery.rules.review import Review
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.text.phrases import count, percentage


@check(
    UNPLAYABLE,
    wrong="""
    Map
      s1 1  f1
      .  1  .
    EndOfMap
    ReplacePoint 1 Rock EndOfLine
    ReplacePoint 1 Rock Percent 30 EndOfLine
    """,
    right="""
    Map
      s1 1  f1
      .  1  .
      .  .  .
    EndOfMap
    ReplacePoint 1 Rock EndOfLine
    ReplacePoint 1 Rock Percent 30 EndOfLine
    """,
)
def unplayable(review: Review) -> Iterator[Finding]:
    """The score is 0 before any wall is built: a route cannot reach one of its targets. This depends on where
    blocks land, so it is found by generating maps: seeds 0 to 199, unless `--seeds` or `seeds` in
    `levelsmith.toml` says otherwise.

    It is a warning with the share and a seed, and an error if every sample fails. Set `min-playable` to
    accept a few bad maps. It stays silent when another error already says that no map has a start, a finish
    or all its checkpoints.
    """
    odds, base = review.odds, review.program.base
    if odds is None or base is None:
        return
    if any(risk.certain for flaw in (NO_START, NO_FINISH, GAP) if (risk := odds.risks.get(flaw))):
        return
    survey = review.survey()
    if survey.first_unplayable is None:
        return
    seed, reason = survey.first_unplayable
    share = survey.unplayable / survey.seeds
    if not review.has_dice:
        yield Finding(base.heading, f"the score is 0: {reason}", severity=Severity.ERROR)
    elif share == 1:
        yield Finding(
            base.heading,
            f"the score is 0 in every map of {count(survey.seeds, 'seed')} (see seed {seed})",
            note=f"in seed {seed}, {reason}",
            chance=share,
            seed=seed,
            severity=Severity.ERROR,
        )
    elif (survey.seeds - survey.unplayable) / survey.seeds < review.context.min_playable:
        yield Finding(
            base.heading,
            f"the score is 0 in about {percentage(share)} of maps (see seed {seed})",
            note=f"{survey.unplayable} of {count(survey.seeds, 'seed')} failed; in seed {seed}, {reason}",
            help="keep a lane free of selectors, or set min-playable in levelsmith.toml to accept this",
            chance=share,
            seed=seed,
        )
