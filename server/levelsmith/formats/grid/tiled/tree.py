"""One of Tiled's files, XML or JSON, as a tree in the shape and the names of the XML."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from levelsmith.caching import cached_property
from levelsmith.limits import MAX_CELLS, MAX_DIGITS, MAX_FILE_BYTES
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import INVALID_VALUE, TOO_LARGE
from levelsmith.text.characters import quote
from levelsmith.text.source import Span

Pixel = tuple[float, float]

FORMS = ("ellipse", "capsule", "point", "polygon", "polyline")
"""An object that has none of these elements is a rectangle."""


class UnreadableError(Exception):
    """The map cannot be read. Reading stops at the first such fault, since Tiled itself never writes one."""

    def __init__(self, rule: Rule, span: Span, message: str, help: str | None = None) -> None:
        self.violation = Violation(rule, Finding(span, message, help=help))


class Cost(Enum):
    """What a small file could ask for without end: its limit, and its name in a message."""

    ELEMENTS = 50_000, "objects, chunks and other elements"
    VALUES = 1_000_000, "values outside its tile data"
    TEXT = MAX_FILE_BYTES, "characters in its tilesets and templates"
    FILES = 1000, "tilesets and templates in other files"
    LAYER_CELLS = 32 * MAX_CELLS, "cells in all its layers"
    TILES = 100_000, "different tiles in all its layers"
    COVERED_CELLS = 32 * MAX_CELLS, "cells under its objects"
    STACKED = 200_000, "things on walls, ladders or other things"
    CORNERS = 200_000, "corners of polygons"


class Budget:
    """What a map and all the files that it names have cost so far."""

    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, cost: Cost, amount: int, span: Span) -> None:
        most, what = cost.value
        self._spent[what] += amount
        if self._spent[what] > most:
            raise UnreadableError(TOO_LARGE, span, f"the map has more {what} than the limit of {most:,}")


@dataclass(eq=False)
class Node:
    tag: str
    values: dict[str, str]
    head: Span
    """Where a finding stands: the opening tag, or in JSON a layer's name or else the whole object."""
    span: Span
    content: Span | None = None
    """The text of tile data, or in JSON of a polygon's corners. It is read only when needed."""
    children: list["Node"] = field(default_factory=list)

    def all(self, *tags: str) -> Iterator["Node"]:
        return (child for child in self.children if child.tag in tags)

    def first(self, tag: str) -> "Node | None":
        return next(self.all(tag), None)

    def text(self, key: str) -> str:
        return self.values.get(key, "")

    @property
    def class_name(self) -> str:
        """Only Tiled 1.9 saves a class under that name."""
        return self.text("class") or self.text("type")

    @cached_property
    def properties(self) -> dict[str, str]:
        """A file of object types lists a class's defaults right under it."""
        listed = (each for group in (self, *self.all("properties")) for each in group.all("property"))
        return {each.text("name"): each.text("value") or each.text("default") for each in listed}

    def number(self, key: str, default: float | None = 0, most: float = 10**MAX_DIGITS) -> float:
        """Without a default, the value must be there."""
        if key not in self.values:
            if default is None:
                raise UnreadableError(INVALID_VALUE, self.head, f"this {self.tag} has no {key}")
            return default
        try:
            if abs(number := float(self.values[key])) < most:
                return number
        except ValueError:
            pass
        raise self.wrong(key, f"a number of at most {MAX_DIGITS} digits")

    def whole(
        self, key: str, default: int | None = 0, least: int | None = 0, most: int = 10**MAX_DIGITS
    ) -> int:
        number = self.number(key, default, most)
        if number % 1 or (least is not None and number < least):
            raise self.wrong(key, "a whole number" if least is None else f"a whole number from {least} up")
        return int(number)

    def wrong(self, key: str, expected: str) -> UnreadableError:
        message = f"the {key} of this {self.tag} is {quote(self.text(key))}, but must be {expected}"
        return UnreadableError(INVALID_VALUE, self.head, message)
