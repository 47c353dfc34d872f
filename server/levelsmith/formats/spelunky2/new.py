"""Starts a level file, and adds a room to a section."""

from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.tiles import is_door
from levelsmith.formats.spelunky2.vocabulary import ROOM_SIZE, ROUTE, SIDE, Size, crossed_edges, size_of
from levelsmith.generators.stitching.room_grid import Edge
from levelsmith.kit.new import NewFile
from levelsmith.kit.templates import insertion, unlike
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source

_CODES = "\\?empty 0\n\\?floor 1\n\\?door 9\n"


def drafts(new: NewFile) -> list[str]:
    file = Spelunky2File(Source(new.name, _CODES), new.neighbours, new.options)
    sections = ("\n".join([f"\\.{each}", *_room(file, each, ROOM_SIZE), ""]) for each in (*ROUTE, SIDE))
    return ["\n".join([_CODES, *sections])]


def added_room(file: Spelunky2File, name: str) -> Edit:
    """Returns the edit that puts a blank room at the end of one of the file's sections."""
    section = next(each for each in reversed(file.outline.sections) if each.name == name)
    others = [room for room in file.outline.rooms if room.section == name]
    size = size_of(name) or (others[0].size if others else ROOM_SIZE)
    rows = unlike([room.front for room in others], _room(file, name, size), file.empty_code, _floor(file))
    return insertion(file.source, section.span.end, ["", *rows] if section.rooms else rows)


def _floor(file: Spelunky2File) -> str:
    return min((each for each, code in file.codes.items() if code.outcomes == ("floor",)), default="1")


def _room(file: Spelunky2File, section: str, size: Size) -> list[str]:
    """Returns a floor, with the hole and the door that the section needs."""
    (width, height), empty = size, file.empty_code
    rows = [[empty] * width for _ in range(height - 1)] + [[_floor(file)] * width]
    if Edge.BOTTOM in crossed_edges(section, file.upward):
        rows[-1][width // 2 - 1 : width // 2 + 1] = [empty] * 2
    if section == "chunk_door" or (section in ROUTE and not section.startswith("path")):
        names = {each: code.name for each, code in file.codes.items() if code.name and is_door(code.name)}
        # A chunk would overwrite the floor, and the entrance's own tile is no exit.
        own = (each for each, name in names.items() if name in ("door", section.partition("_")[0]))
        rows[-2][2] = min(own, default=empty)
        if rows[-2][2] == empty and section in ROUTE:
            rows[-3][0] = min((each for each, name in names.items() if name == "chunk_door"), default=empty)
    return ["".join(row) for row in rows]
