"""sealed-room and duplicate-room"""

from collections.abc import Iterator, Sequence

from levelsmith.engine.stitching.room_grid import Edge
from levelsmith.formats.rooms.openings import Openings
from levelsmith.formats.rooms.rules.catalogue import DUPLICATE_ROOM, SEALED_ROOM
from levelsmith.formats.rooms.rules.examples import SMALL, example, small_ignoring
from levelsmith.formats.rooms.rules.subject import Subject
from levelsmith.formats.rooms.sets import name_edges
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.text.phrases import listing


@check(SEALED_ROOM, wrong=example("110011", "111111"), right=example(), beside=small_ignoring("needs-repair"))
def sealed_room(subject: Subject) -> Iterator[Finding]:
    """Free cells must join the left and right edges of a Sides room, a side and the bottom of a Drop room,
    and the top and a side of a Landing room. Otherwise the route gets through only after repair.

    A cell is free unless it is solid or a hazard, and a chance tile counts as free. This looks at the room
    alone and knows no gravity; `needs-repair` finds the ledge that is too high.
    """
    openings = Openings(subject.file)
    for room_set, rooms in subject.file.sets.items():
        for room in rooms if room_set.needs else ():
            subject.context.cancel.check()
            if room_set.needs and room.fits and openings.is_sealed(room):
                first, second = map(name_edges, room_set.needs)
                open_edges = openings.open_edges(room)
                shut = [
                    edge for edges in room_set.needs if set(edges).isdisjoint(open_edges) for edge in edges
                ]
                yield Finding(
                    room.row_span(0),
                    f"{room.title} has no way from {first} to {second}: {_cause(shut)}",
                    note=f"{room_set} is for rooms {room_set.purpose}",
                    help="open a way, or move the room to //Random",
                )


def _cause(shut: Sequence[Edge]) -> str:
    if not shut:
        return "walls or hazards inside it cut them apart"
    return f"its {listing(shut)} {'edges are' if len(shut) > 1 else 'edge is'} closed"


@check(
    DUPLICATE_ROOM,
    wrong=example("//Sides", "\n000000\n001100\n111111\n//Sides"),
    right=example("//Sides", "\n000000\n011000\n111111\n//Sides"),
    beside=SMALL,
)
def duplicate_room(subject: Subject) -> Iterator[Finding]:
    """Each template of a set is as likely as any other, so one that is there twice is picked twice as often.
    That is the way to weight a room, and also what a forgotten copy looks like.
    """
    for rooms in subject.file.sets.values():
        originals: dict[Sequence[str], Room] = {}
        for room in rooms:
            original = originals.setdefault(room.rows, room)
            if room.fits and original is not room:
                yield Finding(
                    room.row_span(0),
                    f"{room.title} is the same as room {original.number}, so that room is picked more often",
                    help="change or remove the copy, unless that is what you want",
                    related=(Related(original.row_span(0), "the first copy"),),
                )
