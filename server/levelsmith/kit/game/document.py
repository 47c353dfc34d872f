"""The document of a game that a table describes. A format adds only how its files are read."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from levelsmith.errors import UsageError
from levelsmith.generators.level import Metric
from levelsmith.kit.capabilities import ChecksLevelsApart, Mends, Paints
from levelsmith.kit.game import collection
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.chances import ChanceGenerator
from levelsmith.kit.game.collection import LevelText, Remembered
from levelsmith.kit.game.level import GameLevel, metrics_of
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.rules import CHECKS
from levelsmith.kit.game.rules.duplicates import duplicate
from levelsmith.kit.game.rules.subject import Subject
from levelsmith.kit.interface import Unjudged
from levelsmith.kit.own import Definition
from levelsmith.kit.painter import GridPainter, Painter
from levelsmith.lint.check import Check, run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.lint.shared import DUPLICATE_ROOM
from levelsmith.play.route import Route, RouteQuery
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from levelsmith.kit.editor import Editor
    from levelsmith.kit.mend import Mending
    from levelsmith.scene.scene import Scene

_MOST_CHARACTERS_KEPT = 2_000_000
"""The maps of a larger collection are read again when they are needed, so that memory stays flat."""


class GameDocument(ChecksLevelsApart[GameLevel], Paints[GameLevel], Mends[GameLevel]):
    checks: Sequence[Check[Subject]] = CHECKS

    def __init__(
        self,
        source: Source,
        definition: Definition[GameOptions],
        texts: Sequence[LevelText],
        errors: Sequence[Violation] = (),
    ) -> None:
        """`errors` are about the whole file. It has no level only if one of them blocks."""
        self.format = definition.name
        self.source = source
        self.definition = definition
        self.texts = texts
        self.first_file = source.id
        """Where several files are the same level, the one that stands for it in a world."""
        self.is_collection = definition.table.many
        self._errors = errors
        self._chosen: int | None = None
        self._is_focused = False
        self._maps: dict[int, WrittenMap | Violation] = {}
        self._remembered: dict[int, Remembered] = {}
        self._memo_key = f"{type(self).__name__} {definition.fingerprint}" if self.is_collection else ""

    # The levels of the file

    @cached_property
    def titles(self) -> Sequence[str]:
        return [self.source.read(each.title) if each.title else "" for each in self.texts]

    @cached_property
    def names(self) -> Sequence[str]:
        stem = self.source.stem
        return collection.names_of(self.titles, stem) if self.is_collection else [stem for _ in self.texts]

    @cached_property
    def level_names(self) -> Sequence[str]:
        """A level whose title is a number goes by its position, since that is what a number means."""
        names = enumerate(self.names if self.is_collection else (), start=1)
        return [str(position) if collection.is_position(name) else name for position, name in names]

    def index_at(self, offset: int) -> int:
        """Returns the level that an offset lies in or under."""
        return max(bisect_right(self.texts, offset, key=lambda each: each.extent.start) - 1, 0)

    def level_at(self, offset: int) -> str | None:
        return self.level_names[self.index_at(offset)] if self.level_names else None

    def select(self, level: str) -> "GameDocument":
        if not self.texts:
            return self  # Its findings say more than "no such level" would.
        names = self.names  # The copy shares these, and all else that has been worked out.
        chosen = copy(self)
        chosen._chosen = collection.index_of(level, names, self.titles)
        vars(chosen).pop("blocked", None)
        return chosen

    @property
    def chosen_index(self) -> int:
        return self._chosen or 0

    def focused(self) -> Self:
        other = copy(self)
        other._is_focused = True
        return other

    def read(self, index: int) -> WrittenMap | Violation:
        if (read := self._maps.get(index)) is None:
            read = self.texts[index].read(self.names[index])
            if len(self.source.text) > _MOST_CHARACTERS_KEPT:
                self._maps.clear()
            self._maps[index] = read
        return read

    def maps(self) -> Iterator[WrittenMap]:
        """Yields the map of each level that can be read at all."""
        return (each for each in map(self.read, range(len(self.texts))) if isinstance(each, WrittenMap))

    def possible_keys(self) -> Counter[str]:
        """Counts what a `tiles` table could list for this file."""
        return sum((each.uses for each in self.maps()), Counter())

    @property
    def map(self) -> WrittenMap | None:
        """The map of the level that is selected, or else of the first, if it can be read at all."""
        read = self.read(self._chosen or 0) if self.texts else None
        return read if isinstance(read, WrittenMap) else None

    @property
    def has_dice(self) -> bool:
        if self.is_collection and self._chosen is None:
            return any(0 < (each.chance or 0) < 1 for each in self.definition.table.entries.values())
        return self.map is not None and self.map.has_dice

    @property
    def needs_second_pass(self) -> bool:
        """Even where a flood judges a level, only a full check looks for its mend."""
        return self.has_dice or self.definition.table.is_played

    @property
    def metrics(self) -> Sequence[Metric]:
        return metrics_of(self.definition.table)

    # Checking

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return self._errors

    def check(self, context: Context) -> Iterator[Violation]:
        yield from super().check(context)
        if not self.is_collection:
            yield from self.check_level(0, context) if self.texts else ()
            return
        way, full = (_way_of_checking(self, each) for each in (context, replace(context, sampling=True)))
        levels = list(map(self._recall, range(len(self.texts))))
        collection.LAST_CHECKED[:] = levels
        wanted = [self._chosen or 0] if self._is_focused and levels else range(len(levels))
        unchecked = (n for n in wanted if way not in levels[n].found and full not in levels[n].found)
        new = list({id(levels[index]): index for index in unchecked}.values())
        found = context.share_out(new) if context.share_out else (self.check_level(n, context) for n in new)
        for index, each in zip(new, found, strict=True):
            levels[index].found[way] = self.texts[index].span, list(each)
        firsts: dict[Hashable, int] = {}
        for index, (text, known) in enumerate(zip(self.texts, levels, strict=True)):
            first = index if known.fingerprint is None else firsts.setdefault(known.fingerprint, index)
            if index not in wanted:
                continue
            # What a full check found in a level that was not edited stays up while the user types.
            then, violations = known.found.get(full) or known.found[way]
            if violations:
                yield from collection.moved(violations, then, text.span)
            if first != index and context.wants(DUPLICATE_ROOM):
                yield Violation(DUPLICATE_ROOM, duplicate(self.source, text, self.texts[first], first))

    def check_level(self, index: int, context: Context) -> Iterator[Violation]:
        read = self.read(index)
        if isinstance(read, WrittenMap):
            yield from run_checks(self.checks, Subject(read, context), context)
        elif context.wants(read.rule):
            yield read

    def unjudged(self) -> Iterator[Unjudged]:
        for written in self.maps():
            if written.blueprint and (reason := why_unjudged(written.blueprint)):
                yield reason

    def blockers(self) -> Iterator[Violation]:
        """One broken level does not block another."""
        context = Context(lambda rule: rule.blocks, sampling=False)
        found = self.check_level(self._chosen or 0, context) if self.texts else ()
        return (each for part in (self._errors, found) for each in part if each.blocks)

    def fingerprint(self, written: WrittenMap) -> Hashable:
        """Returns what is equal for two maps exactly if they are the same level."""
        return "\n".join(map("\t".join, written.rows))

    def _recall(self, index: int) -> Remembered:
        text = self.texts[index]
        key = self._memo_key, text.dialect, self.source.read(text.span)
        if (known := collection.MEMO.get(key)) is None:
            read = self.read(index)
            known = collection.MEMO[key] = Remembered(
                self.fingerprint(read) if isinstance(read, WrittenMap) and read.is_readable else None
            )
        self._remembered[index] = known
        return known

    # The selected level

    def generate(self, seed: int) -> GameLevel:
        return next(self.generate_many(range(seed, seed + 1)))

    def generate_many(self, seeds: range) -> Iterator[GameLevel]:
        blueprint = self.map.blueprint if self.map else None
        assert blueprint is not None
        return ChanceGenerator(blueprint).levels(seeds, self.effort)

    def route(self, level: GameLevel, query: RouteQuery) -> Route:
        if query.walls is None and level.verdict is None:
            raise UsageError(
                f"the {self.format} format has no movement, and so no routes; "
                f'set movement to "platformer" or "walk" under [{self.definition.key}] in levelsmith.toml'
            )
        return super().route(level, query)

    def picture(self, level: GameLevel, query: RouteQuery) -> "Scene":
        from levelsmith.kit.game.picture import picture

        return picture(level, query, None if query == RouteQuery() else self.route(level, query))

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.kit.game.editor import FileEditor

        return FileEditor(self)

    def formatted(self) -> str | None:
        """Returns the file's text laid out tidily, if the format has a layout."""
        return None

    def mends(self, context: Context, most_changes: int) -> "Mending":
        from levelsmith.kit.game.mending.offers import mends_of

        return mends_of(self, context, most_changes)

    def painter(self, level: GameLevel) -> Painter:
        from levelsmith.kit.game.resizing import resizer_of

        written = self.map
        assert written is not None
        painter = GridPainter.of_map(written.tiles, written.text, written.width, fill=written.options.pad)
        return painter.resized_by(lambda: resizer_of(self, written))


def why_unjudged(blueprint: Blueprint) -> Unjudged | None:
    if (verdict := blueprint.verdict()) is None:
        return Unjudged.NO_MOVEMENT
    if verdict.map.has_goal:
        return None
    return Unjudged.CHANCE if verdict.rules.is_scripted else Unjudged.NOTHING_TO_WIN


def _way_of_checking(document: GameDocument, context: Context) -> Hashable:
    """Returns all of a context that can change what a level's checks find."""
    settings = context.sampling, context.seeds, context.min_playable, context.states
    return (*settings, *(context.wants(check.rule) for check in document.checks))
