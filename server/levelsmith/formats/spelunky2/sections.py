"""What a section's name says: the size of its rooms, and their part in a level."""

import re

from levelsmith.engine.stitching.room_grid import Edge, Role
from levelsmith.tilemap.grid import Cell

Size = tuple[int, int]

ROOM_SIZE = (10, 8)
SIDE = "side"
CHUNKS = {"chunk_ground": (5, 3), "chunk_air": (5, 3), "chunk_door": (6, 3)}

_SIDES = (Edge.LEFT, Edge.RIGHT)
OPENINGS: dict[str, tuple[Edge, ...]] = {
    "entrance": _SIDES,
    "entrance_drop": (Edge.BOTTOM,),
    "path_normal": _SIDES,
    "path_drop": (*_SIDES, Edge.BOTTOM),
    "path_notop": (*_SIDES, Edge.TOP),
    "path_drop_notop": (Edge.TOP, Edge.BOTTOM),
    "exit": _SIDES,
    "exit_notop": (Edge.TOP,),
}
"""The sections of the route, and the edges that it can cross. A room is picked whichever way it heads."""

PURPOSES = {
    "entrance": "The route starts here and leaves by a side.",
    "entrance_drop": "The route starts here and leaves through the floor.",
    "path_normal": "The route crosses from side to side.",
    "path_drop": "The route comes in by a side and leaves through the floor.",
    "path_notop": "The route comes in through the ceiling and leaves by a side.",
    "path_drop_notop": "The route comes in through the ceiling and leaves through the floor.",
    "exit": "The route comes in by a side and ends here.",
    "exit_notop": "The route comes in through the ceiling and ends here.",
    SIDE: "Fills the places off the route, and needs no opening.",
    **{name: f"One of these overwrites the area at each {name} tile." for name in CHUNKS},
}

_OTHERS = """
    abzu_backdoor altar anubis_room apep beehive beehive_entrance blackmarket_coffin blackmarket_entrance
    blackmarket_exit cavemanshop coffin_player coffin_player_vertical coffin_unlockable cog_altar_top
    crashedship_entrance crashedship_entrance_notop curioshop diceshop empress_grave ghistshop idol idol_top
    lake_exit lake_normal lake_notop lakeoffire_back_entrance lakeoffire_back_exit machine_keyroom
    machine_rewardroom moai mothership_coffin mothership_entrance mothership_exit motherstatue_room
    oldhunter_cursedroom oldhunter_keyroom oldhunter_rewardroom olmecship_room passage_horz passage_turn
    passage_vert pen_room posse quest_thief1 quest_thief2 room2 shop sisters_room storage_room tuskdiceshop
    tuskfrontdiceshop udjatentrance udjattop ushabti_entrance ushabti_room vault vlad_bottom_exit
    vlad_bottom_tunnel vlad_drill vlad_entrance vlad_tunnel
"""

SIZES: dict[str, Size] = {
    **dict.fromkeys((*OPENINGS, SIDE), ROOM_SIZE),
    **CHUNKS,
    **dict.fromkeys(("cache", "ghistroom"), (5, 5)),
    **dict.fromkeys(("machine_wideroom_path", "machine_wideroom_side"), (20, 8)),
    **dict.fromkeys(("machine_tallroom_path", "machine_tallroom_side", "coffin_frog"), (10, 16)),
    **dict.fromkeys(("machine_bigroom_path", "machine_bigroom_side"), (20, 16)),
    **dict.fromkeys(("feeling_factory", "feeling_prison", "feeling_tomb"), (20, 16)),
    **dict.fromkeys(_OTHERS.split(), ROOM_SIZE),
}
_FAMILIES = ("setroom", "shop", "challenge_", "palaceofpleasure_")
_SETROOM = re.compile(r"setroom([0-9]{1,9})[-_]([0-9]{1,9})")


def size_of(name: str) -> Size | None:
    """None for a mod's own name, whose rooms need only be rectangular."""
    return SIZES.get(name) or (ROOM_SIZE if name.startswith(_FAMILIES) else None)


def fixed_place(name: str) -> Cell | None:
    """The column and row of a setroom."""
    match = _SETROOM.fullmatch(name)
    return (int(match[2]), int(match[1])) if match else None


def purpose_of(name: str) -> str | None:
    if place := fixed_place(name):
        return f"The room at row {place[1]}, column {place[0]}, counted from 0."
    return PURPOSES.get(name)


def playing(role: Role) -> str:
    """The section that a room of the grid comes from."""
    drop, notop = "_drop" * (Role.LEFT_DOWNWARDS in role), "_notop" * (Role.ENTERED_FROM_ABOVE in role)
    if Role.ENTRANCE in role:
        return f"entrance{drop}"
    if Role.EXIT in role:
        return f"exit{notop}"
    return f"path{drop + notop or '_normal'}" if role else SIDE
