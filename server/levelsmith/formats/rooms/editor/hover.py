"""What the editor says of a tile, a room and a set."""

from collections.abc import Sequence

from levelsmith.engine.stitching.room_grid import Edge
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet, name_edges
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.formats.rooms.tiles import Meaning
from levelsmith.text.phrases import count, listing, percentage
from levelsmith.tilemap.kinds import TileKind


def tile_summary(meaning: Meaning) -> str:
    chance = f", {percentage(meaning.chance)}" if meaning.chance < 1 else ""
    return f"{meaning.name} ({meaning.kind.value}{chance if '%' not in meaning.name else ''})"


def about_tile(file: RoomsFile, spelling: str) -> list[str]:
    meaning = file.legend.meanings.get(spelling)
    if meaning is None:
        return ["The legend does not describe it, so it is taken as open."]
    has_effect = file.options.player.has_gravity or meaning.kind not in (
        TileKind.LADDER,
        TileKind.PLATFORM,
    )
    sentences = [f"Kind: {meaning.kind.value}. {(meaning.kind if has_effect else TileKind.OPEN).effect}"]
    if meaning.chance < 1:
        sentences.append(f"It appears {percentage(meaning.chance)} of the time, and is otherwise empty.")
    if meaning.is_configured:
        sentences.append("This is set in levelsmith.toml.")
    elif spelling in "01":
        sentences.append("It is built in; only levelsmith.toml can change its kind.")
    elif meaning.entry and meaning.entry.kind is None:
        sentences.append(
            f"No word of its description gives a kind; [{file.key}.tiles] in levelsmith.toml can."
        )
    return [" ".join(sentences)]


def pick_chance(file: RoomsFile, room: Room) -> float | None:
    """Copies count together."""
    rooms = file.sets[room.set] if room.set else None
    return sum(other.rows == room.rows for other in rooms) / len(rooms) if rooms else None


def name_openings(edges: Sequence[Edge]) -> str:
    return f"open {listing(edges)}" if edges else "closed all round"


def set_size(file: RoomsFile, room_set: RoomSet) -> str:
    size = len(file.sets[room_set])
    return count(size, "room") + (f", {percentage(1 / size)} each" if size > 1 else "")


def about_set(file: RoomsFile, room_set: RoomSet) -> list[str]:
    if room_set.needs:
        first, second = map(name_edges, room_set.needs)
        needs = f"Free cells must join {first} to {second}."
    else:
        needs = "They need no opening."
    return [
        f"Rooms {room_set.purpose}. {needs}",
        f"It has {set_size(file, room_set)}, and is {room_set.digit} in a layout.",
    ]
