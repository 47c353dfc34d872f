"""This is one seed's level of rooms: a stitched level that knows the text of its templates."""

from collections.abc import Collection, Mapping, Sequence

from levelsmith.engine.level import Ingredient
from levelsmith.engine.stitching.obstacles import Stuck
from levelsmith.formats.game.stitched.level import StitchedLevel
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import Origins, TextGrid


class RoomsLevel(StitchedLevel[Room]):
    @property
    def rooms(self) -> Sequence[Room]:
        return self.plan.last.stitched.templates

    def locate(self, cell: Cell) -> tuple[TextGrid, Cell] | None:
        """Returns the text of the template that a cell came from, and the cell's position there."""
        found = self.builder.stitcher.rooms.locate(cell)
        return found and (self.rooms[found[0]].text, found[1])

    @property
    def origins(self) -> Sequence[Span | None]:
        return Origins(self.size, lambda cell: (found := self.locate(cell)) and found[0].span_of(found[1]))

    @property
    def details(self) -> Mapping[str, object]:
        entrance, exit = map(list, self.doors) if self.doors else (None, None)
        bands = self.builder.stitcher.rooms.bands(self.rooms)
        return {
            "layout": ["".join(room.set.digit for room in band if room.set) for band in bands],
            "rooms": [[room.line for room in band] for band in bands],
            "entrance": entrance,
            "exit": exit,
            "route": [list(point) for point in self.own_route.points],
            "removed": [list(cell) for cell in self.removed],
            "restarts": self.plan.restarts,
            **self.own_route.details,
        }

    @property
    def ingredients(self) -> Collection[Ingredient]:
        return [room.ingredient for room in dict.fromkeys(self.rooms)]

    @property
    def obstacles(self) -> Collection[Ingredient]:
        """Only the first attempt counts: later ones are made only after a failure, and would skew a count."""
        return [room.ingredient for room in self.first_stuck.culprits] if self.first_stuck else ()

    def explain(self, stuck: Stuck[Room]) -> str:
        troubles = (each.describe(f"{room.title} (line {room.line})") for room, each in stuck.obstacles)
        return listing(list(dict.fromkeys(troubles)))

    def span_about(self, spelling: str) -> Span:
        rooms = (room.text for room in self.builder.stitcher.templates)
        spans = (text.span_of(next(text.cells_of(spelling))) for text in rooms if spelling in text.uses)
        return min(spans, default=self.builder.heading)
