"""A file of an editor or an engine as a game document. Only that program may change its text."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from levelsmith.generators.level import Metric
from levelsmith.kit.game import rules as game
from levelsmith.kit.game.collection import LevelText, Remembered
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.images import Images
from levelsmith.kit.game.level import GameLevel, metrics_of
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Neighbours
from levelsmith.kit.layered import rules
from levelsmith.kit.layered.legend import possible_keys
from levelsmith.kit.layered.model import StackText
from levelsmith.kit.layered.reading import MapFiles, UnreadableError, json_faults
from levelsmith.kit.layered.written import LayeredLevel, LayeredMap, read_map
from levelsmith.kit.own import Definition
from levelsmith.kit.painter import Painter
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.lint.shared import TOO_LARGE, UNREACHABLE_ITEM
from levelsmith.play.route import RouteQuery
from levelsmith.text.source import IMAGE_ENDINGS, Source

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.layered.art import MapArt
    from levelsmith.scene.art import Art
    from levelsmith.scene.scene import Scene

Reader = Callable[[Source, MapFiles, GameOptions], Sequence[StackText]]
"""Finds the levels of a file, or raises an `UnreadableError`."""


class LayeredDocument(GameDocument):
    checks = (*rules.CHECKS, *game.CHECKS)

    def __init__(
        self, source: Source, neighbours: Neighbours, definition: Definition[GameOptions], reader: Reader
    ) -> None:
        self.files = MapFiles(neighbours)
        stacks: Sequence[StackText] = ()
        errors = []
        try:
            with json_faults():
                stacks = reader(source, self.files, definition.table)
        except UnreadableError as error:
            errors.append(error.violation)
        texts = [LevelText(each.span, partial(read_map, each, definition), each.title) for each in stacks]
        super().__init__(source, definition, texts, errors)
        self.is_collection = any(each.title for each in stacks)
        if stacks and stacks[0].name:
            self.names = [stacks[0].name]
        if stacks and stacks[0].file:
            self.first_file = stacks[0].file
        self._art: dict[LayeredMap, MapArt] = {}
        """That of the map which was drawn last."""

    @property
    def sources(self) -> Mapping[str, Source]:
        return {self.source.id: self.source, **self.files.sources}

    @property
    def named_files(self) -> Collection[str]:
        return self.files.named

    def layered_maps(self) -> Iterator[LayeredMap]:
        return (each for each in self.maps() if isinstance(each, LayeredMap))

    @property
    def map(self) -> LayeredMap | None:
        written = super().map
        return written if isinstance(written, LayeredMap) else None

    @property
    def metrics(self) -> Sequence[Metric]:
        return metrics_of(self.map.options) if self.map else super().metrics

    def possible_keys(self) -> Counter[str]:
        keys: Counter[str] = Counter()
        for written in self.layered_maps():
            keys.update(possible_keys(written.text.stack))
        return keys

    def check(self, context: Context) -> Iterator[Violation]:
        yield from super().check(context)
        if self.texts and context.wants(TOO_LARGE):
            table = self.definition.table.art
            yield from self._images().too_large(
                {table.image: self.source.span(0, 0)} if table else self.files.images
            )

    def check_level(self, index: int, context: Context) -> Iterator[Violation]:
        read, violations = self.read(index), super().check_level(index, context)
        if isinstance(read, LayeredMap) and (unread := read.text.stack.unread):
            violations = (each for each in unread.values() if context.wants(each.rule))
        elif isinstance(read, LayeredMap):
            violations = read.one_for_each_cause(violations, lambda each: each.finding.span)
            if context.wants(UNREACHABLE_ITEM):
                yield from (Violation(UNREACHABLE_ITEM, each) for each in read.stranded)
        yield from violations

    def _recall(self, index: int) -> Remembered:
        """A level depends on more than its own text, so no other version of the file shares its findings."""
        return self._remembered.setdefault(index, Remembered())

    def generate_many(self, seeds: range) -> Iterator[GameLevel]:
        levels = super().generate_many(seeds)
        return map(partial(LayeredLevel, self.map), levels) if self.map else levels

    def picture(self, level: GameLevel, query: RouteQuery) -> "Scene":
        scene, written = super().picture(level, query), self.map
        return replace(scene, art=cache(partial(self._art_of, written, level))) if written else scene

    def _art_of(self, written: LayeredMap, level: GameLevel) -> "Art":
        from levelsmith.kit.layered.art import MapArt

        if (art := self._art.get(written)) is None:
            art = MapArt(written.text, self._images(), self.definition.table.art)
            self._art.clear()
            self._art[written] = art
        return art.of(level)

    def _images(self) -> Images:
        table, neighbours = self.definition.table.art, self.files.neighbours
        return (
            table.images(neighbours) if table else Images(lambda path: neighbours.follow(path, IMAGE_ENDINGS))
        )

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.kit.layered.editor import LayeredFileEditor

        return LayeredFileEditor(self)

    def painter(self, level: GameLevel) -> Painter:
        editor = self.map.text.stack.editor if self.map else "its editor"
        return Painter(f"Edit this map in {editor}. The picture follows each time that you save it.")
