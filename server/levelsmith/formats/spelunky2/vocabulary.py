"""The names that the game knows, and what each means: its settings, its flags and its sections."""

import re
from enum import StrEnum, auto

from levelsmith.generators.stitching.room_grid import Edge
from levelsmith.tilemap.grid import Cell

Size = tuple[int, int]

ENCODING = "cp1252"
RARE_SHARE = 0.05

SETTINGS = {
    "size": "The level's width and height, in rooms.",
    "back_room_chance": "The chance of a room in the back layer.",
    "back_room_interconnection_chance": "The chance that rooms of the back layer are joined.",
    "back_room_hidden_door_chance": "One in this many: a hidden door.",
    "back_room_hidden_door_cache_chance": "One in this many: a hidden door that leads to a cache.",
    "mount_chance": "One in this many: a mount.",
    "altar_room_chance": "One in this many: an altar room.",
    "idol_room_chance": "One in this many: an idol room.",
    "background_chance": "One in this many: a decoration on the back wall.",
    "ground_background_chance": "One in this many: a decoration on the ground.",
    "floor_side_spread_chance": "One in this many: a styled floor spreads sideways.",
    "floor_bottom_spread_chance": "One in this many: a styled floor spreads downwards.",
    "machine_bigroom_chance": "One in this many: a room of 20x16.",
    "machine_wideroom_chance": "One in this many: a room of 20x8.",
    "machine_tallroom_chance": "One in this many: a room of 10x16.",
    "machine_rewardroom_chance": "One in this many: a reward room.",
    "max_liquid_particles": "Past this many drops of liquid, no more liquid rooms are placed.",
    "flagged_liquid_rooms": "How many rooms may hold liquid.",
    "liquid_gravity": "The pull on liquids, as a decimal number.",
}


class Flag(StrEnum):
    FLIP = auto()
    ONLYFLIP = auto()
    DUAL = auto()
    RARE = auto()
    HARD = auto()
    LIQUID = auto()
    IGNORE = auto()
    PURGE = auto()


FLAGS: dict[str, str] = {
    Flag.FLIP: "The room is also used mirrored.",
    Flag.ONLYFLIP: "The room is only used mirrored.",
    Flag.DUAL: "The room has a back layer: each line is the front row, a space and the back row.",
    Flag.RARE: "The section's rare rooms are picked 5% of the time.",
    Flag.HARD: "The room appears only in an area's later two levels.",
    Flag.LIQUID: "The room holds liquid.",
    Flag.IGNORE: "The room is not used.",
    Flag.PURGE: "Drops the rooms that earlier files gave this section.",
}

ROOM_SIZE = (10, 8)
SIDE = "side"
CHUNKS = {"chunk_ground": (5, 3), "chunk_air": (5, 3), "chunk_door": (6, 3)}

_SIDES, _FLOOR, _CEILING = (Edge.LEFT, Edge.RIGHT), (Edge.BOTTOM,), (Edge.TOP,)
_WAYS = {_SIDES: "by a side", _FLOOR: "through the floor", _CEILING: "through the ceiling"}
ROUTE: dict[str, tuple[tuple[Edge, ...], tuple[Edge, ...]]] = {
    "entrance": ((), _SIDES),
    "entrance_drop": ((), _FLOOR),
    "path_normal": (_SIDES, _SIDES),
    "path_drop": (_SIDES, _FLOOR),
    "path_notop": (_CEILING, _SIDES),
    "path_drop_notop": (_CEILING, _FLOOR),
    "exit": (_SIDES, ()),
    "exit_notop": (_CEILING, ()),
}
"""The sections of a route that descends, each with the edges by which it may come in and leave."""
_UPWARD_ROUTE = ROUTE | {
    "entrance_drop": ((), _CEILING),
    "path_drop": (_FLOOR, _SIDES),
    "path_notop": (_SIDES, _CEILING),
    "path_drop_notop": (_FLOOR, _CEILING),
    "exit_notop": (_FLOOR, ()),
}
"""A route that climbs passes the same `path` rooms backwards, and its ends open the other way."""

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
    **dict.fromkeys((*ROUTE, SIDE), ROOM_SIZE),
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


def size_of(section: str) -> Size | None:
    """Returns None for a mod's own name, whose rooms need only be rectangular."""
    return SIZES.get(section) or (ROOM_SIZE if section.startswith(_FAMILIES) else None)


def fixed_place(section: str) -> Cell | None:
    match = _SETROOM.fullmatch(section)
    return (int(match[2]), int(match[1])) if match else None


def crossed_edges(section: str, upward: bool) -> list[Edge]:
    """Returns the edges that the route may cross. A room is picked whichever way the route heads."""
    way_in, way_out = (_UPWARD_ROUTE if upward else ROUTE).get(section, ((), ()))
    return [edge for edge in Edge if edge in way_in + way_out]


def purpose_of(section: str, upward: bool) -> str:
    if section in ROUTE:
        way_in, way_out = (_UPWARD_ROUTE if upward else ROUTE)[section]
        start = f"comes in {_WAYS[way_in]}" if way_in else "starts here"
        end = f"leaves {_WAYS[way_out]}" if way_out else "ends here"
        return f"The route {start} and {end}."
    if place := fixed_place(section):
        return f"The room at row {place[1]}, column {place[0]}, counted from 0."
    if section in CHUNKS:
        return f"One of these overwrites the area at each {section} tile."
    return "Fills the places off the route, and needs no opening." if section == SIDE else ""


def fits_encoding(text: str) -> bool:
    return len(text.encode(ENCODING, errors="ignore")) == len(text)
