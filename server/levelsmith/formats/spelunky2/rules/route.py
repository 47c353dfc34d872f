"""Checks that a room of the route can play its part."""

from collections.abc import Iterator

from levelsmith.engine.stitching.room_grid import Edge
from levelsmith.formats.spelunky2 import catalogue
from levelsmith.formats.spelunky2.openings import Openings
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.rules.examples import room_file
from levelsmith.formats.spelunky2.sections import OPENINGS, PURPOSES
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.text.phrases import listing

_OPEN = "0000000000"


@check(catalogue.MISSING_DOOR, wrong=room_file("exit", _OPEN), right=room_file("exit", "0000900000"))
def missing_door(reading: Reading) -> Iterator[Finding]:
    """A room of `entrance`, `entrance_drop`, `exit` or `exit_notop` needs a `door`, a `chunk_door`, or an
    entrance or exit tile in its front layer. `door2` and locked doors only lead to the back layer."""
    openings = Openings(reading)
    known = sorted(each for each in openings.doors if reading.codes[each].name in ("door", "chunk_door"))
    advice = (
        f"put {known[0]} on the floor" if known else "declare one, as in \\?door 9, and put it on the floor"
    )
    for room in reading.rooms:
        if openings.lacks_door(room):
            yield Finding(room.row_span(room.rows[0]).to(room.span), f"{room.title} has no door", help=advice)


@check(
    catalogue.BLOCKED_OPENING,
    wrong=room_file("path_drop", _OPEN),
    right=room_file("path_drop", _OPEN, "1111001111"),
)
def blocked_opening(reading: Reading) -> Iterator[Finding]:
    """The route leaves a `_drop` room through the floor and enters a `_notop` room through the ceiling. Where
    it goes sideways it may use either side. A wholly solid edge there costs the player a bomb. A chance tile
    or a chunk that may leave a gap counts as one."""
    openings = Openings(reading)
    for room in (room for room in reading.rooms if room.fits and room.section in OPENINGS):
        if edges := openings.blocked(room):
            first, last = room.rows[-1 if edges == [Edge.BOTTOM] else 0], room.rows[-1]
            purpose = PURPOSES[room.section]
            yield Finding(
                room.row_span(first).to(room.row_span(first if edges == [Edge.TOP] else last)),
                f"{room.title} is solid along its {listing(edges)} edge{'s' * (len(edges) > 1)}",
                note=purpose[0].lower() + purpose[1:-1],
                help="leave a gap in it",
            )
