"""The checks that a room of the route can play its part."""

from collections.abc import Iterator
from itertools import product

from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.rules.examples import room_file
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import DOORS, is_always_solid, is_door
from levelsmith.formats.spelunky2.vocabulary import CHUNKS, ROUTE, crossed_edges, purpose_of
from levelsmith.generators.stitching.room_grid import Edge
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.phrases import listing

MISSING_DOOR = Rule("missing-door", "An entrance or exit room has no door", Severity.WARNING)
BLOCKED_OPENING = Rule("blocked-opening", "A room is walled where the route must pass", Severity.WARNING)
_OPEN = "0000000000"


class Passages:
    """Tells which edges of a room that fits can be crossed, and whether it has its door."""

    def __init__(self, file: Spelunky2File) -> None:
        outcomes = {each: code.outcomes for each, code in file.codes.items() if code.outcomes}
        self._upward = file.upward
        self._no_doors = {each for each, names in outcomes.items() if not any(map(is_door, names))}
        self._solid = {each for each, names in outcomes.items() if all(map(is_always_solid, names))}
        self._chunks = {
            each: CHUNKS[name] for each, names in outcomes.items() for name in names if name in CHUNKS
        }

    def open_edges(self, room: Room) -> list[Edge]:
        return [edge for edge in Edge if self._is_open(room, edge)]

    def _is_open(self, room: Room, edge: Edge) -> bool:
        cells = list(edge.cells(room.size))
        if any(room.front[y][x] not in self._solid for x, y in cells):
            return True
        gaps = {
            cell
            for y, row in enumerate(room.front)
            if not self._chunks.keys().isdisjoint(row)
            for x, size in enumerate(map(self._chunks.get, row))
            if size
            for cell in product(range(x, x + size[0]), range(y, y + size[1]))
        }
        return not gaps.isdisjoint(cells)

    def blocked(self, room: Room) -> list[Edge]:
        return [edge for edge in crossed_edges(room.section, self._upward) if not self._is_open(room, edge)]

    def lacks_door(self, room: Room) -> bool:
        """A tile of which nothing is known may be the door."""
        is_end = room.section in ROUTE and not room.section.startswith("path")
        return is_end and self._no_doors.issuperset("".join(room.front))


@check(MISSING_DOOR, wrong=room_file("exit", _OPEN), right=room_file("exit", "0000900000"))
def missing_door(file: Spelunky2File) -> Iterator[Finding]:
    """A room of `entrance`, `entrance_drop`, `exit` or `exit_notop` needs a `door`, a `chunk_door`, or an
    entrance or exit tile in its front layer. `door2` and locked doors only lead to the back layer."""
    openings = Passages(file)
    door = min((each for each, code in file.codes.items() if code.name in DOORS), default=None)
    advice = f"put {door} on the floor" if door else "declare one, as in \\?door 9, and put it on the floor"
    for room in file.rooms:
        if room.fits and openings.lacks_door(room):
            yield Finding(room.rows_span, f"{room.title} has no door", help=advice)


@check(
    BLOCKED_OPENING,
    wrong=room_file("path_drop", _OPEN),
    right=room_file("path_drop", _OPEN, "1111001111"),
)
def blocked_opening(file: Spelunky2File) -> Iterator[Finding]:
    """The route through a level leaves a `_drop` room by its floor, and enters a `_notop` room by its
    ceiling. If that whole edge is solid, the player needs a bomb to go on. A room that the route crosses
    sideways needs a gap in one of its sides.

    In an area that the player climbs, `entrance_drop` opens upwards instead, and `exit_notop` downwards. A
    chance tile or a chunk that may leave a gap counts as a gap.
    """
    openings = Passages(file)
    for room in file.rooms:
        if room.fits and (edges := openings.blocked(room)):
            first = room.rows[-1 if edges == [Edge.BOTTOM] else 0]
            last = room.rows[0 if edges == [Edge.TOP] else -1]
            yield Finding(
                first.span.to(last.span),
                f"{room.title} is solid along its {listing(edges)} {'edges' if edges[1:] else 'edge'}",
                note=purpose_of(room.section, file.upward).lower().removesuffix("."),
                help="leave a gap in it",
            )
