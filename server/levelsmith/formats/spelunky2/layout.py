"""What kind of level a file makes, and on what grid of rooms."""

from collections.abc import Mapping
from dataclasses import dataclass

from levelsmith.engine.stitching.room_grid import RoomGrid
from levelsmith.formats.spelunky2.reading import Reading, stated_size
from levelsmith.formats.spelunky2.sections import OPENINGS, ROOM_SIZE, SIDE, fixed_place
from levelsmith.text.source import Span

_USUAL_SIZE = (4, 4)


@dataclass(frozen=True)
class Layout:
    rooms: RoomGrid
    has_route: bool
    fixed: Mapping[int, str]
    """The setroom section of each room that has one."""
    outside: int
    """How many setrooms lie off the grid."""
    cause: Span
    """What in this file decides the size."""


def layout_of(reading: Reading) -> Layout | None:
    """None for a file with neither route rooms nor setrooms."""
    own = {room.section: room for room in reading.rooms if room.fits}
    # A hand-made level repeats some rooms under the game's own spelling, with a hyphen. Its own come last.
    spellings = sorted(own, key=lambda name: "_" in name)
    setrooms = {place: name for name in spellings if (place := fixed_place(name))}
    inherits_route = "path_normal" in reading.pools and (not own or SIDE in own or setrooms)
    is_hand_made = any("_" in name for name in setrooms.values())
    has_route = not own.keys().isdisjoint(OPENINGS) or bool(inherits_route and not is_hand_made)
    if not has_route and not setrooms:
        return None

    size, cause = _USUAL_SIZE, reading.source.span(0, 0)
    if stated := stated_size(reading.outline):
        size, cause = stated
    elif has_route:
        size = next((each[0] for each in map(stated_size, reversed(reading.outlines)) if each), size)
    else:
        size = max(x for x, _ in setrooms) + 1, max(y for _, y in setrooms) + 1
        furthest = setrooms[max(setrooms, key=max)]
        cause = next(section.span for section in reading.outline.sections if section.name == furthest)
    across, down = size
    fixed = {y * across + x: name for (x, y), name in setrooms.items() if x < across and y < down}
    if not has_route and not fixed:
        return None
    has_route &= len(fixed) < across * down
    return Layout(RoomGrid(across, down, ROOM_SIZE), has_route, fixed, len(setrooms) - len(fixed), cause)
