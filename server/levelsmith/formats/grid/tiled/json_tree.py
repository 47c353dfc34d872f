"""Reads the JSON of one of Tiled's files into the tree that its XML would give."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from levelsmith.formats.grid.tiled.tree import FORMS, Node
from levelsmith.kit.layered.reading import Budget, Cost, UnreadableError
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.json_tree import Json, parse_json
from levelsmith.text.source import Source

_LAYERS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}
_LISTS = {"tilesets": "tileset", "objects": "object", "tiles": "tile", "layers": "layer"}
_SINGLES = ("tileset", "object", "objectgroup", "tileoffset")
_CONTENTS = ("data", "polygon", "polyline")
_SIGNS = {"map": "layers", "tileset": "tilewidth", "template": "object"}
"""A field that each kind of file has."""


def read_json(source: Source, budget: Budget, expected: str) -> Node:
    """A project, and a file from before Tiled 1.0, does not say what it is, and is taken as `expected`."""
    top = parse_json(source, placed=("layers", "chunks"), unread=("data",))
    tag = top.value.get("type")
    if not isinstance(tag, str):
        is_other = expected in _SIGNS and _SIGNS[expected] not in top.value
        tag = "" if is_other else expected
    node = _node(tag, top, budget)
    node.head = source.span(top.span.start, top.span.start + 1)
    return node


def _node(tag: str, record: Json, budget: Budget) -> Node:
    budget.spend(Cost.ELEMENTS, 1, record.span)
    fields, node = record.value, Node(tag, _values(record.value), record.span, record.span)
    if "name" in fields and (tag in _LAYERS.values() or tag == "tileset"):
        name = record.members["name"]
        node.head = (name.key or name.span).to(name.span)
    node.content = next(
        (record.members[key].inside for key in _CONTENTS if _is_written(fields.get(key))), None
    )
    node.children += _listed(node, record, budget)
    singles = (key for key in _SINGLES if isinstance(fields.get(key), dict))
    node.children += (_node(key, record.members[key], budget) for key in singles)
    node.children += (_part(node, key, {}) for key in FORMS if fields.get(key, False) is not False)
    if "image" in node.values:
        size = {key: node.text(f"image{key}") for key in ("width", "height") if f"image{key}" in fields}
        more = {"source": node.text("image"), "trans": node.text("transparentcolor")}
        node.children.append(_part(node, "image", size | more))
    for each in _objects(fields.get("propertyTypes")):
        members = _properties(node, each.get("members", each.get("properties")), budget)
        node.children.append(replace(members, tag="objecttype", values=_values(each)))
    if "properties" in fields:
        node.children.append(_properties(node, fields["properties"], budget))
    if tag == "tileset":
        node.children += _old_tiles(node, record, budget)
    if tag == "layer" and ("data" in fields or "chunks" in fields):
        data = _part(node, "data", {"encoding": "csv", **node.values})
        chunks = record.members["chunks"].items if "chunks" in fields else ()
        data.children = [_node("chunk", each, budget) for each in chunks if isinstance(each.value, dict)]
        node.children.append(data)
    return node


def _is_written(content: object) -> bool:
    return content is ... or isinstance(content, str | list)


def _listed(owner: Node, record: Json, budget: Budget) -> Iterator[Node]:
    for key, tag in _LISTS.items():
        value = record.value.get(key, [])
        if key != "tiles" and _objects(value) != value:
            raise UnreadableError(INVALID_VALUE, owner.head, f"the {key} here are not a list of JSON objects")
        if not _objects(value):
            continue
        for each in record.members[key].items:
            if isinstance(each.value, dict):
                kind = str(each.value.get("type", "a layer with no type"))
                yield _node(_LAYERS.get(kind, kind) if key == "layers" else tag, each, budget)


def _part(whole: Node, tag: str, values: dict[str, str]) -> Node:
    """Returns what is an element of its own in XML, and only a field in JSON."""
    return Node(tag, values, whole.head, whole.span, whole.content)


def _objects(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _values(fields: object) -> dict[str, str]:
    return {
        key: str(value).lower() if isinstance(value, bool) else str(value)
        for key, value in _fields(fields).items()
        if isinstance(value, str | int | float)
    }


def _properties(owner: Node, listed: object, budget: Budget) -> Node:
    """Before Tiled 1.2, properties were one object and not a list."""
    budget.spend(Cost.ELEMENTS, len(_objects(listed)), owner.head)
    budget.spend(Cost.VALUES, 4 * len(_fields(listed)), owner.head)
    entries = [{"name": name, "value": value} for name, value in _values(listed).items()]
    node = _part(owner, "properties", {})
    node.children = [_part(owner, "property", each) for each in (*entries, *map(_values, _objects(listed)))]
    return node


def _old_tiles(tileset: Node, record: Json, budget: Budget) -> Iterator[Node]:
    """Before Tiled 1.2, tiles and their properties stood apart, each under its id."""
    tiles, properties = _fields(record.value.get("tiles")), _fields(record.value.get("tileproperties"))
    for number in {**tiles, **properties}:
        budget.spend(Cost.ELEMENTS, 1, tileset.head)
        tile = _part(tileset, "tile", {**_values(tiles.get(number)), "id": number})
        tile.children.append(_properties(tile, properties.get(number), budget))
        if isinstance(tiles.get(number), dict):
            tile.children += _node("tile", record.members["tiles"].members[number], budget).children
        yield tile
