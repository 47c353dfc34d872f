"""One of Tiled's files, XML or JSON, as a tree in the shape and the names of the XML."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from levelsmith.caching import cached_property
from levelsmith.kit.layered.reading import Record
from levelsmith.text.source import Span

FORMS = ("ellipse", "capsule", "point", "polygon", "polyline")
"""An object that has none of these elements is a rectangle."""


@dataclass(eq=False)
class Node(Record):
    """Its head is the opening tag, or in JSON a layer's name or else the whole object."""

    span: Span
    content: Span | None = None
    """The text of tile data, or in JSON of a polygon's corners. It is read only when needed."""
    children: list["Node"] = field(default_factory=list)

    def all(self, *tags: str) -> Iterator["Node"]:
        return (child for child in self.children if child.tag in tags)

    def first(self, tag: str) -> "Node | None":
        return next(self.all(tag), None)

    @property
    def class_name(self) -> str:
        """Only Tiled 1.9 saves a class under that name."""
        return self.text("class") or self.text("type")

    @cached_property
    def properties(self) -> dict[str, str]:
        """A file of object types lists a class's defaults right under it."""
        listed = (each for group in (self, *self.all("properties")) for each in group.all("property"))
        return {each.text("name"): each.text("value") or each.text("default") for each in listed}
