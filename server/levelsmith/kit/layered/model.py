"""A map as a stack of layers, each of tiles or of objects, without regard to any game or any editor."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from levelsmith.kit.game.images import Images
from levelsmith.kit.layered.blocks import TileBlock
from levelsmith.kit.layered.shapes import Footprint, Pixel
from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Rule
from levelsmith.scene.art import Stamp
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.kinds import TileKind

Properties = Mapping[str, str | tuple[str, ...]]
"""Truth is spelt `true` and `false`, and a reference to an object is that object's `id`."""


class SetTile(NamedTuple):
    """A tile as its editor shows it: a tileset's name, and an id inside that."""

    tileset: str
    id: str
    properties: Mapping[str, str] = {}
    """Its own, which say all about a tile that Levelsmith exported."""

    @property
    def label(self) -> str:
        return f"{self.tileset}:{self.id}" if self.tileset else self.id


class Occupant(NamedTuple):
    """All that can say what a tile or an object is to a game."""

    names: Sequence[str] = ()
    """What a key can match, the best first: its class, its own name, its tags."""
    name: str = ""
    """Its own name, which `[name=...]` asks for."""
    tile: SetTile | None = None
    properties: Sequence[Properties] = ()
    """Its own, and then those that it inherits, the nearest first."""
    collision: TileKind | None = None
    """What its collision shapes make of it."""
    layers: Sequence["MapLayer"] = ()
    """Its layer, and the groups round that."""
    unknown: tuple[Rule, str] | None = None
    """The error, if it cannot pass for decoration."""

    @property
    def label(self) -> str:
        return next(iter(self.names), self.tile.label if self.tile else "object")

    def values(self, name: str) -> Sequence[str]:
        """Returns each value of a property that is not empty. `name` is its own name, if no property's."""
        found = next((each[name] for each in self.properties if name in each), None)
        if found is None:
            found = self.name if name == "name" else ""
        return [each for each in ((found,) if isinstance(found, str) else found) if each]


@dataclass(frozen=True, eq=False)
class MapObject:
    occupant: Occupant
    head: Span
    """Where a finding about it stands."""
    span: Span
    shape: Callable[[], Footprint]
    """Asked only of an object that counts."""
    id: str = ""
    """What other objects refer to it by."""


@dataclass(eq=False)
class MapLayer:
    name: str
    head: Span
    span: Span
    groups: Sequence["MapLayer"] = ()
    """The groups round it, from the inside out."""
    class_name: str = ""
    properties: Sequence[Properties] = ()
    describe: Callable[[int], Occupant] = lambda number: Occupant()
    """Says what a number of its blocks is, apart from its layer."""
    choices: Callable[[Collection[int]], Iterable[tuple[str, int]]] = lambda ids: ()
    """The text and the number of each tile that can be typed, given the ids that a table lists."""
    blocks: list[TileBlock] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)

    @property
    def lineage(self) -> Sequence["MapLayer"]:
        return self, *self.groups

    def tile(self, number: int) -> Occupant:
        return self.describe(number)._replace(layers=self.lineage)

    def tiles(self) -> Iterator[tuple[Occupant, int]]:
        """Yields each different tile of each block, with how often it is there."""
        for block in self.blocks:
            yield from ((self.tile(number), uses) for number, uses in block.uses().items())


class ArtLayer(NamedTuple):
    layer: MapLayer | None
    """The layer whose tiles and objects it shows."""
    stamps: Callable[[Images], Iterable[Stamp]]


@dataclass(eq=False)
class Stack:
    source: Source
    head: Span
    """Where a finding about the whole level stands."""
    editor: str
    """The program in which a message tells the designer to mend it."""
    cell: Pixel
    """The size of a cell, in the pixels that objects are placed in."""
    size: tuple[int, int] | None
    """Without one, the map is cut to what it holds."""
    layers: Sequence[MapLayer]
    """The lowest first."""
    known_tiles: Sequence[Occupant] = ()
    """The tiles that its tilesets describe, whether or not it uses them."""
    headroom: int = 0
    """The rows that a player who jumps has above the top of a map without a size."""
    position: Pixel | None = None
    """Its top left among the other maps of its world, in pixels."""
    plane: tuple[int, int] = (0, 0)
    """Maps touch only if they have the same: that of their world, and their depth in it."""
    keeps_walls: bool = False
    """No bridge, door or platform of a later layer replaces a wall."""
    unread: Mapping[str, Violation] = field(default_factory=dict)
    """The error for each part that is missing, by the key that would say what that part is."""
    art: Sequence[ArtLayer] = ()
    """From the bottom up."""
    origin: Pixel = (0, 0)
    """Where the cell 0,0 lies among the stamps."""
    background: str = ""


class StackText(NamedTuple):
    """One level of a file. `read` raises an `UnreadableError` if any part of it cannot be read."""

    span: Span
    read: Callable[[], Stack]
    title: Span | None = None
    """Only a file that can hold several levels gives them titles, even if empty ones."""
    name: str = ""
    """The name of a file's only level, if it is not the file's."""
    file: str = ""
    """The first file of a level that is made of several alike."""
