"""The game's settings and flags, and what each does."""

from enum import StrEnum, auto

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


def fits_encoding(text: str) -> bool:
    return len(text.encode(ENCODING, errors="ignore")) == len(text)
