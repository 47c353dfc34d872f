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
def needs_repair(subject: RoomsSubject) -> Iterator[Finding]:
    """Repair and restarts hide a bad room: the level can be finished, but holes appear in it, or the room is
    hardly ever seen. So this looks at each seed's first attempt, before any repair.

    It reports a template that is on the route in ten attempts or more, and that stops the player in over half
    of those that get as far as it. A room whose edge is walled up takes the blame, not the room before it.
    """
    return subject.sample.rooms_that_need_repair()


@check(
    UNPLAYABLE,
    wrong=_TOO_WIDE,
    right=_NARROW,
    beside={"levelsmith.toml": '[rooms]\nsize = [6, 3]\nrestarts = 2\n\n[check]\nignore = ["needs-repair"]'},
)
def unplayable(subject: RoomsSubject) -> Iterator[Finding]:
    """After every repair and restart, the exit is still out of reach, or no play meets the `goal`. This is
    found in seeds 0 to 199, unless `--seeds` or `seeds` in `levelsmith.toml` says otherwise.

    It is a warning with the share and a seed, and an error if every sample fails. It stands on the template
    where the player gets stuck in that seed. Set `min-playable` to accept a few bad levels.
    """
    return subject.sample.findings(UNPLAYABLE)
