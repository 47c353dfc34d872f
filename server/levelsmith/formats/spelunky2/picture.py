"""The picture of a level, and of one room."""

from collections.abc import Iterator, Sequence

from levelsmith.formats.spelunky2.level import Spelunky2Level
from levelsmith.formats.spelunky2.looks import ALARM, vacancy
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.sections import ROOM_SIZE, size_of
from levelsmith.formats.spelunky2.sheet import Canvas
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.scene.scene import Layer, LegendEntry, Scene
from levelsmith.scene.shapes import Frame, Line, Tiles, Tint
from levelsmith.text.phrases import listing
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.tile import Icon, Trait

_ROUTE = "#1668dc"
_OFF_ROUTE = "#737985"
_CELL_WIDTH = 2
_LEVEL_SCALE = 22
_ROOM_SCALE = 34
_SMALL = 30
_LARGEST_CLOSE_UP = 100
_MOST_KEYS = 40


def picture(level: Spelunky2Level) -> Scene:
    across, down = ROOM_SIZE
    points = [((x + 0.5) * across, (y + 0.5) * down) for x, y in level.route]
    layers = (
        Layer("tiles", [Tiles(level.grid, level.origins)]),
        Layer("rooms", list(_frames(level))),
        Layer("route", [Line(points, _ROUTE, dashed=True)] if points[1:] else []),
    )
    captions = list(level.captions)
    if any(each.choice and each.choice.mirrored for each in level.placed):
        captions.append("A room marked < is mirrored.")
    if level.reading.missing and any(tile.name == "unknown class" for tile in level.grid.palette):
        captions.append(f"Some tiles show as their codes, for want of {listing(level.reading.missing)}.")
    return Scene(
        level.name,
        *level.size,
        layers,
        level.facts,
        legend=_legend(level.grid),
        scale=_ROOM_SCALE if max(level.size) <= _SMALL else _LEVEL_SCALE,
        cell_width=_CELL_WIDTH,
        ruled=False,
        captions=captions,
    )


def close_up(reading: Reading, room: Room, facts: Sequence[str], warnings: Sequence[str]) -> Scene:
    """A room as it is written, with its back layer beside it, and with gaps where it is too small."""
    across, down = (min(each, _LARGEST_CLOSE_UP) for each in size_of(room.section) or room.size)
    layers = [room.front, room.back] if room.has_back else [room.front]
    layers = [[text[:_LARGEST_CLOSE_UP] for text in rows[:_LARGEST_CLOSE_UP]] for rows in layers]
    width, height = max(across, *(len(text) for rows in layers for text in rows)), max(down, len(layers[0]))
    canvas = Canvas(reading, ((width + 1) * len(layers) - 1, height))
    lefts = range(0, canvas.size[0], width + 1)
    wanted = {(left + x, y) for left in lefts for x in range(across) for y in range(down)}
    canvas.fill(wanted, vacancy("", "missing", ALARM))
    extra, frames = [], []
    for left, rows in zip(lefts, layers, strict=True):
        for y, text in enumerate(rows):
            row = room.rows[y]
            start = row.start + (row.text.index(text, len(room.front[y])) if left else 0)
            canvas.write((left, y), text, start, room.section)
            extra += [(left + x, y) for x in range(len(text)) if (left + x, y) not in wanted]
        frames.append(Frame((left, 0), (width, height), _OFF_ROUTE, "back" if left else "front"))
    shapes = (
        Layer("tiles", [Tiles(canvas.grid, canvas.origins)]),
        Layer("extra", [Tint(extra, ALARM)] if extra else []),
        Layer("layers", frames if room.has_back else []),
    )
    legend = _legend(canvas.grid)
    return Scene(room.title, *canvas.size, shapes, facts, warnings, legend, scale=_ROOM_SCALE, cell_width=2)


def _frames(level: Spelunky2Level) -> Iterator[Frame]:
    """The rooms of the route last, so that theirs is the colour of a shared border."""
    reading = level.reading
    for each in sorted(level.placed, key=lambda each: each.is_on_route):
        label, span = f"no {each.section}", None
        if each.choice:
            room, mirrored = each.choice
            label = room.title if len(reading.pools[room.section]) > 1 else room.section
            label = label.removeprefix("chunk_") + " <" * mirrored
            span = room.span if room.source in reading.sources else None
        yield Frame(each.at, each.size, _ROUTE if each.is_on_route else _OFF_ROUTE, label, span)


def _legend(grid: Grid) -> list[LegendEntry]:
    """Doors first, then what the player stands on, climbs and avoids."""
    order = (Trait.START, Trait.EXIT, Trait.SOLID, Trait.PLATFORM, Trait.LADDER, Trait.HAZARD, Trait.OPEN)
    shown = (grid.palette[number] for number in sorted(set(grid.cells)))
    entries = {}
    for tile in sorted(
        shown, key=lambda tile: ([trait in tile.traits for trait in order].index(True), tile.name)
    ):
        end = "entrance" if Trait.START in tile.traits else "exit" if Trait.EXIT in tile.traits else None
        if tile.icon is not Icon.NONE:
            entries[end or tile.name, tile.glyph] = LegendEntry(tile, end or tile.name)
    return list(entries.values())[:_MOST_KEYS]
