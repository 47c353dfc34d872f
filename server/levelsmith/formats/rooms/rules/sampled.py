"""needs-repair and unplayable"""

from collections.abc import Iterator

from levelsmith.engine.stitching.obstacles import where_stuck
from levelsmith.formats.rooms.generator import NO_REPAIR, trouble
from levelsmith.formats.rooms.rules.catalogue import NEEDS_REPAIR
from levelsmith.formats.rooms.rules.examples import SMALL, example
from levelsmith.formats.rooms.rules.subject import Subject
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.text.phrases import count, percentage

_FEWEST_CROSSINGS = 10
_SIDES = "//Sides\n000000\n000000\n111111"


@check(
    NEEDS_REPAIR,
    wrong=example(_SIDES, "//Sides\n000000\n0^^^^0\n111111", top="/* ^ = spikes */\n"),
    right=example(_SIDES, "//Sides\n000000\n00^^00\n111111", top="/* ^ = spikes */\n"),
    beside=SMALL,
)
def needs_repair(subject: Subject) -> Iterator[Finding]:
    """Repair and restarts hide a bad room: the level can be finished, but holes appear in it, or the room is
    hardly ever seen. So this looks at each seed's first attempt, before any repair.

    It reports a template that is on the route in ten attempts or more, and that stops the player in over half
    of those that get as far as it. A room whose edge is walled up takes the blame, not the room before it.
    """
    survey = subject.survey
    for room, record in survey.records.items():
        if record.crossed < _FEWEST_CROSSINGS or 2 * record.stuck <= max(record.met, _FEWEST_CROSSINGS):
            continue
        obstacle, seeds = max(record.seeds.items(), key=lambda item: len(item[1]))
        # A level that was repaired still holds the room, which one that was started afresh may not.
        _, seed = min(seeds)
        share = record.stuck / record.met
        yield Finding(
            room.row_span(0),
            f"{trouble(obstacle, room.title)} (see seed {seed})",
            note=f"it stopped the player in {record.stuck:,} of the {count(record.met, 'first attempt')} "
            f"that got as far as it ({percentage(share)}); "
            f"{percentage(survey.unrepaired / survey.seeds)} of all levels {NO_REPAIR}",
            help=_advice(subject),
            chance=share,
            seed=seed,
        )


@check(
    UNPLAYABLE,
    wrong=example(_SIDES, "//Sides\n000000\n0^^^^0\n111111", top="/* ^ = spikes */\n"),
    right=example(_SIDES, "//Sides\n000000\n00^^00\n111111", top="/* ^ = spikes */\n"),
    beside={"levelsmith.toml": '[rooms]\nsize = [6, 3]\nrestarts = 2\n\n[check]\nignore = ["needs-repair"]'},
)
def unplayable(subject: Subject) -> Iterator[Finding]:
    """The exit is still out of reach after every repair and every restart. This is found by generating
    levels: seeds 0 to 199, unless `--seeds` or `seeds` in `levelsmith.toml` says otherwise.

    It is a warning with the share and a seed, and an error if every sample fails. It stands on the template
    where the player gets stuck in that seed. Set `min-playable` to accept a few bad levels.
    """
    survey = subject.survey
    plan = survey.first_unplayable
    if plan is None or (builder := subject.builder()) is None:
        return
    playable = survey.seeds - survey.unplayable
    if playable and playable / survey.seeds >= subject.context.min_playable:
        return
    obstacle, *others = where_stuck(builder, plan.last).obstacles
    templates = plan.last.stitched.templates
    room, share = templates[obstacle.room], survey.unplayable / survey.seeds
    extent = f"about {percentage(share)} of levels cannot" if playable else "no level sampled can"
    cut_short = f"; repair gives up after testing {count(plan.trials, 'map')} of this size"
    yield Finding(
        room.row_span(0),
        f"{extent} be finished: in seed {plan.seed}, {trouble(obstacle, room.title)}",
        note=f"of {count(survey.seeds, 'seed')}, {percentage(playable / survey.seeds)} can be finished, "
        f"and {percentage(survey.unrepaired / survey.seeds)} {NO_REPAIR}"
        + cut_short
        * (plan.trials == builder.most_trials),
        help=_advice(subject),
        related=tuple(
            Related(templates[each.room].row_span(0), trouble(each, templates[each.room].title))
            for each in others
            if templates[each.room] is not room
        ),
        chance=share,
        seed=plan.seed,
        severity=None if playable else Severity.ERROR,
    )


def _advice(subject: Subject) -> str:
    player = subject.file.options.player
    if not player.has_gravity:
        return "open a way through the room that meets its neighbours' openings"
    jump = f"{count(player.rise, 'cell')} up and {player.run:,} sideways"
    return f"open a way through the room; a jump goes {jump}"
