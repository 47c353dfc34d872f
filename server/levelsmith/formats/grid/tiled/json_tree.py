"""Reads the JSON of one of Tiled's files into the tree that its XML would give.

The `json` module tells no positions, but it finishes objects in the order of their closing braces.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from levelsmith.formats.grid.tiled.tree import FORMS, Budget, Cost, Node, UnreadableError
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR
from levelsmith.text.source import Source, Span

_STRING = r'"[^"]*"'
_MARKED = r'"(?:name|data|polygon|polyline)"\s*:'
_LANDMARK = re.compile(
    rf'(?:[^"{{}}]+|(?!{_MARKED}){_STRING}){{0,1000}}'
    rf"(?:(?P<open>\{{)|(?P<close>\}})"
    rf'|(?P<name>"name"\s*:\s*{_STRING})'
    rf'|"data"\s*:\s*(?:\[(?P<numbers>[^\[\]{{}}"]*)\]|(?P<packed>{_STRING}))'
    rf'|"poly(?:gon|line)"\s*:\s*\[(?P<corners>[-+.,:0-9eE\s{{}}"xy]*)\]'
    rf"|{_MARKED})?"
)
"""Some text to skip, and then perhaps a landmark. Since that is optional, a match never backtracks."""
_LAYERS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}
_LISTS = {"tilesets": "tileset", "objects": "object", "tiles": "tile", "layers": "layer"}
_SINGLES = ("tileset", "object", "objectgroup", "tileoffset")
_SIGNS = {"map": "layers", "tileset": "tilewidth", "template": "object"}
"""A field that each kind of file has."""
_DEEPEST = 100


@dataclass(slots=True)
class _Record:
    """A JSON object with its place."""

    span: Span
    fields: dict[str, Any]
    name: Span | None = None
    content: Span | None = None


def read_json(source: Source, budget: Budget, expected: str) -> Node:
    """A project, and a file from before Tiled 1.0, does not say what it is, and is taken as `expected`."""
    records, text = _outline(source, budget)
    budget.spend(Cost.VALUES, text.count(",") + text.count("["), source.span(0, 0))
    waiting = iter(records)

    def finish(fields: dict[str, Any]) -> _Record:
        record = next(waiting)
        record.fields = fields
        return record

    try:
        top = json.loads(text, object_hook=finish, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        at = source.span(error.pos, min(error.pos + 1, len(text)))
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        raise UnreadableError(SYNTAX_ERROR, at, f"the JSON is broken here: {reason.lower()}") from None
    except RecursionError:
        raise _too_deep(source.span(0, 0)) from None
    tag = top.fields.get("type")
    if not isinstance(tag, str):
        is_other = expected in _SIGNS and _SIGNS[expected] not in top.fields
        tag = "" if is_other else expected
    node = _node(tag, top)
    node.head = source.span(top.span.start, top.span.start + 1)
    return node


def _outline(source: Source, budget: Budget) -> tuple[list[_Record], str]:
    """Returns the objects in the order in which they close, and the text with its long lists blanked out."""
    text, at, kept = source.text, 0, 0
    closed: list[_Record] = []
    parts: list[str] = []
    around = [_Record(source.span(0, 0), {})]
    unescaped = text.replace("\\\\", "__").replace('\\"', "__")
    while (found := _LANDMARK.match(unescaped, at)) and found.end() > at:
        at, landmark = found.end(), found.lastgroup
        span = source.span(*found.span(landmark or 0))
        if landmark == "open":
            budget.spend(Cost.ELEMENTS, 1, span)
            around.append(_Record(span, {}))
            if len(around) > _DEEPEST:
                raise _too_deep(span)
            continue
        budget.spend(Cost.VALUES, 4, span)
        if landmark == "close":
            if len(around) == 1:
                break
            closed.append(record := around.pop())
            record.span = record.span.to(span)
        elif landmark == "name":
            around[-1].name = span
        elif landmark == "packed":
            around[-1].content = source.span(span.start + 1, span.end - 1)
        elif landmark:
            around[-1].content = span
            parts += text[kept : span.start], " " * (span.end - span.start)
            kept = span.end
    return closed, "".join([*parts, text[kept:]])


def _too_deep(span: Span) -> UnreadableError:
    return UnreadableError(SYNTAX_ERROR, span, "the JSON is nested far deeper than any map")


def _node(tag: str, record: _Record) -> Node:
    fields = record.fields
    is_layer = tag in _LAYERS.values()
    head = (record.name if is_layer or tag == "tileset" else None) or record.span
    node = Node(tag, _values(record), head, record.span, record.content)
    node.children += _listed(node, fields)
    node.children += (_node(key, fields[key]) for key in _SINGLES if isinstance(fields.get(key), _Record))
    node.children += (_part(node, key, {}) for key in FORMS if fields.get(key, False) is not False)
    if "image" in node.values:
        size = {
            key: node.values[f"image{key}"] for key in ("width", "height") if f"image{key}" in node.values
        }
        node.children.append(_part(node, "image", {"source": node.text("image"), **size}))
    for each in _records(fields.get("propertyTypes")):
        members = _properties(node, each.fields.get("members", each.fields.get("properties")))
        node.children.append(replace(members, tag="objecttype", values=_values(each)))
    if "properties" in fields:
        node.children.append(_properties(node, fields["properties"]))
    if tag == "tileset":
        node.children += _old_tiles(node, fields)
    if tag == "layer" and ("data" in fields or "chunks" in fields):
        data = _part(node, "data", {"encoding": "csv", **node.values})
        data.children = [_node("chunk", each) for each in _records(fields.get("chunks"))]
        node.children.append(data)
    return node


def _listed(owner: Node, fields: dict[str, Any]) -> Iterator[Node]:
    for key, tag in _LISTS.items():
        value = fields.get(key, [])
        records = _records(value)
        if key != "tiles" and records != value:
            raise UnreadableError(INVALID_VALUE, owner.head, f"the {key} here are not a list of JSON objects")
        for each in records:
            kind = str(each.fields.get("type", "a layer with no type"))
            yield _node(_LAYERS.get(kind, kind) if key == "layers" else tag, each)


def _part(whole: Node, tag: str, values: dict[str, str]) -> Node:
    """Returns what is an element of its own in XML, and only a field in JSON."""
    return Node(tag, values, whole.head, whole.span, whole.content)


def _records(value: object) -> list[_Record]:
    return [each for each in value if isinstance(each, _Record)] if isinstance(value, list) else []


def _fields(record: object) -> dict[str, Any]:
    return record.fields if isinstance(record, _Record) else {}


def _values(record: object) -> dict[str, str]:
    return {
        key: str(value).lower() if isinstance(value, bool) else value
        for key, value in _fields(record).items()
        if isinstance(value, str | bool)
    }


def _properties(owner: Node, listed: object) -> Node:
    """Before Tiled 1.2, properties were one object and not a list."""
    entries = [{"name": name, "value": value} for name, value in _values(listed).items()]
    node = _part(owner, "properties", {})
    node.children = [_part(owner, "property", each) for each in (*entries, *map(_values, _records(listed)))]
    return node


def _old_tiles(tileset: Node, fields: dict[str, Any]) -> Iterator[Node]:
    """Before Tiled 1.2, tiles and their properties stood apart, each under its id."""
    tiles, properties = _fields(fields.get("tiles")), _fields(fields.get("tileproperties"))
    for number in {**tiles, **properties}:
        tile = _part(tileset, "tile", {**_values(tiles.get(number)), "id": number})
        tile.children.append(_properties(tile, properties.get(number)))
        if isinstance(listed := tiles.get(number), _Record):
            tile.children += _node("tile", listed).children
        yield tile
