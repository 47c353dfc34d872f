"""Checks the way from the entrance to the exit."""

from collections.abc import Iterator

from levelsmith.formats.rooms.rules.examples import SMALL, example, small_ignoring
from levelsmith.formats.rooms.rules.subject import RoomsSubject
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.text.phrases import listing

SEALED_ROOM = Rule("sealed-room", "A room does not join the edges that its set needs", Severity.WARNING)
NEEDS_REPAIR = Rule("needs-repair", "The player usually gets stuck in a room", Severity.WARNING)
_CUT_APART = "walls or hazards inside it cut them apart"
_SIDES, _SPIKES = "//Sides\n000000\n000000\n111111", "/* ^ = spikes */\n"
_TOO_WIDE = example(_SIDES, "//Sides\n000000\n0^^^^0\n111111", top=_SPIKES)
_NARROW = example(_SIDES, "//Sides\n000000\n00^^00\n111111", top=_SPIKES)


@check(SEALED_ROOM, wrong=example("110011", "111111"), right=example(), beside=small_ignoring("needs-repair"))
def sealed_room(subject: RoomsSubject) -> Iterator[Finding]:
    """A room needs a way through it: from left to right in Sides, from a side to the bottom in Drop, and from
    the top to a side in Landing. Otherwise the generator must knock a hole in it.

    The way may lead through any cell that is not solid or a hazard, and through any chance tile. This rule
    ignores gravity, so a ledge that is too high is found by `needs-repair` instead.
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
def needs_repair(subject: RoomsSubject) -> Iterator[Finding]:
    """When the player cannot get through a level, the generator knocks holes in it or starts again. That
    hides a bad room: the level can be finished, but the room is damaged or hardly ever seen.

    This rule looks at levels before they are repaired. It reports a room that stops the player more than half
    of the times that they get to it, unless the room is too rare to tell. If a room's way in is walled up,
    that room is reported, and not the one before it.
    """
    return subject.sample.rooms_that_need_repair()


@check(
    UNPLAYABLE,
    wrong=_TOO_WIDE,
    right=_NARROW,
    beside={"levelsmith.toml": '[rooms]\nsize = [6, 3]\nrestarts = 2\n\n[check]\nignore = ["needs-repair"]'},
)
def unplayable(subject: RoomsSubject) -> Iterator[Finding]:
    """Even after the generator has repaired a level and started again, the player cannot get to the exit or
    meet the `goal`. Levelsmith makes a sample of levels and tries each. `--seeds`, or `seeds` in
    `levelsmith.toml`, sets how many. The finding points at the room in which the player gets stuck.

    It is an error if every level of the sample fails. Otherwise it is a warning, with the share that fails
    and a seed. Set `min-playable` to accept a few bad levels.
    """
    return subject.sample.findings(UNPLAYABLE)
