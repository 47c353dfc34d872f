"""The maps of a format as one game: how they are joined, what is wrong with that, and its proof."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.generators.sampler import Sample
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.document import why_unjudged
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.rules.locks import idle_switches
from levelsmith.kit.game.world_options import WorldOptions
from levelsmith.kit.interface import Neighbours, Unjudged
from levelsmith.kit.quest import positions
from levelsmith.kit.quest.blueprint import WorldBlueprint
from levelsmith.kit.quest.level import WorldGenerator, unreachable_map
from levelsmith.kit.quest.links import Joint, Linker, WrittenLink, links_of
from levelsmith.kit.quest.members import MapReader, Member, WorldFile, beside, members_of
from levelsmith.kit.world.atlas import Island, contacts
from levelsmith.kit.world.world import BOX, Doorway, Plan, World
from levelsmith.limits import MAX_WORLD_CELLS
from levelsmith.lint import shared
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Related, Violation
from levelsmith.play.effort import Effort
from levelsmith.play.mechanics import touching
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import Source, Span
from levelsmith.text.suggestions import did_you_mean, nearest
from levelsmith.text.toml_words import find_key

TILED_WORLD = ".world"
PROVED = (
    shared.UNPAIRED_TELEPORT,
    shared.BOX_COUNT,
    shared.DEAD_BOX,
    shared.UNREACHABLE_ITEM,
    shared.UNPLAYABLE,
    shared.DEAD_START,
    shared.SOFT_LOCK,
    shared.SEALED_AREA,
    shared.UNREACHABLE_MAP,
    shared.UNDECIDED,
)
"""The rules whose findings come from the proof of the whole."""
_REPORTED = (*PROVED, shared.NEEDLESS_LOCK, shared.UNMATCHED_KEY)


class Holdings(NamedTuple):
    """All that a world is made of."""

    reader: MapReader
    files: tuple[WorldFile, ...]
    tiled_worlds: tuple[Source, ...]
    configuration: Source | None


class WorldOutcome(NamedTuple):
    playable: bool | None
    violations: Sequence[Violation]


def holdings_in(neighbours: Neighbours, reader: MapReader) -> Holdings:
    paths = neighbours.claimed(reader.definition.name)
    read = (WorldFile(path, neighbours.kept(path, reader)) for path in paths)
    files = tuple(each for each in read if each.stands_for_itself)
    tiled_worlds = {}
    for folder in {
        posixpath.dirname(path) for path in paths if path.lower().endswith((".tmx", ".tmj", ".json"))
    }:
        for name in neighbours.elsewhere(f"./{folder}").nearest(TILED_WORLD):
            path = posixpath.normpath(posixpath.join(folder, name))
            if not path.startswith("../"):
                source = neighbours.elsewhere(f"./{posixpath.dirname(path)}").read(posixpath.basename(path))
                tiled_worlds[path] = Source(path, source.text if source else "")
    return Holdings(
        reader, files, tuple(tiled_worlds[path] for path in sorted(tiled_worlds)), neighbours.configuration
    )


class Quest:
    def __init__(self, holdings: Holdings) -> None:
        self.holdings = holdings
        self._definition = holdings.reader.definition
        self.options = self._definition.table.world or WorldOptions()
        self.in_file = {file.path: list(members_of(file)) for file in holdings.files}
        self.members: dict[str, Member] = {}
        self._twins: list[Member] = []
        for member in (member for members in self.in_file.values() for member in members):
            if self.members.setdefault(member.name, member) is not member:
                self._twins.append(member)
        self.maps: Mapping[str, Blueprint] = {
            name: member.blueprint for name, member in self.members.items() if member.blueprint
        }
        is_collection = self._definition.table.many
        self._knows_all = not any(_may_hide_names(member, is_collection) for member in self.members.values())
        self.linker = Linker(self.members, self.options.outside, knows_all=self._knows_all)
        self._found: dict[Hashable, Mapping[str, Sequence[Violation]]] = {}
        self._outcomes: dict[Hashable, WorldOutcome] = {}
        self._sources: dict[str, Mapping[str, Source]] = {}

    @staticmethod
    @lru_cache(maxsize=2)
    def of(holdings: Holdings) -> "Quest":
        """The maps of all folders share one."""
        return Quest(holdings)

    def sources_from(self, folder: str) -> Mapping[str, Source]:
        """Return each source that a span of the world can lie in, by its path from a folder."""
        if folder not in self._sources:
            sources = {
                each.id: each for each in (*self.holdings.tiled_worlds, self.holdings.configuration) if each
            }
            for path, document in self.holdings.files:
                own = document.sources if document else {posixpath.basename(path): Source(path, "")}
                sources |= {beside(path, name): source for name, source in own.items()}
            named = (
                (posixpath.relpath(f"/{path}", f"/{folder}"), source) for path, source in sources.items()
            )
            self._sources[folder] = {
                name: each if each.id == name else replace(each, id=name) for name, each in named
            }
        return self._sources[folder]

    # How the maps are joined

    @cached_property
    def links(self) -> Sequence[tuple[WrittenLink, Joint | Violation | None]]:
        following = {name: after for name, after in pairwise(self.options.order) if after in self.members}
        links = (
            each
            for name, map in self.maps.items()
            for each in links_of(self.members[name], map, following.get(name))
        )
        return [(link, self.linker.follow(link)) for link in links]

    @cached_property
    def joints(self) -> Sequence[Joint]:
        return [joint for _, joint in self.links if isinstance(joint, Joint)]

    @cached_property
    def _tiled_worlds(self) -> Mapping[str, positions.Pixels | None]:
        return {
            each.id: positions.read_tiled_world(each.id, each.text, self.in_file)
            for each in self.holdings.tiled_worlds
        }

    @cached_property
    def _planes(self) -> Sequence[Island]:
        """`layout` goes before the positions that an editor gives."""
        laid_out = positions.laid_out(self.options.layout, self.maps)
        others = (member for name, member in self.members.items() if name not in laid_out)
        readable = {path: pixels for path, pixels in self._tiled_worlds.items() if pixels}
        return [laid_out, *positions.positioned(others, readable)]

    @cached_property
    def firsts(self) -> Sequence[Member]:
        """The maps in which a play can begin. A start that a link leads to is only an arrival."""
        if named := self.options.start or next(iter(self.options.order), None):
            return [self.members[named]] if named in self.members else []
        having = [self.members[name] for name, blueprint in self.maps.items() if blueprint.starts]
        entered = {to for link, to, arrival in self.joints if to.blueprint and arrival in to.blueprint.starts}
        return having if len(having) == 1 else [member for member in having if member not in entered]

    @cached_property
    def world(self) -> World:
        doorways: defaultdict[str, list[Doorway]] = defaultdict(list)
        for link, to, arrival in self.joints:
            cells = list(map(link.blueprint.cell, link.places))
            doorways[link.member.name].append(Doorway(cells, to.name, self.maps[to.name].cell(arrival)))
        for name, doorway in self._teleports_between_maps():
            doorways[name].append(doorway)
        leads = {
            name: dict.fromkeys(each.to for each in doorways[name] if each.to != name)
            for name in self.members
        }
        islands: list[Island] = []
        for plane in self._planes:
            beside_each = positions.touching_maps(plane)
            islands += positions.islands_of(plane, beside_each)
            for name, others in beside_each.items():
                leads[name] |= dict.fromkeys(others)

        def plan_of(name: str) -> Plan:
            if name not in self.maps:
                return Plan(name, BOX, None)
            grid = self.maps[name].grid
            return Plan(name, (grid.width, grid.height), lambda: grid, doorways[name])

        boards = [blueprint.board for blueprint in self.maps.values()]
        sky, pit = max((each.sky for each in boards), default=0), any(each.pit for each in boards)
        first = self.firsts[0].name if self.firsts else None
        return World(leads, first, plan_of, islands, sky, pit, most_cells=None)

    def _teleports_between_maps(self) -> Iterator[tuple[str, Doorway]]:
        """Yield each teleport whose own map has no other end, and the world just one."""
        lonely = []
        for name, blueprint in self.maps.items():
            ends = blueprint.teleport_ends(())
            asked = {place: blueprint.pieces[place].mechanism.teleport for place in ends if not ends[place]}
            lonely += [(name, places, asked[places[0]] or "") for places in touching(blueprint.board, asked)]
        holders = {
            spelling: [name for name, each in self.maps.items() if each.uses[spelling]]
            for *_, spelling in lonely
        }
        for name, places, spelling in lonely:
            others = [each for each in holders[spelling][:3] if each != name]
            if len(others) == 1 and (found := self.maps[others[0]].named(spelling)):
                there, cells = self.maps[others[0]], list(map(self.maps[name].cell, places))
                yield name, Doorway(cells, others[0], there.cell(there.threshold_first(found[0])[0]))

    # What is wrong with that

    @cached_property
    def mistakes(self) -> Sequence[Violation]:
        """What keeps the world from being proved. Any fault of the proof might only follow from these."""
        broken = [found for _, found in self.links if isinstance(found, Violation)]
        mistakes = [*self._namesakes(), *self._missing_names(), *self._misplaced(), *broken, *self._unread()]
        return mistakes or list(self._unstartable())

    @cached_property
    def is_sound(self) -> bool:
        return bool(self.maps) and not self.mistakes and not any(each.buried for each in self.maps.values())

    @cached_property
    def _heading(self) -> Span:
        """Where a finding about the whole world stands."""
        readable = (member for member in (*self.firsts, *self.members.values()) if member.blueprint)
        return next(readable, next(iter(self.members.values()))).heading

    def _namesakes(self) -> Iterator[Violation]:
        for twin in self._twins:
            first = Related(self.members[twin.name].heading, "the other one")
            message = f"the world already has a map named {quote(twin.name)}"
            advice = "give one of them another name, or exclude it in levelsmith.toml"
            yield Violation(
                shared.DUPLICATE_ID, Finding(twin.heading, message, help=advice, related=(first,))
            )

    def _missing_names(self) -> Iterator[Violation]:
        for key, names in self.options.names.items():
            for name in names:
                if name in self.members or not self._knows_all:
                    continue
                meant = nearest(name, list(self.members))
                message = f"the world's {key} names {quote(name)}, and it has no such map"
                related = tuple(Related(span, "it is named here") for span in self.mentions_in_table(name))
                finding = Finding(
                    self._heading, message + did_you_mean(meant and quote(meant)), related=related
                )
                yield Violation(shared.BROKEN_LINK, finding)

    def mentions_in_table(self, name: str) -> list[Span]:
        """Return each place where the format's table names a map: in its world, or as a tile's `leads-to`."""
        config, table = self.holdings.configuration, ("formats", self._definition.name)
        if config is None:
            return []
        keys: list[tuple[str, ...]] = [
            (*table, "world", key) for key, names in self.options.names.items() if name in names
        ]
        tiles = self._definition.table.tiles
        keys += [(*table, "tiles", key, "leads-to") for key, tile in tiles.items() if tile.leads_to == name]
        spelt = re.compile(rf"""#.*|(["'])({re.escape(name)})\1|"[^"\n]*"|'[^'\n]*'""")
        spans: list[Span] = []
        for key in filter(None, (find_key(config, key) for key in keys)):
            after = key.end + (config.text[key.end : key.end + 1] in "\"'")
            found = (config.span(*each.span(2)) for each in spelt.finditer(config.text, after) if each[2])
            spans += islice(found, 1)
        return spans

    def _misplaced(self) -> Iterator[Violation]:
        for path, pixels in self._tiled_worlds.items():
            if pixels is None:
                message = f"it is not known where the maps lie: {quote(path)} is no world as Tiled saves one"
                related = (Related(Span(path, 0, 0), "this file"),)
                yield Violation(shared.MISPLACED_MAP, Finding(self._heading, message, related=related))
        for plane in self._planes:
            for one, other, is_overlap in contacts(plane):
                if is_overlap:
                    message = f"the map {quote(other)} overlaps {quote(one)}"
                    related = (Related(self.members[one].heading, "the other one"),)
                    advice = "move them until they only touch"
                    finding = Finding(self.members[other].heading, message, help=advice, related=related)
                    yield Violation(shared.MISPLACED_MAP, finding)

    def _unread(self) -> Iterator[Violation]:
        unread = [member for member in self.members.values() if member.blueprint is None]
        if unread and self.maps and self._definition.table.is_played:
            names = listing([quote(member.name) for member in unread], most=3)
            message = f"it is not known whether the world can be won: {names} cannot be read"
            related = tuple(Related(member.heading, "this map") for member in unread[:3])
            yield Violation(shared.UNDECIDED, Finding(self._heading, message, related=related))

    def _unstartable(self) -> Iterator[Violation]:
        if (
            not self.maps
            or not self._definition.table.is_played
            or any(each.buried for each in self.maps.values())
        ):
            return
        if self.is_too_large:
            message = f"it is not known whether the world can be won: it takes over {MAX_WORLD_CELLS:,} cells"
            yield Violation(shared.UNDECIDED, Finding(self._heading, message))
        having = [name for name, blueprint in self.maps.items() if blueprint.starts]
        if any(member.name in having for member in self.firsts):
            return
        advice = f"name the first map as start under [{self._definition.key}.world] in levelsmith.toml"
        finding = Finding(self._heading, "a link leads to each start, so none is the game's", help=advice)
        if self.firsts or not having:
            subject = (
                f"the game begins in {quote(self.firsts[0].name)}, which" if self.firsts else "the world"
            )
            finding = Finding(self._heading, f"{subject} has no start", help='add a tile with kind = "start"')
        yield Violation(shared.MISSING_START, finding)

    @property
    def is_too_large(self) -> bool:
        width, height = self.world.atlas.size
        return width * height > MAX_WORLD_CELLS

    # The proof

    @cached_property
    def blueprint(self) -> WorldBlueprint:
        """Only for a world that has a readable map, and is not too large."""
        ways_out = [link for link, _ in self.links if self.linker.is_outside(link)]
        return WorldBlueprint(self.world, self.members, self.firsts, self.joints, ways_out)

    def level(self, seed: int, effort: Effort) -> GameLevel:
        return next(WorldGenerator(self.blueprint).levels(range(seed, seed + 1), effort))

    @cached_property
    def why_unjudged(self) -> Unjudged | None:
        return why_unjudged(self.blueprint)

    def outcome(self, seed: int, effort: Effort) -> WorldOutcome:
        """Return what one seed's world comes to. The levels of all maps share it."""
        if not self.is_sound or not self._definition.table.is_played:
            return WorldOutcome(None, self.mistakes)
        key = seed if self.blueprint.chance_tiles else 0, effort.states
        if (known := self._outcomes.get(key)) is None:
            level = self.level(key[0], effort)
            violations = [Violation(fault.rule, level.describe(fault)) for fault in level.faults()]
            known = WorldOutcome(level.playable, violations)
            self._outcomes = {key: known}
        return known

    def violations(self, path: str, context: Context) -> Sequence[Violation]:
        """Return the findings that stand in one file. All files share one proof."""
        wanted = (context.wants(rule) for rule in _REPORTED)
        way = context.sampling, context.seeds, context.min_playable, context.states, *wanted
        if way not in self._found:
            holders = {
                source: member.file.path
                for member in self.members.values()
                for source in member.other_sources
            }
            by_file = defaultdict(list)
            for each in (*self.mistakes, *self._proved(context)):
                source = each.finding.span.source
                by_file[holders.get(source, source)].append(each)
            self._found[way] = by_file
        return [each for each in self._found[way].get(path, ()) if context.wants(each.rule)]

    def _proved(self, context: Context) -> Iterator[Violation]:
        if not self.is_sound or not any(map(context.wants, _REPORTED)):
            return
        if not self._definition.table.is_played:
            yield from self._unlinked()
            return
        yield from (Violation(shared.UNMATCHED_KEY, each) for each in idle_switches(self.blueprint))
        sample = Sample(WorldGenerator(self.blueprint), context)
        for rule in PROVED:
            yield from (Violation(rule, finding) for finding in sample.findings(rule))
        level = sample.sole_level if context.sampling and context.wants(shared.NEEDLESS_LOCK) else None
        if level and level.verdict:
            faults = level.verdict.needless_locks()
            yield from (Violation(fault.rule, level.describe(fault)) for fault in faults)

    def _unlinked(self) -> Iterator[Violation]:
        """Without movement, a map is out of reach if no chain of links leads to it."""
        if len(self.firsts) == 1 and len(self.maps) == len(self.members):
            for name, member in self.members.items():
                if name not in self.world.reached:
                    yield Violation(
                        shared.UNREACHABLE_MAP, unreachable_map(name, member.heading, is_linked=False)
                    )


def _may_hide_names(member: Member, is_collection: bool) -> bool:
    """Say whether a file of several maps could not be read far enough to know their titles."""
    may_be_several = is_collection or member.file.path.lower().endswith(".ldtk")
    return may_be_several and member.blueprint is None and member.title is None
