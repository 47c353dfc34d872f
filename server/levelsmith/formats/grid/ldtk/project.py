"""What an LDtk project defines for all its levels: the values of IntGrid layers, and tilesets."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from levelsmith.kit.layered.model import Occupant, SetTile
from levelsmith.kit.layered.reading import MapFiles, Record, UnreadableError, path_from
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.json_tree import Json


class LdtkTileset(NamedTuple):
    name: str = ""
    image: str = ""
    """Empty for the editor's own icons."""
    grid: int = 0
    tags: Mapping[int, list[str]] = {}

    def describe(self, number: int) -> Occupant:
        return Occupant(self.tags.get(number - 1, ()), tile=SetTile(self.name, str(number - 1)))


class Project:
    def __init__(self, top: Json, files: MapFiles) -> None:
        definitions = top.members["defs"]
        self.tilesets = {
            each.whole("uid"): _tileset(each, files) for each in placed_records(definitions, "tilesets")
        }
        self.values = {each.whole("uid"): _values(each) for each in placed_records(definitions, "layers")}
        """The names of each value of each IntGrid layer."""

    def known_tiles(self) -> list[Occupant]:
        tags = (names for tileset in self.tilesets.values() for names in tileset.tags.values())
        values = (names for layer in self.values.values() for names in layer.values())
        return [Occupant(sorted({name for names in (*tags, *values) for name in names}))]


def parts(owner: Json, key: str) -> list[Json]:
    """Returns the objects of a list that may be missing."""
    member = owner.members.get(key)
    if member is None or member.value is None:
        return []
    if not _are_objects(member.value):
        raise UnreadableError(
            INVALID_VALUE, member.key or member.span, f"the {key} are not a list of objects"
        )
    return list(member.items)


def placed_records(owner: Json, key: str) -> Iterator[Record]:
    return (Record(key.removesuffix("s"), each.value, each.span.before) for each in parts(owner, key))


def records(owner: Record, key: str) -> list[Record]:
    """Returns the objects of a list whose faults can stand on its owner."""
    listed = owner.values.get(key) or []
    if not _are_objects(listed):
        raise owner.wrong(key, "a list of objects")
    return [Record(owner.tag, each, owner.head) for each in listed]


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _tileset(tileset: Record, files: MapFiles) -> LdtkTileset:
    tags: defaultdict[int, list[str]] = defaultdict(list)
    for tag in records(tileset, "enumTags"):
        for tile in tag.numbers("tileIds"):
            tags[int(tile)].append(tag.text("enumValueId"))
    image = tileset.text("relPath") and files.name_image(path_from("", tileset.text("relPath")), tileset.head)
    return LdtkTileset(tileset.text("identifier"), image, tileset.whole("tileGridSize"), dict(tags))


def _values(layer: Record) -> dict[int, list[str]]:
    groups = {each.whole("uid"): each.text("identifier") for each in records(layer, "intGridValuesGroups")}
    return {
        each.whole("value"): list(filter(None, (each.text("identifier"), groups.get(each.whole("groupUid")))))
        for each in records(layer, "intGridValues")
    }
