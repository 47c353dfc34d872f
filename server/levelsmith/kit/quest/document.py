"""The document of a file whose maps are part of a world. All else it leaves to that of the file alone."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Self

from levelsmith.caching import cached_property
from levelsmith.errors import UsageError
from levelsmith.generators.level import Metric, Problem
from levelsmith.kit.capabilities import Conversion, HasOverview, HoldsLevels, Mends, Paints, WritesSource
from levelsmith.kit.editor import Editor
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Document, Neighbours, Unjudged
from levelsmith.kit.mend import Mending
from levelsmith.kit.own import Definition
from levelsmith.kit.painter import Painter
from levelsmith.kit.quest.members import MapReader, Member, WorldFile
from levelsmith.kit.quest.quest import Quest, holdings_in
from levelsmith.limits import MAX_WORLD_CELLS
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.effort import Effort
from levelsmith.play.route import Route, RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source, Span


class QuestDocument(
    HoldsLevels[GameLevel],
    HasOverview[GameLevel],
    Paints[GameLevel],
    Mends[GameLevel],
    WritesSource[GameLevel],
):
    def __init__(
        self,
        source: Source,
        neighbours: Neighbours,
        definition: Definition[GameOptions],
        load: Callable[..., GameDocument],
    ) -> None:
        """`load` reads a file as if it stood alone."""
        self._reader = MapReader(replace(definition, is_in_world=True), load, repr(definition))
        self._neighbours = neighbours
        self.alone = self._reader(source, neighbours)
        self.format, self.source, self.checks = self.alone.format, source, self.alone.checks
        self.path = posixpath.normpath(posixpath.join(neighbours.home, self.alone.first_file))

    @cached_property
    def quest(self) -> Quest:
        """The world as it is saved, unless that lacks this very text."""
        saved = self._neighbours.derive(_saved_quest, self._reader)
        members = saved.in_file.get(self.path)
        document = members[0].file.document if members else None
        own = document.sources.get(self.source.id) if document else None
        if own and own.text == self.source.text:
            return saved
        files = {file.path: file for file in saved.holdings.files} | {
            self.path: WorldFile(self.path, self.alone)
        }
        return Quest(saved.holdings._replace(files=tuple(files[path] for path in sorted(files))))

    def from_here(self, span: Span) -> Span:
        """Return a span of the world with its source named as this document names it."""
        return span._replace(source=posixpath.relpath(f"/{span.source}", f"/{self._neighbours.home}"))

    @property
    def sources(self) -> Mapping[str, Source]:
        return {**self.alone.sources, **self.quest.sources_from(self._neighbours.home), **self.alone.sources}

    # Checking

    @property
    def needs_second_pass(self) -> bool:
        return self.alone.definition.table.is_played

    def check(self, context: Context) -> Iterator[Violation]:
        yield from self.alone.check(replace(context, share_out=None))
        yield from (each.relocated(self.from_here) for each in self.quest.violations(self.path, context))

    def blockers(self) -> Iterator[Violation]:
        return self.alone.blockers()

    def unjudged(self) -> Iterator[Unjudged]:
        quest, is_played = self.quest, self.alone.definition.table.is_played
        reason: Unjudged | None = Unjudged.BROKEN_WORLD if is_played else Unjudged.NO_MOVEMENT
        if is_played and quest.is_sound:
            reason = quest.why_unjudged
        if reason:
            yield from (reason for member in quest.in_file[self.path] if member.blueprint)

    # One map

    def generate(self, seed: int) -> GameLevel:
        level = self.alone.generate(seed)
        index = self.alone.chosen_index
        return _MapLevel(level, self.quest, self.quest.in_file[self.path][index], self.effort)

    def route(self, level: GameLevel, query: RouteQuery) -> Route:
        if level.verdict and query.ends is None and query.walls is None:
            raise UsageError(
                f"{level.name} is one map of a world; --world gives the way through the game, "
                "and --from with --to one within this map"
            )
        return self.alone.route(level, query)

    def picture(self, level: GameLevel, query: RouteQuery) -> Scene:
        return self.alone.picture(level, query)

    # The world

    def whole_world(self) -> Document[Any]:
        from levelsmith.kit.quest.whole import WholeQuest

        if not self.quest.maps:
            raise UsageError("the world has no map that can be read; `levelsmith check` says why")
        if self.quest.is_too_large:
            raise UsageError(f"the world takes more than {MAX_WORLD_CELLS:,} cells, which is the limit")
        return WholeQuest(self, self.quest)

    def mends(self, context: Context, most_changes: int) -> Mending:
        from levelsmith.kit.game.mending.offers import mends_of
        from levelsmith.kit.quest.level import WorldGenerator
        from levelsmith.kit.quest.mending import in_its_maps

        if not self.quest.is_sound:
            return Mending(
                obstacle="the world has a mistake in its maps or links, which `levelsmith check` shows"
            )
        mending = mends_of(self.whole_world().with_effort(self.effort), context, most_changes, WorldGenerator)
        return replace(
            mending, mends=[in_its_maps(self.quest, self.from_here, each) for each in mending.mends]
        )

    def picture_of_mended(self, level: GameLevel) -> Scene:
        return self.whole_world().picture(level, RouteQuery())

    def overview(self) -> Scene:
        whole = self.whole_world()
        return whole.picture(whole.generate(0), RouteQuery())

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.kit.quest.editor import QuestEditor

        return QuestEditor(self)

    # What the file alone decides

    def _with(self, alone: GameDocument) -> Self:
        other = copy(self)
        other.alone, other.effort = alone, alone.effort
        vars(other).pop("blocked", None)
        return other

    def with_effort(self, effort: Effort) -> Self:
        return self._with(self.alone.with_effort(effort))

    def select(self, level: str) -> Self:
        return self._with(self.alone.select(level))

    @property
    def level_names(self) -> Sequence[str]:
        return self.alone.level_names

    def level_at(self, offset: int) -> str | None:
        return self.alone.level_at(offset)

    @property
    def named_files(self) -> Collection[str]:
        return self.alone.named_files

    @property
    def has_dice(self) -> bool:
        """A chance tile in another map can decide whether this one is playable."""
        maps = (member.blueprint for members in self.quest.in_file.values() for member in members)
        return self.alone.has_dice or any(each and each.has_dice for each in maps)

    @property
    def metrics(self) -> Sequence[Metric]:
        return self.alone.metrics

    @property
    def parse_errors(self) -> Iterable[Violation]:
        return self.alone.parse_errors

    @property
    def source_suffix(self) -> str:
        return WritesSource.require(self.alone, "writing its own format").source_suffix

    def as_source(self, level: GameLevel) -> Conversion:
        return WritesSource.require(self.alone, "writing its own format").as_source(level)

    def painter(self, level: GameLevel) -> Painter:
        from levelsmith.kit.quest.resizing import within_world

        painter = self.alone.painter(level)
        if (alone := painter.resizer) is None:
            return painter
        member = self.quest.in_file[self.path][self.alone.chosen_index]
        return painter.resized_by(lambda: within_world(alone(), self.quest, member))


def _saved_quest(neighbours: Neighbours, reader: MapReader) -> Quest:
    return Quest.of(holdings_in(neighbours, reader))


class _MapLevel(GameLevel):
    """One map of a world. It is playable if the world is, and has those of its problems that stand in it."""

    def __init__(self, level: GameLevel, quest: Quest, member: Member, effort: Effort) -> None:
        super().__init__(level.blueprint, level.seed, level.absent, level.verdict)
        self._alone, self._quest, self._member, self._effort = level, quest, member, effort

    @property
    def playable(self) -> bool | None:
        return self._quest.outcome(self.seed, self._effort).playable

    @property
    def is_judged(self) -> bool:
        return self.verdict is not None and (not self._quest.is_sound or self._quest.why_unjudged is None)

    @property
    def broken_rules(self) -> Sequence[str]:
        return list(dict.fromkeys(problem.rule for problem in self.problems))

    @cached_property
    def problems(self) -> Sequence[Problem]:
        found = self._quest.outcome(self.seed, self._effort).violations
        own = (each for each in found if self._member.holds(each.finding.span))
        return [*self._alone.problems, *(Problem(each.rule.name, each.finding.message) for each in own)]
