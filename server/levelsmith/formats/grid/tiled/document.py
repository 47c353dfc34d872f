"""A Tiled map as a game document with one level, whose text only Tiled may change."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial

from levelsmith.errors import UsageError
from levelsmith.formats.grid.tiled import rules
from levelsmith.formats.grid.tiled.eraser import erased
from levelsmith.formats.grid.tiled.layers import files_named_by
from levelsmith.formats.grid.tiled.legend import possible_keys
from levelsmith.formats.grid.tiled.library import PROJECT
from levelsmith.formats.grid.tiled.model import TiledLevel, TiledMap, read_map
from levelsmith.generators.level import Metric
from levelsmith.kit.capabilities import Conversion, WritesSource
from levelsmith.kit.editor import Editor
from levelsmith.kit.game import rules as game
from levelsmith.kit.game.collection import LevelText
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.level import GameLevel, metrics_of
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.own import Definition
from levelsmith.kit.painter import Painter
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import Source


class TiledDocument(GameDocument, WritesSource[GameLevel]):
    checks = (*rules.CHECKS, *game.CHECKS)

    def __init__(self, source: Source, neighbours: Neighbours, definition: Definition[GameOptions]) -> None:
        self._neighbours = neighbours
        read = partial(read_map, source, neighbours, definition)
        super().__init__(source, definition, [LevelText(source.span(0, len(source.text)), read)])

    @property
    def map(self) -> TiledMap | None:
        read = self.read(0)
        return read if isinstance(read, TiledMap) else None

    @property
    def metrics(self) -> Sequence[Metric]:
        return metrics_of(self.map.options) if self.map else super().metrics

    @property
    def needs_second_pass(self) -> bool:
        return self.map is not None and (self.has_dice or self.map.options.may_need_a_search)

    def possible_keys(self) -> Counter[str]:
        return possible_keys(self.map.text.stack) if self.map else Counter()

    @property
    def named_files(self) -> Collection[str]:
        return (
            self.map.text.stack.library.named if self.map else files_named_by(self.source, self._neighbours)
        )

    def check_level(self, index: int, context: Context) -> Iterator[Violation]:
        violations = super().check_level(index, context)
        return (
            self.map.one_for_each_cause(violations, lambda each: each.finding.span)
            if self.map
            else violations
        )

    def generate_many(self, seeds: range) -> Iterator[GameLevel]:
        levels = super().generate_many(seeds)
        return map(partial(TiledLevel, self.map), levels) if self.map else levels

    @property
    def source_suffix(self) -> str:
        _, dot, ending = self.source.id.rpartition(".")
        return dot + ending if dot else self.definition.table.suffix

    def as_source(self, level: GameLevel) -> Conversion:
        """Returns the map's own text, without the chance tiles that do not appear."""
        written, blueprint = self.map, level.blueprint
        assert written is not None
        absent = set(map(blueprint.cell, blueprint.missing(level.absent)))
        text = erased(written.text, absent, written.tiles.empty.spelling)
        if absent:
            again = read_map(Source(self.source.id, text), self._neighbours, self.definition, level.name)
            wanted = [[tile.spelling for tile in row] for row in level.grid.rows()]
            if not isinstance(again, TiledMap) or again.rows != wanted:
                raise UsageError(
                    f"seed {level.seed} cannot be written as this map with some things taken out, as when an "
                    "object appears on only some of its cells; --output-format tmj writes it as a new map"
                )
        named = [quote(path) for path in written.text.stack.library.users if not path.endswith(PROJECT)]
        warnings = [f"the map looks for {listing(named, most=3)} from its own folder"] if named else []
        return Conversion(text, warnings, self.source.encoding)

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.grid.tiled.editor import TiledEditor

        return TiledEditor(self.map) if self.map else Editor()

    def painter(self, level: GameLevel) -> Painter:
        return Painter("Edit this map in Tiled. The picture follows each time that you save it.")
