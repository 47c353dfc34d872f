"""The picture of a level, and of one room."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from levelsmith.formats.spelunky2.level import AreaLevel, RoomSheet, Spelunky2Level
from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.sprites import look, look_of
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import EMPTY
from levelsmith.formats.spelunky2.vocabulary import CHUNKS, ROOM_SIZE, size_of
from levelsmith.play.route import RouteQuery
from levelsmith.scene.grid_scene import grid_scene, legend_of, written_scene
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Frame, Line
from levelsmith.text.phrases import count, listing
from levelsmith.tilemap.tile import Tile, Trait
from levelsmith.tilemap.tileset import TileSet

_ROUTE, _OFF_ROUTE = "#1668dc", "#737985"
_LARGEST_CLOSE_UP = (201, 100)
_ENDS = {Trait.START: "entrance", Trait.EXIT: "exit"}


def picture(level: RoomSheet | AreaLevel) -> Scene:
    points = [((x + 0.5) * ROOM_SIZE[0], (y + 0.5) * ROOM_SIZE[1]) for x, y in level.route_rooms]
    tiles = sorted(map(_keyed, level.grid.shown()), key=_rank)
    if isinstance(level, RoomSheet):
        facts, captions = [count(len(level.rooms), "room")], [_sheet_caption(level)]
    else:
        facts, captions = _about_level(level)
    if level.file.missing and any(tile.name == "unknown class" for tile in tiles):
        captions.append(f"Some tiles show as their codes, for want of {listing(level.file.missing)}.")
    return grid_scene(
        level,
        RouteQuery(),
        None,
        layers=[Layer("rooms", list(_frames(level)))],
        lines=[Line(points, _ROUTE, dashed=True)] if points[1:] else [],
        facts=facts,
        legend=legend_of(tiles),
        captions=captions,
    )


def close_up(file: Spelunky2File, room: Room, facts: Sequence[str], warnings: Sequence[str]) -> Scene:
    """Draws a room as it is written, with its back layer beside it, and with gaps where it is too small."""
    width, height = size = size_of(room.section) or room.size
    looks = (_keyed(look_of(each, file.codes.get(each), room.section)) for each in room.text.uses)
    tiles = TileSet([*looks, look(" ", EMPTY), look("\t", EMPTY)], look(file.empty_code, EMPTY))
    whole = (2 * width + 1, height) if room.has_back else size
    scene = written_scene(
        room.title, room.text, tiles, whole, largest=_LARGEST_CLOSE_UP, facts=facts, warnings=warnings
    )
    frames = [Frame((0, 0), size, _OFF_ROUTE, "front"), Frame((width + 1, 0), size, _OFF_ROUTE, "back")]
    is_framed = room.has_back and not room.odd_rows
    return replace(scene, layers=[*scene.layers, Layer("layers", frames)]) if is_framed else scene


def _rank(tile: Tile) -> tuple[bool, bool, int, str]:
    return tile.traits not in _ENDS, not tile.traits, tile.traits.value, tile.name


def _keyed(tile: Tile) -> Tile:
    return replace(tile, name=_ENDS.get(tile.traits, tile.name))


def _sheet_caption(sheet: RoomSheet) -> str:
    if not sheet.rooms:
        return "The file has no rooms, so these are its tile codes."
    which = "its rooms" if len(sheet.placed) == len(sheet.rooms) else f"its first {len(sheet.placed):,} rooms"
    return f"The file makes no level by itself, so these are {which} as they are written."


def _about_level(level: AreaLevel) -> tuple[list[str], list[str]]:
    generator, layout = level.generator, level.generator.layout
    captions = ["An approximation: the game has its own generator, and its players carry bombs and ropes."]
    lacking = {each.section for each in level.placed if each.choice is None} - {"setroom"}
    lacking |= {tile.name for tile in level.grid.palette if tile.name in CHUNKS} - generator.pools.keys()
    if lacking:
        captions.append(f"No rooms were found for {listing(sorted(lacking), 'or')}.")
    if layout.outside:
        captions.append(f"Left out: {count(layout.outside, 'setroom')} beyond the level's size.")
    if any(each.choice and each.choice.mirrored for each in level.placed):
        captions.append("A room marked < is mirrored.")
    facts = [f"{layout.rooms.across}x{layout.rooms.down} rooms", "approximation"]
    return [f"seed {level.seed}", *facts] if generator.has_dice else facts, captions


def _frames(level: Spelunky2Level) -> Iterator[Frame]:
    """The rooms of the route come last, so that a shared border takes their color."""
    for each in sorted(level.placed, key=lambda each: each.is_on_route):
        label, span = f"no {each.section}", None
        if each.choice:
            room, mirrored = each.choice
            label = room.title if len(level.file.pools[room.section]) > 1 else room.section
            label = label.removeprefix("chunk_") + (" <" if mirrored else "")
            span = room.span if room.source.id in level.file.sources else None
        yield Frame(each.at, each.size, _ROUTE if each.is_on_route else _OFF_ROUTE, label, span)
