"""JSON whose values know their places in the text.

The `json` module reads the values. A place is found only when asked for, by reading its container again.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from levelsmith.text.source import Source, Span

MOST_CONTAINERS = 1_500_000
MOST_PLACES = 320_000
_DEEPEST = 100
_BLANKS = re.compile(r"[ \t\r\n]*")
_COLON = re.compile(r"[ \t\r\n]*:[ \t\r\n]*")
_COMMA = re.compile(r"[ \t\r\n]*(?:(,)[ \t\r\n]*)?")
_FLAT_LIST = re.compile(r'\[[^\[\]{}"]*\]')
_decode = json.JSONDecoder().raw_decode


class JsonError(Exception):
    def __init__(self, span: Span, message: str, *, is_limit: bool = False) -> None:
        self.span, self.message, self.is_limit = span, message, is_limit


@dataclass(slots=True, eq=False)
class Json:
    value: Any
    span: Span
    key: Span | None
    """Its name with the quotation marks, if it is a member of an object."""
    _reader: "_JsonReader"
    _parts: "dict[Any, Json] | None" = field(default=None, repr=False)

    @property
    def members(self) -> Mapping[str, "Json"]:
        """Empty unless it is an object."""
        return self._placed() if isinstance(self.value, dict) else {}

    @property
    def items(self) -> Sequence["Json"]:
        """Empty unless it is a list."""
        return list(self._placed().values()) if isinstance(self.value, list) else []

    @property
    def inside(self) -> Span:
        """A string, a list or an object without its first and last character."""
        return Span(self.span.source, self.span.start + 1, self.span.end - 1)

    def _placed(self) -> "dict[Any, Json]":
        if self._parts is None:
            self._parts, _ = self._reader.parts(self.span.start, 0)
        return self._parts


def parse_json(source: Source, placed: Collection[str] = (), unread: Collection[str] = ()) -> Json:
    """Raises a `JsonError`, as may any later question about places.

    Members named in `placed` are read with the places of their parts, and of those in their lists, which
    saves reading them twice. A flat list named in `unread` is left to the caller, and has the value `...`.
    """
    text = source.text
    if text.count("[") + text.count("{") > MOST_CONTAINERS:
        message = f"the JSON has more lists and objects than the limit of {MOST_CONTAINERS:,}"
        raise JsonError(source.span(0, 0), message, is_limit=True)
    reader = _JsonReader(source, placed, unread)
    top = reader.read(_skip(text, source.start), None, 0, is_placed=True)
    if (end := _skip(text, top.span.end)) < len(text):
        raise reader.broken(end, "extra data")
    return top


def _skip(text: str, at: int) -> int:
    blanks = _BLANKS.match(text, at)
    return blanks.end() if blanks else at


class _JsonReader:
    def __init__(self, source: Source, placed: Collection[str], unread: Collection[str]) -> None:
        self._source, self._text = source, source.text
        self._placed, self._unread = placed, unread
        self._places = 0

    def read(self, at: int, key: Span | None, depth: int, *, is_placed: bool) -> Json:
        if is_placed and self._text.startswith(("{", "["), at):
            parts, end = self.parts(at, depth + 1)
            values = {name: part.value for name, part in parts.items()}
            value = values if self._text[at] == "{" else list(values.values())
            return Json(value, self._source.span(at, end), key, self, parts)
        value, end = self._plain(at)
        return Json(value, self._source.span(at, end), key, self)

    def parts(self, start: int, depth: int) -> tuple[dict[Any, Json], int]:
        """Returns a container's parts by name or by index, and its end."""
        if depth > _DEEPEST:
            raise self._too_deep(start)
        closing = "}" if self._text[start] == "{" else "]"
        parts = dict(self._each_part(start, closing, depth))
        end = _skip(self._text, max((part.span.end for part in parts.values()), default=start + 1))
        return parts, end + 1

    def _each_part(self, start: int, closing: str, depth: int) -> Iterator[tuple[str | int, Json]]:
        text, at = self._text, _skip(self._text, start + 1)
        has_more, index = not text.startswith(closing, at), 0
        while has_more:
            self._places += 1
            if self._places > MOST_PLACES:
                message = f"the JSON has more parts than the limit of {MOST_PLACES:,}"
                raise JsonError(self._source.span(at, at), message, is_limit=True)
            if closing == "}":
                name, part = self._member(at, depth)
                yield name, part
            else:
                part = self.read(at, None, depth, is_placed=depth > 0 and text.startswith("{", at))
                yield index, part
            comma = _COMMA.match(text, part.span.end)
            at, has_more, index = comma.end() if comma else at, bool(comma and comma[1]), index + 1
        if not text.startswith(closing, at):
            raise self.broken(at, "expecting ',' delimiter")

    def _member(self, at: int, depth: int) -> tuple[str, Json]:
        if not self._text.startswith('"', at):
            raise self.broken(at, "expecting property name enclosed in double quotes")
        name, end = self._plain(at)
        if not (colon := _COLON.match(self._text, end)):
            raise self.broken(_skip(self._text, end), "expecting ':' delimiter")
        key = self._source.span(at, end)
        if name in self._unread and (flat := _FLAT_LIST.match(self._text, colon.end())):
            return name, Json(..., self._source.span(*flat.span()), key, self)
        return name, self.read(colon.end(), key, depth, is_placed=name in self._placed)

    def _plain(self, at: int) -> tuple[Any, int]:
        try:
            return _decode(self._text, at)
        except json.JSONDecodeError as error:
            reason = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise self.broken(error.pos, reason) from None
        except ValueError:
            raise self.broken(at, "a number has thousands of digits") from None
        except RecursionError:
            raise self._too_deep(at) from None

    def broken(self, at: int, reason: str) -> JsonError:
        if not self._text[at : at + 1]:
            at = len(self._text.rstrip())
            return JsonError(self._source.span(at, at), "the JSON is broken here: the file ends too soon")
        return JsonError(self._source.span(at, at + 1), f"the JSON is broken here: {reason}")

    def _too_deep(self, at: int) -> JsonError:
        return JsonError(self._source.span(at, at), "the JSON is nested far deeper than any map")
