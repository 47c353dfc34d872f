"""The document of a game whose levels are stitched. A format adds only how its rooms are read."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from levelsmith.generators.level import Metric
from levelsmith.kit.capabilities import Conversion, Paints, WritesSource
from levelsmith.kit.own import OwnTable
from levelsmith.kit.painter import GridPainter, Painter
from levelsmith.kit.stitched.builder import GameBuilder
from levelsmith.kit.stitched.generator import RoomsGenerator
from levelsmith.kit.stitched.level import StitchedLevel, metrics_of
from levelsmith.kit.stitched.options import StitchingOptions
from levelsmith.play.route import RouteQuery
from levelsmith.text.source import Source
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.tileset import TileSet

if TYPE_CHECKING:
    from levelsmith.scene.scene import Scene

_PAINTING = "A stroke changes the room template that the cell came from, and so every level that holds it."


class StitchedDocument(WritesSource[StitchedLevel], Paints[StitchedLevel]):
    has_dice = True

    def __init__(
        self, source: Source, options: StitchingOptions, settings: Mapping[str, TileSetting], tiles: TileSet
    ) -> None:
        """The `settings` describe the `tiles`, which are those that can be painted."""
        self.source = source
        self._options = options
        self._settings = settings
        self._tiles = tiles

    @property
    @abstractmethod
    def builder(self) -> GameBuilder:
        """Only a document that is not blocked has a builder. Override this with a `cached_property`."""

    @property
    def metrics(self) -> Sequence[Metric]:
        return metrics_of(self._settings, is_real_time=self._options.physics is not None)

    def generate(self, seed: int) -> StitchedLevel:
        return next(self.generate_many(range(seed, seed + 1)))

    def generate_many(self, seeds: range) -> Iterator[StitchedLevel]:
        return RoomsGenerator(self.source.stem, self.builder).levels(seeds, self.effort)

    @property
    def source_suffix(self) -> str:
        return self._options.suffix if isinstance(self._options, OwnTable) else ".txt"

    def as_source(self, level: StitchedLevel) -> Conversion:
        text = "".join(row + self.source.newline for row in level.source_rows)
        return Conversion(text, level.covered, self.source.encoding)

    def picture(self, level: StitchedLevel, query: RouteQuery) -> "Scene":
        from levelsmith.kit.stitched.picture import level_picture

        return level_picture(level, query, self.route(level, query))

    def painter(self, level: StitchedLevel) -> Painter:
        return GridPainter(self._tiles, level.locate, _PAINTING)
