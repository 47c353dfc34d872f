"""These rules are about the way from the entrance to the exit: sealed-room, needs-repair and unplayable."""

from collections.abc import Iterator

from levelsmith.formats.game.stitched.level import NO_REPAIR
from levelsmith.formats.rooms.rules.catalogue import NEEDS_REPAIR, SEALED_ROOM
from levelsmith.formats.rooms.rules.examples import SMALL, example, small_ignoring
from levelsmith.formats.rooms.rules.subject import RoomEvent, Subject, Trouble
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.text.phrases import count, listing, percentage

_FEWEST_CROSSINGS = 10
_CUT_APART = "walls or hazards inside it cut them apart"
_SIDES, _SPIKES = "//Sides\n000000\n000000\n111111", "/* ^ = spikes */\n"
_TOO_WIDE = example(_SIDES, "//Sides\n000000\n0^^^^0\n111111", top=_SPIKES)
_NARROW = example(_SIDES, "//Sides\n000000\n00^^00\n111111", top=_SPIKES)


@check(SEALED_ROOM, wrong=example("110011", "111111"), right=example(), beside=small_ignoring("needs-repair"))
def sealed_room(subject: Subject) -> Iterator[Finding]:
    """Free cells must join the left and right edges of a Sides room, a side and the bottom of a Drop room,
    and the top and a side of a Landing room. Otherwise the route gets through only after repair.

    A cell is free unless it is solid or a hazard, and a chance tile counts as free. This looks at the room
    alone and knows no gravity; `needs-repair` finds the ledge that is too high.
    """
    file = subject.file
    for room in file.rooms:
        subject.context.cancel.check()
        if room.set and room.set.needs and file.is_sealed(room):
            open_edges = set(file.openings.open_edges(room))
            shut = [edge for edges in room.set.needs if open_edges.isdisjoint(edges) for edge in edges]
            cause = f"its {listing(shut)} {'edges are' if len(shut) > 1 else 'edge is'} closed"
            yield Finding(
                room.first_row,
                f"{room.title} has no way from {room.set.way}: {cause if shut else _CUT_APART}",
                note=f"{room.set} is for rooms {room.set.purpose}",
                help="open a way, or move the room to //Random",
            )


@check(NEEDS_REPAIR, wrong=_TOO_WIDE, right=_NARROW, beside=SMALL)
def needs_repair(subject: Subject) -> Iterator[Finding]:
    """Repair and restarts hide a bad room: the level can be finished, but holes appear in it, or the room is
    hardly ever seen. So this looks at each seed's first attempt, before any repair.

    It reports a template that is on the route in ten attempts or more, and that stops the player in over half
    of those that get as far as it. A room whose edge is walled up takes the blame, not the room before it.
    """
    sample = subject.sample
    for room in subject.file.rooms if sample.size else ():
        crossed, met, stuck = (sample.counts[room, event] for event in RoomEvent)
        if crossed < _FEWEST_CROSSINGS or 2 * stuck <= max(met, _FEWEST_CROSSINGS):
            continue
        troubles = (each for each in sample.counts if isinstance(each, Trouble) and each.room is room)
        obstacle = max(troubles, key=sample.counts.__getitem__).obstacle
        odds = sample.odds(Trouble(room, obstacle, repaired=True)) or sample.odds(Trouble(room, obstacle))
        assert odds is not None
        yield Finding(
            room.first_row,
            f"{obstacle.describe(room.title)} (see seed {odds.seed})",
            note=f"it stopped the player in {stuck:,} of the {count(met, 'first attempt')} that got as far "
            f"as it ({percentage(stuck / met)}); {_unrepaired(subject)} of all levels {NO_REPAIR}",
            help=_advice(subject),
            chance=stuck / met,
            seed=odds.seed,
        )


@check(
    UNPLAYABLE,
    wrong=_TOO_WIDE,
    right=_NARROW,
    beside={"levelsmith.toml": '[rooms]\nsize = [6, 3]\nrestarts = 2\n\n[check]\nignore = ["needs-repair"]'},
)
def unplayable(subject: Subject) -> Iterator[Finding]:
    """After every repair and restart, the exit is still out of reach, or no play meets the `goal`. This is
    found in seeds 0 to 199, unless `--seeds` or `seeds` in `levelsmith.toml` says otherwise.

    It is a warning with the share and a seed, and an error if every sample fails. It stands on the template
    where the player gets stuck in that seed. Set `min-playable` to accept a few bad levels.
    """
    odds = subject.sample.odds(UNPLAYABLE)
    if odds is None or subject.sample.accepts(UNPLAYABLE):
        return
    if (stuck := odds.example.stuck) is None:
        yield subject.sample.unplayable(odds, subject.sample.lost_game(odds.example))
        return
    (room, obstacle), *others = stuck.obstacles
    note, trials = f"{_unrepaired(subject)} {NO_REPAIR}", odds.example.plan.trials
    if trials == odds.example.builder.most_trials:
        note += f"; repair gives up after testing {count(trials, 'map')} of this size"
    related = tuple(
        Related(other.first_row, each.describe(other.title)) for other, each in others if other is not room
    )
    finding = Finding(
        room.first_row, obstacle.describe(room.title), note=note, help=_advice(subject), related=related
    )
    yield subject.sample.unplayable(odds, finding)


def _unrepaired(subject: Subject) -> str:
    return percentage(subject.sample.counts[NO_REPAIR] / subject.sample.size)


def _advice(subject: Subject) -> str:
    player = subject.file.options.player
    if not player.has_gravity:
        return "open a way through the room that meets its neighbours' openings"
    jump = f"{count(player.rise, 'cell')} up and {player.run:,} sideways"
    return f"open a way through the room; a jump goes {jump}"
