"""All that a level file says, together with its parents."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from levelsmith.formats.spelunky2.options import Spelunky2Options
from levelsmith.formats.spelunky2.sprites import look, look_of
from levelsmith.formats.spelunky2.syntax.lines import LineKind, LvlLine
from levelsmith.formats.spelunky2.syntax.parser import Outline, parse
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import EMPTY, Code
from levelsmith.formats.spelunky2.vocabulary import ROOM_SIZE, ROUTE, SIDE, Flag, fixed_place
from levelsmith.generators.stitching.room_grid import RoomGrid
from levelsmith.kit.interface import Neighbours
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import BLANKS, Source, Span
from levelsmith.tilemap.tileset import TileSet

USUAL_SIZE = (4, 4)

_EXTRA_PARENTS = {
    "blackmark": ("junglearea",),
    "vlads": ("volcanoarea",),
    "lake": ("tidepoolarea",),
    "end": ("ending",),
    "beehive": ("templearea", "junglearea"),
    "challenge_moon": ("junglearea", "volcanoarea"),
    "challenge_star": ("tidepoolarea", "templearea"),
    "challenge_sun": ("sunkencityarea",),
    "hallofush": ("babylonarea",),
    "babylonarea_1": ("babylonarea",),
    "palace": ("babylonarea",),
}
_UPWARD_AREAS = ("sunkencityarea", "eggplantarea", "duat", "hundun")
_IMPLICIT = {"1": "floor", "4": "push_block", "6": "chunk_air", "=": "minewood_floor", "t": "treasure"}
GENERIC_CODES = "012XYZLPD/+GutO7x|fKkl.;:W$%#&S\\?'J"
"""The characters that the game's own generic.lvl declares."""


class Layout(NamedTuple):
    """The kind of level that a file makes, and its grid of rooms."""

    rooms: RoomGrid
    has_route: bool
    fixed: Mapping[int, str]
    """The setroom section of each room that has one."""
    outside: int
    """The number of setrooms that lie off the grid."""
    cause: Span
    """The text in this file that decides the size."""


class Spelunky2File:
    def __init__(self, source: Source, neighbours: Neighbours, options: Spelunky2Options) -> None:
        self.source = source
        self.neighbours = neighbours
        self.options = options
        self.outline = parse(source)
        self.upward = _runs_upward(source.id)
        found = {name: next(_copies_of(name, neighbours, options), None) for name in parent_names(source.id)}
        self.missing = [name for name, parent in found.items() if parent is None]
        parents: dict[Outline, bool] = dict(filter(None, found.values()))
        self.outlines = [*parents, self.outline]
        """The parents and then this file, in the order that the game loads them."""
        beside = (each.source for each, is_beside in parents.items() if is_beside)
        self.sources = {each.id: each for each in (source, *beside)}
        """The sources that a span can lead to, which the game's files are not among."""
        self.bindings = _bind(self.outlines, bool(self.missing))
        self.codes = {character: each[-1].code for character, each in self.bindings.items()}
        used = (room for room in self.outline.rooms if Flag.IGNORE not in room.flags)
        self.rooms = [room for room in used if not room.is_too_large]
        """The file's own rooms that are in use, and small enough to look at."""
        self._tiles: dict[str, TileSet] = {}

    @cached_property
    def characters(self) -> set[str]:
        return set("".join(row.text for room in self.rooms for row in room.rows)) - set(BLANKS)

    @property
    def empty_code(self) -> str:
        plain = [each.character for each in self.codes.values() if each.outcomes == (EMPTY,)]
        return plain[0] if plain and "0" not in plain else "0"

    @cached_property
    def pools(self) -> Mapping[str, Sequence[Room]]:
        """The sound rooms that the dice pick from in each section, the parents' too."""
        pools: dict[str, list[Room]] = {}
        for outline in self.outlines:
            for section in outline.sections:
                if section.purges:
                    pools.pop(section.name, None)
            for room in outline.rooms:
                if Flag.IGNORE not in room.flags and room.fits:
                    pools.setdefault(room.section, []).append(room)
        return pools

    @cached_property
    def layout(self) -> Layout | None:
        """The layout of the level, or None for a file with neither route rooms nor setrooms."""
        own = {room.section: room for room in self.rooms if room.fits}
        # A hand-made level repeats some rooms under the game's spelling, with a hyphen. Its own come last.
        names = sorted(own, key=lambda name: "_" in name)
        setrooms = {place: name for name in names if (place := fixed_place(name))}
        inherits_route = "path_normal" in self.pools and (not own or SIDE in own or setrooms)
        is_hand_made = any("_" in name for name in setrooms.values())
        has_route = not own.keys().isdisjoint(ROUTE) or bool(inherits_route and not is_hand_made)
        size, cause = USUAL_SIZE, self.source.span(0, 0)
        if stated := self.outline.size:
            size, cause = stated
        elif has_route:
            size = next((each.size[0] for each in reversed(self.outlines) if each.size), size)
        elif setrooms:
            size = max(x for x, _ in setrooms) + 1, max(y for _, y in setrooms) + 1
            furthest = setrooms[max(setrooms, key=max)]
            cause = next(each.header.span for each in self.outline.sections if each.name == furthest)
        across, down = size
        fixed = {y * across + x: name for (x, y), name in setrooms.items() if x < across and y < down}
        if not has_route and not fixed:
            return None
        has_route &= len(fixed) < across * down
        return Layout(RoomGrid(across, down, ROOM_SIZE), has_route, fixed, len(setrooms) - len(fixed), cause)

    def tiles_in(self, section: str = "") -> TileSet:
        """Returns the tiles of a section's rooms. Only a door differs from one section to another."""
        end = next((end for end in ("entrance", "exit") if section.startswith(end)), "")
        if end not in self._tiles:
            tiles = (look_of(each, code, end) for each, code in self.codes.items())
            self._tiles[end] = TileSet(tiles, look(self.empty_code, EMPTY))
        return self._tiles[end]

    def home_of(self, character: str) -> str | None:
        span = self.bindings[character][-1].span if character in self.bindings else None
        return span.source if span else None

    def line_of(self, room: Room) -> int | None:
        """Returns the line of a room's first row, or None for a room of the game's files."""
        return room.source.position(room.rows[0].start).line if room.source.id in self.sources else None

    def line_at(self, offset: int) -> LvlLine:
        _, start, end = self.source.line_at(offset).span
        if not self.source.text[max(start, self.source.start) : end].strip(BLANKS):
            return LvlLine(LineKind.BLANK, self.source.id, offset)
        return self.outline.lines[bisect_left(self.outline.lines, start, key=lambda line: line.start)]

    def room_at(self, offset: int) -> Room | None:
        rooms, line = self.outline.rooms, self.line_at(offset)
        index = bisect_right(rooms, line.start, key=lambda room: room.span.start)
        return rooms[index - 1] if index and line.start <= rooms[index - 1].span.end else None

    def is_misread_after(self, edits: Sequence[Edit]) -> bool:
        """Tells whether edits that swap characters would make a line of this file read as something else."""
        after = Outline(Source(self.source.id, apply_edits(self.source.text, edits)))
        pairs = zip(self.outline.lines, after.lines, strict=True)
        return any((a.kind, a.end, len(a.words)) != (b.kind, b.end, len(b.words)) for a, b in pairs)

    def runs_of(self, characters: Collection[str]) -> Iterator[Span]:
        """Yields each run of one of some characters, but not in a row that is reported for its shape."""
        if not characters:
            return
        pattern = re.compile(f"([{re.escape(''.join(sorted(characters)))}])\\1*")
        for room in self.rooms:
            odd = set(room.odd_rows)
            for row in room.rows:
                yield from (row.part(*run.span()) for run in pattern.finditer(row.text) if row not in odd)


# The files that the game loads before this one


class Binding(NamedTuple):
    code: Code
    span: Span | None = None
    """The character in its declaration, or None for a code that is built in or assumed."""
    is_assumed: bool = False
    """A code is assumed if a parent is missing, and the game's generic.lvl has its character."""


def is_base_camp(file: str) -> bool:
    return file.lower().startswith("base")


def parent_names(file: str) -> list[str]:
    """Returns the names of a file's parents, the lowest priority first."""
    own = file.lower().removesuffix(".txt")
    extra = next((names for prefix, names in _EXTRA_PARENTS.items() if own.startswith(prefix)), ())
    stems = ("basecamp",) if is_base_camp(own) else ("generic", *extra)
    return [name for stem in stems if (name := f"{stem}.lvl") != own]


def is_parent(file: str) -> bool:
    """Says whether other files of the game inherit from this one."""
    stem = file.lower().removesuffix(".txt").removesuffix(".lvl")
    return stem in ("generic", "basecamp") or any(stem in names for names in _EXTRA_PARENTS.values())


def game_folders(neighbours: Neighbours, options: Spelunky2Options) -> list[Neighbours]:
    paths = (options.game_files, f"{options.game_files}/Data/Levels") if options.game_files else ()
    return list(map(neighbours.elsewhere, paths))


def _runs_upward(file: str) -> bool:
    return any(name.startswith(_UPWARD_AREAS) for name in (file.lower(), *parent_names(file)))


def _copies_of(
    name: str, neighbours: Neighbours, options: Spelunky2Options
) -> Iterator[tuple[Outline, bool]]:
    """Yields each file of a name, with whether it lies beside the level and not among the game's files."""
    for folder in (neighbours, *game_folders(neighbours, options)):
        for spelling in folder.list():
            if spelling.lower() == name and (source := folder.read(spelling)) and not source.data:
                yield parse(source), folder is neighbours


def _bind(outlines: Sequence[Outline], lacks_parent: bool) -> dict[str, list[Binding]]:
    """Returns the meanings that each character is given, of which the last is in force."""
    bindings: dict[str, list[Binding]] = {}
    if lacks_parent:
        for each in GENERIC_CODES:
            bindings[each] = [Binding(Code(each, EMPTY if each == "0" else None), is_assumed=True)]
    if not is_base_camp(outlines[-1].source.id):
        bindings |= {each: [Binding(Code(each, name))] for each, name in _IMPLICIT.items()}
    for code, span in (each for outline in outlines for each in outline.declarations):
        # A broken declaration overrides nothing.
        if code.name or code.character not in bindings:
            bindings.setdefault(code.character, []).append(Binding(code, span))
    return bindings
