"""Maps, and the links between them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.caching import cached_property
from levelsmith.play.links import follow
from levelsmith.tilemap.grid import Cell, Grid

if TYPE_CHECKING:  # To check the links, no map is laid out.
    from levelsmith.kit.world.atlas import Atlas, Island
    from levelsmith.play.map import Map

BOX = (12, 3)
"""The size of what stands for a map that cannot be read, or is too large to show."""


class Doorway(NamedTuple):
    cells: Sequence[Cell]
    to: str
    """The key of the map that it leads to."""
    arrival: Cell | None = None
    """By default, that map's start."""


class Plan(NamedTuple):
    """One map of a world."""

    name: str
    size: tuple[int, int]
    draw: Callable[[], Grid] | None
    """None for a map that cannot be read."""
    doorways: Sequence[Doorway] = ()
    map: "Map | None" = None
    """How it is played, where its tiles do not say."""


@dataclass(frozen=True, eq=False)
class World:
    leads: Mapping[str, Collection[str]]
    """The other maps that each leads to. A map goes by a key of its format's choice."""
    first: str | None
    """The map in which the game begins."""
    plan_of: Callable[[str], Plan] = lambda key: Plan(key, BOX, None)
    """Asked only for a picture or a play."""
    islands: "Sequence[Island]" = ()
    """The maps that touch."""
    sky: int = 0
    pit: bool = False
    most_cells: int | None = 250_000
    """The maps share this equally. One that needs more than its share is a box on the sheet."""

    @cached_property
    def reached(self) -> Collection[str]:
        """The maps that links lead to from the first, in any number of steps."""
        return follow(filter(None, [self.first]), self.leads.__getitem__)

    @cached_property
    def entered(self) -> Collection[str]:
        """The maps that some other leads to."""
        return {to for leads in self.leads.values() for to in leads}

    @cached_property
    def plans(self) -> Mapping[str, Plan]:
        """The maps breadth first from the first, so that most arrows are short."""
        order: dict[str, object] = {}

        def onward(key: str) -> Collection[str]:
            return () if key in order else self.leads[key]

        for key in (*filter(None, [self.first]), *self.leads):
            order |= follow([key], onward)
        return {key: self.plan_of(key) for key in order}

    @cached_property
    def grids(self) -> Mapping[str, Grid]:
        """The tiles of each map that is no box."""
        share = None if self.most_cells is None else self.most_cells // len(self.plans)
        return {
            key: plan.draw()
            for key, plan in self.plans.items()
            if plan.draw and (share is None or plan.size[0] * plan.size[1] <= share)
        }

    @cached_property
    def atlas(self) -> "Atlas":
        from levelsmith.kit.world.atlas import Atlas, Way
        from levelsmith.play.map import Part

        island_of = {key: island for island in self.islands for key in island}
        islands: dict[int, Island] = {}
        for key, plan in self.plans.items():
            island = island_of.get(key) or {key: Part(0, 0, *(plan.size if key in self.grids else BOX))}
            islands[id(island)] = island
        ways = [Way(key, each.cells[0], each.to) for key in self.grids for each in self.plans[key].doorways]
        return Atlas(list(islands.values()), ways, self.sky, pit=self.pit)

    def arrival_of(self, doorway: Doorway) -> Cell | None:
        """Return the cell of the sheet that a doorway leads to, if it has one."""
        cell, map = doorway.arrival, self.plans[doorway.to].map
        if cell is None and map and map.starts:
            cell = map.board.cell(map.starts[0])
        return self.atlas.on_sheet(doorway.to, cell) if cell and doorway.to in self.grids else None

    def where(self, cell: Cell) -> str:
        """Return the words for a cell of the sheet."""
        key, (x, y) = self.atlas.locate(cell) or (None, cell)
        return f"{x},{y} in {self.plans[key].name}" if key else f"{x},{y}"
