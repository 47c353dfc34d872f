"""missing-start, unreachable-item and unplayable"""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.formats.grid import wording
from levelsmith.formats.grid.generate import Outcome
from levelsmith.formats.grid.reading import Reading
from levelsmith.formats.grid.rules.examples import FILE_NAME, defined
from levelsmith.formats.grid.rules.review import Review
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import MISSING_START, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.text.phrases import count, listing, percentage
from levelsmith.tilemap.kinds import TileKind

_PLATFORMER = 'movement = "platformer"'


@check(
    MISSING_START,
    wrong="....>\n#####",
    right="@...>\n#####",
    beside=defined("#.@>", _PLATFORMER),
    file_name=FILE_NAME,
)
def missing_start(review: Review) -> Iterator[Finding]:
    """With `movement`, the player sets out from a tile whose kind is `start`. A format whose `goal` is
    `right-edge` needs none, since the player sets out from the first column.
    """
    world = review.world
    if world and world.player and not world.to_right_edge and not world.starts:
        yield Finding(review.reading.row_span(0), wording.NO_START, help=_add(review.reading, TileKind.START))


@check(
    UNREACHABLE_ITEM,
    wrong="..$..\n.....\n.....\n@...>\n#####",
    right=".....\n..$..\n.....\n@...>\n#####",
    beside=defined("#.@>$", _PLATFORMER),
    file_name=FILE_NAME,
)
def unreachable_item(review: Review) -> Iterator[Finding]:
    """With `movement`, the player must be able to get to every item and every exit. It is a warning, with the
    share and a seed, where chance tiles cut an item off only in some levels.

    Each item is judged from the start, so one may lie where the player cannot come back from.
    """
    world, survey = review.world, review.survey
    if world is None:
        return
    advice = f"open a way to it, or move it; {wording.how_one_moves(review.reading.options)}"
    accepted = not world.has_goal and _is_accepted(review)
    for place, missed in survey.missed.items():
        finding, share = (
            Finding(world.span(place), wording.out_of_reach(world, place), help=advice),
            missed / survey.seeds,
        )
        if missed == survey.seen[place]:
            yield (
                replace(finding, chance=share, seed=survey.first_miss[place]) if review.has_dice else finding
            )
        elif place in survey.missed_alone and not accepted:
            seed = survey.missed_alone[place]
            message = f"{finding.message} in about {percentage(share)} of levels (see seed {seed})"
            yield replace(finding, message=message, chance=share, seed=seed, severity=Severity.WARNING)


@check(
    UNPLAYABLE,
    wrong=".......\n##...##",
    right=".......\n###..##",
    beside=defined("#.", _PLATFORMER, "pits = true", 'goal = "right-edge"'),
    file_name=FILE_NAME,
)
def unplayable(review: Review) -> Iterator[Finding]:
    """With `movement`, the player must be able to get to the goal: an exit, or the last column. The finding
    stands on the cell nearest to the goal that the player does get to.

    It is an error, unless chance tiles let some levels through. Then it is a warning, with the share of seeds
    0 to 199 and one that shows it. The model knows no digging, moving platforms or momentum.
    """
    world, survey = review.world, review.survey
    if world is None or survey.first_unplayable is None or _is_accepted(review):
        return
    seed, outcome = survey.first_unplayable
    if not world.has_goal and outcome.crossing.starts:
        return  # The items that are out of reach have their findings.
    span = review.reading.row_span(0) if outcome.furthest is None else world.span(outcome.furthest)
    finding = Finding(span, wording.why_unplayable(outcome), help=_advice(outcome), severity=Severity.ERROR)
    if not review.has_dice:
        yield finding
        return
    playable, share = survey.seeds - survey.unplayable, survey.unplayable / survey.seeds
    extent = f"about {percentage(share)} of levels cannot" if playable else "no level sampled can"
    related = []
    if culprit := survey.culprit(world):
        place, is_absent = culprit
        verb = "is missing from" if is_absent else "appears in"
        related.append(
            Related(world.span(place), f"this {world.meaning_at(place).name} {verb} all that fail")
        )
    yield replace(
        finding,
        message=f"{extent} be finished: in seed {seed}, {finding.message}",
        note=f"of {count(survey.seeds, 'seed')}, {percentage(1 - share)} can be finished",
        related=tuple(related),
        chance=share,
        seed=seed,
        severity=None if playable else Severity.ERROR,
    )


def _is_accepted(review: Review) -> bool:
    playable = review.survey.seeds - review.survey.unplayable
    return playable > 0 and playable / review.survey.seeds >= review.context.min_playable


def _advice(outcome: Outcome) -> str:
    world = outcome.world
    if outcome.furthest is not None:
        return f"open a way on from here; {wording.how_one_moves(world.reading.options)}"
    if world.to_right_edge:
        return 'with goal = "right-edge", the player sets out from the first column'
    if outcome.crossing.starts and not world.exits:
        return _add(world.reading, TileKind.EXIT)
    return "take the chance off that tile in levelsmith.toml"


def _add(reading: Reading, kind: TileKind) -> str:
    if tiles := reading.legend.of_kind(kind):
        return f"put {listing([each.title for each in tiles], 'or')} somewhere"
    return f'give a tile kind = "{kind.value}" under [{reading.key}.tiles] in levelsmith.toml'
