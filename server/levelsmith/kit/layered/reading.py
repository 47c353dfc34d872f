"""What every reader of a map needs: its errors and limits, its named values, and the files that it names."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from levelsmith.kit.interface import Absence, Neighbours
from levelsmith.limits import MAX_CELLS, MAX_DIGITS, MAX_FILE_BYTES
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, TOO_LARGE
from levelsmith.text.characters import quote
from levelsmith.text.json_tree import JsonError
from levelsmith.text.source import Source, Span


class UnreadableError(Exception):
    """The map cannot be read. Reading stops at the first such fault, since no editor writes one."""

    def __init__(self, rule: Rule, span: Span, message: str, help: str | None = None) -> None:
        self.violation = Violation(rule, Finding(span, message, help=help))


@contextmanager
def json_faults() -> Iterator[None]:
    try:
        yield
    except JsonError as error:
        rule = TOO_LARGE if error.is_limit else SYNTAX_ERROR
        raise UnreadableError(rule, error.span, error.message) from None


class Cost(Enum):
    """What a small file could ask for without end: its limit, and its name in a message."""

    ELEMENTS = 50_000, "objects, chunks and other elements"
    NODES = 30_000, "nodes with those of its instanced scenes"
    VALUES = 1_000_000, "values outside its tile data"
    TEXT = MAX_FILE_BYTES, "characters in the files that it names"
    FILES = 1000, "parts in other files"
    LAYER_CELLS = 32 * MAX_CELLS, "cells in all its layers"
    TILES = 100_000, "different tiles in all its layers"
    COVERED_CELLS = 32 * MAX_CELLS, "cells under its objects"
    EDGE_CELLS = 300_000, "cells along the edges of its thin or slanted walls"
    STACKED = 200_000, "things on walls, ladders or other things"
    CORNERS = 200_000, "corners of polygons"


class Budget:
    """What a map has cost so far."""

    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, cost: Cost, amount: int, span: Span) -> None:
        most, what = cost.value
        self._spent[what] += amount
        if self._spent[what] > most:
            raise UnreadableError(TOO_LARGE, span, f"the map has more {what} than the limit of {most:,}")


def refuse_past_the_limit(width: int, height: int, what: str, span: Span) -> None:
    if width * height > MAX_CELLS:
        message = f"a {what} of {width:,}x{height:,} cells is past the limit of {MAX_CELLS:,}"
        raise UnreadableError(TOO_LARGE, span, message)


def unsupported_grid(orientation: str, span: Span) -> UnreadableError:
    names = {"isometric": "an isometric", "staggered": "a staggered isometric", "hexagonal": "a hexagonal"}
    what = f"{names[orientation]} map" if orientation in names else f"a map that is {quote(orientation)}"
    advice = "only orthogonal maps can be read"
    return UnreadableError(INVALID_VALUE, span, f"this is {what}, which Levelsmith cannot read yet", advice)


@dataclass(eq=False)
class Record:
    """Some named values, such as those of an XML element or a JSON object."""

    tag: str
    """What a message calls it."""
    values: Mapping[str, Any]
    head: Span
    """Where a finding about it stands."""

    def text(self, key: str) -> str:
        value = self.values.get(key)
        return "" if value is None else str(value)

    def number(self, key: str, default: float | None = 0, most: float = 10**MAX_DIGITS) -> float:
        """Without a default, the value must be there."""
        if self.values.get(key) is None:
            if default is None:
                raise UnreadableError(INVALID_VALUE, self.head, f"this {self.tag} has no {key}")
            return default
        try:
            if abs(number := float(self.values[key])) < most:
                return number
        except (ValueError, TypeError, OverflowError):
            pass
        raise self.wrong(key, f"a number of at most {MAX_DIGITS} digits")

    def whole(
        self, key: str, default: int | None = 0, least: int | None = 0, most: int = 10**MAX_DIGITS
    ) -> int:
        number = self.number(key, default, most)
        if number % 1 or (least is not None and number < least):
            raise self.wrong(key, "a whole number" if least is None else f"a whole number from {least} up")
        return int(number)

    def numbers(self, key: str, length: int | None = None) -> list[float]:
        listed = self.values.get(key)
        if not isinstance(listed, list) or len(listed) != (length or len(listed)):
            raise self.wrong(key, f"a list of {length or 'some'} numbers")
        if not all(isinstance(each, int | float) and abs(each) < 10**MAX_DIGITS for each in listed):
            raise self.wrong(key, "a list of numbers")
        return listed

    def wrong(self, key: str, expected: str) -> UnreadableError:
        message = f"the {key} of this {self.tag} is {quote(self.text(key))}, but must be {expected}"
        return UnreadableError(INVALID_VALUE, self.head, message)


def spelt(value: object) -> str:
    """Returns a value of JSON as a key spells it. Null, a list and an object have no spelling."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value) if isinstance(value, str | int | float) else ""


def property_of(value: object) -> str | tuple[str, ...]:
    return tuple(map(spelt, value)) if isinstance(value, list) else spelt(value)


class MapFiles:
    """The other files of one map, by their paths from its folder."""

    def __init__(self, neighbours: Neighbours) -> None:
        self.neighbours = neighbours
        self.budget = Budget()
        self.users: dict[str, Span] = {}
        """The text that first leads to each file that is read."""
        self.named: set[str] = set()
        """Those files, and every image and other file that they or the map name."""
        self.images: dict[str, Span] = {}
        """The text that first leads to each image."""
        self.sources: dict[str, Source] = {}
        """The files in which a finding may stand."""

    def follow(self, path: str, endings: tuple[str, ...], user: Span) -> Source | Absence:
        self.users.setdefault(path, user)
        self.named.add(path)
        self.budget.spend(Cost.FILES, 1, user)
        source = self.neighbours.follow(path, endings)
        if isinstance(source, Source):
            self.budget.spend(Cost.TEXT, len(source.text), user)
        return source

    def name_image(self, path: str, user: Span) -> str:
        self.named.add(path)
        self.images.setdefault(path, user)
        return path

    def adopt(self, path: str, source: Source) -> Source:
        """Returns a file as a part of the map's own text."""
        return self.sources.setdefault(path, replace(source, id=path))


def path_from(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))


@contextmanager
def told_at(user: Span, source: Source) -> Iterator[None]:
    """Moves an error in another file to where the map names that file."""
    try:
        with json_faults():
            yield
    except UnreadableError as error:
        rule, found = error.violation.rule, error.violation.finding
        if found.span == user:
            raise
        line = source.position(min(found.span.start, len(source.text))).line
        raise UnreadableError(
            rule, user, f"in line {line:,} of {quote(source.id)}, {found.message}"
        ) from None
