"""Starts a file of templates, and adds a room to a set."""

from collections.abc import Iterator, Sequence

from levelsmith.errors import UsageError
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.sets import RoomSet
from levelsmith.kit.game.sketch import Stock
from levelsmith.kit.new import NewFile
from levelsmith.kit.own import Definition
from levelsmith.kit.stitched.options import StitchingOptions
from levelsmith.kit.templates import insertion, unlike
from levelsmith.limits import MAX_CELLS
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.tile import Trait

_LEGEND = "/*\nL = ladder\n^ = spikes\n2 = wall, 50%\n*/\n"
_ENTERED_FROM_ABOVE = (RoomSet.DROP, RoomSet.LANDING)


def drafts(new: NewFile) -> Iterator[str]:
    is_own = isinstance(new.options, Definition)
    options: StitchingOptions = new.options.table if is_own else new.options
    if options.is_too_large:
        raise UsageError(f"levelsmith.toml asks for levels past the limit of {MAX_CELLS:,} cells")
    legend = "" if is_own or options.tiles else _LEGEND
    file = RoomsFile(Source(new.name, legend), options)
    stock = Stock(file.legend.settings, file.uses)
    # With a ladder down each drop, the player can go back for what was left behind.
    ladder = stock.of_kind(TileKind.LADDER) if options.player.has_gravity else None
    ladders = {} if ladder is None else {options.size[0] // 2: ladder}
    # Every level has a room of this set.
    certain = RoomSet.LANDING if options.grid[1] > 1 else RoomSet.SIDES
    for needed in dict.fromkeys([tuple(_to_draw(stock, options)), ()]):
        sets = {each: _room(file, each, ladders) for each in RoomSet}
        sets[certain] = _furnished(sets[certain], file.tiles.empty.spelling, needed)
        yield legend + "".join(f"{line}\n" for each, rows in sets.items() for line in (each.heading, *rows))


def blank_room(file: RoomsFile, room_set: RoomSet | None) -> list[str]:
    """Returns rows that do what the set needs, and go with the file's other rooms."""
    others = [room.rows for room in file.sets[room_set] if room.fits] if room_set else []
    ladders = {}
    for x, column in enumerate(zip(*others[0][:-1], strict=True) if others else ()):
        if all(tile in file.tiles and Trait.LADDER in file.tiles[tile].traits for tile in column):
            ladders[x] = column[0]
    return _room(file, room_set, ladders)


def added_room(file: RoomsFile, room_set: RoomSet) -> Edit:
    """Returns the edit that puts a blank room at the end of a set, with the heading if that is missing."""
    source, others = file.source, [room.rows for room in file.sets[room_set]]
    rows = unlike(others, blank_room(file, room_set), file.tiles.empty.spelling, file.legend.wall)
    for section in reversed(file.sections):
        if section.set is room_set and section.rooms:
            return insertion(source, section.rooms[-1].span.end, ["", *rows])
        if section.set is room_set and section.heading:
            return insertion(source, section.heading.span.end, rows)
    return insertion(source, len(source.text.rstrip("\r\n")), [room_set.heading, *rows])


def _room(file: RoomsFile, room_set: RoomSet | None, ladders: dict[int, str]) -> list[str]:
    """Returns a floor, with a hole in it for a Drop. `ladders` has the tile of each column that is one."""
    (width, height), empty = file.options.size, file.tiles.empty.spelling
    rows = [[empty] * width for _ in range(height - 1)] + [[file.legend.wall] * width]
    for x in _hole(file) if room_set is RoomSet.DROP else ():
        rows[-1][x] = empty
    for x, ladder in ladders.items() if room_set in _ENTERED_FROM_ABOVE else ():
        for row in rows if room_set is RoomSet.DROP else rows[:-1]:
            row[x] = ladder
    return ["".join(row) for row in rows]


def _hole(file: RoomsFile) -> list[int]:
    """Returns the columns that most of the rooms below leave open at the top, as central as can be."""
    width = file.options.size[0]
    tops = [room.rows[0] for each in _ENTERED_FROM_ABOVE for room in file.sets[each] if room.fits]
    blocking = {tile.spelling for tile in file.tiles.having(Trait.SOLID | Trait.HAZARD)}

    def badness(x: int) -> tuple[int, int]:
        return sum(top[x] in blocking for top in tops), abs(2 * x + 1 - width)

    return sorted(range(width), key=badness)[: width - 2 * ((width - 1) // 2)]


def _to_draw(stock: Stock, options: StitchingOptions) -> list[str]:
    """Returns the tiles that a level needs, and that the generator does not place by itself."""
    ends = (stock.of_kind(TileKind.START), stock.of_kind(TileKind.EXIT))
    placed = [spelling for spelling, each in options.tiles.items() if each.placed[0]]
    needed = stock.needed(options.goal, [*(each for each in ends if each is not None), *placed])
    return [each for each in needed if each not in placed]


def _furnished(rows: Sequence[str], empty: str, tiles: Sequence[str]) -> list[str]:
    """Puts tiles in the empty cells of a room, from its floor upwards."""
    waiting = list(reversed(tiles))
    upwards = [
        "".join(waiting.pop() if waiting and each == empty else each for each in row) for row in rows[::-1]
    ]
    return upwards[::-1]
