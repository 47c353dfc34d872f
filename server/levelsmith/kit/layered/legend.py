"""What each tile and each object of a map is to the game, if it is anything."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from enum import IntEnum
from math import prod
from typing import Any

from levelsmith.errors import SettingError
from levelsmith.kit.game.objects import PLACEHOLDER
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.tile_keys import LAYER
from levelsmith.kit.layered.keys import ConditionalKey, conditional, id_range
from levelsmith.kit.layered.model import Occupant, Properties, SetTile, Stack
from levelsmith.kit.layered.reading import UnreadableError
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.characters import quote
from levelsmith.text.source import Span
from levelsmith.tilemap.kinds import LINK_KEYS, SWITCH_KEYS, TileKind, TileSetting
from levelsmith.tilemap.tile import Direction

_KINDS = {"collides": TileKind.SOLID, **{kind.value: kind for kind in TileKind}}
_BLOCKING = {TileKind.SOLID, TileKind.HAZARD, TileKind.CRUMBLING}
_STANDING = {TileKind.START, TileKind.ITEM, TileKind.BOX, TileKind.TARGET}
_ON = "+"
"""Joins the spellings of what shares a cell, from the bottom up."""


class Role(IntEnum):
    """What something does to all else on its cell."""

    DECORATION = 0
    WALL = 1
    """A solid or a hazard. It replaces what is in an earlier layer."""
    PASSAGE = 2
    """A bridge, a lock, a ladder, a platform or an exit. It replaces that too, even a wall."""
    SURFACE = 3
    """Ice, a track, a one-way tile, or one of `other-tiles`. It replaces no wall."""
    THING = 4
    """A start, an item, a box, a target or a teleport's end. It replaces nothing."""


class MapLegend:
    def __init__(self, options: GameOptions) -> None:
        self.table = options
        self._ranges = [(key, found) for key in options.tiles if (found := id_range(key))]
        self._ranges.sort(key=lambda each: ":" not in each[0])
        self._conditional: defaultdict[str, list[ConditionalKey]] = defaultdict(list)
        for each in filter(None, map(conditional, options.tiles)):
            self._conditional[each.base].append(each)
        self._unlisted: dict[tuple[str, TileSetting], str] = {}
        self._others: set[str] = set()
        self._arrivals = {each.teleport for each in options.entries.values()}
        self.settings = {key: setting for key, setting in options.entries.items() if key is not None}
        """The setting of each spelling. It grows as tiles turn up that describe themselves."""

    @property
    def options(self) -> GameOptions:
        """The format's options, with the tiles that this map adds."""
        given = {each.name: getattr(self.table, each.name) for each in fields(GameOptions)}
        given["tiles"] = self.settings
        return GameOptions(**given)

    @property
    def has_gravity(self) -> bool:
        return self.table.player is not None and self.table.player.has_gravity

    def adopt_exported_tiles(self, stack: Stack) -> None:
        """Even an unused tile matters: a game that has an exit is not won without one."""
        for known in stack.known_tiles:
            if known.tile and "spelling" in known.tile.properties:
                self.spelling(known, stack.head)

    def key(self, occupant: Occupant) -> str | None:
        """Returns the first key of the table that matches. One with conditions wins over the same without."""
        tile, keys = occupant.tile, list(occupant.names)
        if tile and "spelling" in tile.properties:  # An export numbers its tiles anew.
            keys.insert(0, tile.properties["spelling"])
        elif tile:
            keys += self._ids(tile)
        for layer in occupant.layers:
            keys += LAYER + layer.name, layer.class_name
        for key in filter(None, keys):
            for each in self._conditional.get(key, ()):
                if all(_meets(occupant, *condition) for condition in each.conditions):
                    return each.key
            if key in self.table.tiles:
                return key
        return None

    def counts(self, occupant: Occupant) -> bool:
        """Whether it is more than decoration."""
        return bool(self.key(occupant) or kinds_of(occupant) or (occupant.tile and self.table.other_tiles))

    def only_collides(self, occupant: Occupant) -> bool:
        """Whether it counts by its collision shapes alone, so that those say where it is in the way."""
        has_other_kinds = kinds_of(occupant._replace(collision=None))
        return bool(kinds_of(occupant)) and not has_other_kinds and not self.key(occupant)

    def spelling(self, occupant: Occupant, span: Span) -> str | None:
        """Returns None for decoration. What cannot be read is reported on `span`."""
        if key := self.key(occupant):
            _refuse_lists(self.table.tiles[key], occupant, span)
            return key
        tile, kinds = occupant.tile, self._possible(kinds_of(occupant))
        if tile and "spelling" in tile.properties:
            spelling = tile.properties.get("door") or tile.properties["spelling"]
            return self._add(spelling, self._described(tile, next(iter(occupant.names), None), kinds, span))
        if kinds:
            return self._add(kinds[0].value, TileSetting(None, kinds))
        if tile and (other := self.table.other_tiles):
            spelling = self._add(other.kinds[0].value, other)
            self._others.add(spelling)
            return spelling
        if occupant.unknown:
            raise UnreadableError(occupant.unknown[0], span, occupant.unknown[1])
        return None

    def is_certain(self, spelling: str) -> bool:
        return self.settings[spelling].chance in (None, 1)

    def role(self, spelling: str) -> Role:
        setting = self.settings[spelling]
        kinds = set(setting.kinds)
        if not spelling:
            return Role.DECORATION
        if kinds & _BLOCKING:
            return Role.WALL
        if setting.leads_to:
            return Role.THING
        if setting.mechanism.is_lock:
            return Role.PASSAGE
        is_used = setting.gives or setting.teleport is not None or setting.mechanism.is_switch
        if kinds & _STANDING or is_used or spelling in self._arrivals:
            return Role.THING
        if (
            kinds & {TileKind.ICE, TileKind.TRACK}
            or setting.one_way
            or (spelling in self._others and kinds == {TileKind.OPEN})
        ):
            return Role.SURFACE
        return Role.PASSAGE

    def is_floor(self, spelling: str) -> bool:
        """Whether a thing on it is just that thing."""
        return self._is_plain(spelling) and self.is_certain(spelling)

    def _is_plain(self, spelling: str) -> bool:
        setting = self.settings[spelling]
        is_plain = setting.kinds == (TileKind.OPEN,) and not setting.mechanism
        return not spelling or (is_plain and self.role(spelling) is not Role.THING)

    def covers(self, spelling: str) -> bool:
        """Whether an object takes all its cells. An open one may be a camera's view or a large enemy."""
        if self._is_plain(spelling):
            return "bridge" in f"{spelling} {self.settings[spelling].name}".lower()
        return self.role(spelling) is not Role.THING or bool(self.settings[spelling].leads_to)

    def stacked(self, under: str, top: str) -> str | None:
        """Returns the spelling of a cell on which a thing lies, or None if it cannot lie there."""
        if self.is_floor(under):
            return top
        if top in self.parts(under):
            return under
        if self.role(under) is Role.WALL:
            return None
        lower, upper = self.settings[under], self.settings[top]
        keys = ("gives", "needs", "uses", "joined", "teleport", "one_way", "spring", *LINK_KEYS, *SWITCH_KEYS)
        does = {key: getattr(upper, key) or getattr(lower, key) for key in keys}
        name, kinds = f"{upper.title} on {lower.title}", (*upper.kinds, *lower.kinds)
        chances = [each.chance for each in (upper, lower) if each.chance is not None]
        try:
            both = TileSetting(name, kinds, upper.color, prod(chances) if chances else None, **does)
        except SettingError:
            return None
        return self._add(under + _ON + top, both)

    def parts(self, spelling: str) -> list[str]:
        """Returns the spellings that were stacked to make one."""
        parts = spelling.split(_ON)
        is_stack = spelling not in self.table.tiles and all(part and part in self.settings for part in parts)
        return parts if is_stack else [spelling]

    def join(self, spelling: str) -> None:
        """Makes the touching cells of a door open together, as those of one object must."""
        if self.settings[spelling].uses:
            self.settings[spelling] = replace(self.settings[spelling], joined=True)

    def aim_teleports(self, cells: Counter[str], buried: set[str]) -> None:
        """Leads each teleport to its other end, also where that shares a cell. One into a wall is floor."""
        holders = defaultdict(list)
        for spelling in cells:
            for part in self.parts(spelling):
                holders[part].append(spelling)
        for spelling, setting in self.settings.items():
            if setting.teleport is None:
                continue
            ends = [each for each in holders[setting.teleport] if each != spelling or cells[each] > 1]
            if ends:
                self.settings[spelling] = replace(setting, teleport=" or ".join(ends))
            elif setting.teleport in buried:
                self.settings[spelling] = replace(setting, name=setting.title, teleport=None)

    def _ids(self, tile: SetTile) -> Iterator[str]:
        yield from (tile.label, tile.id)
        for key, ids in self._ranges:
            if ids.holds(tile.id) and key in (ids.key, f"{tile.tileset}:{ids.key}"):
                yield key

    def _possible(self, kinds: Sequence[TileKind]) -> tuple[TileKind, ...]:
        """Leaves out the kinds that a table could not give together, or not with this movement."""
        impossible = {TileKind.CRUMBLING, TileKind.TRACK}
        if self.has_gravity:
            impossible = {TileKind.ICE, TileKind.BOX}
        elif TileKind.START in kinds:
            impossible.add(TileKind.BOX)
        possible = tuple(kind for kind in kinds if kind not in impossible)
        return tuple(kind for kind in possible if kind in _BLOCKING) or possible

    def _described(
        self, tile: SetTile, name: str | None, kinds: tuple[TileKind, ...], span: Span
    ) -> TileSetting:
        """Returns the setting that an export wrote into a tile's properties."""
        given = tile.properties
        switching: dict[str, Any] = {key: given.get(key.replace("_", "-")) for key in SWITCH_KEYS}
        way = None if self.has_gravity else given.get("one-way")
        try:
            return TileSetting(
                name,
                kinds or None,
                gives=given.get("gives") or _amounts(given, "gives."),
                needs=_amounts(given, "needs."),
                uses=given.get("uses"),
                joined=given.get("joined") == "true",
                teleport=given.get("teleport"),
                one_way=Direction(way) if way else None,
                spring=float(given["spring"]) if "spring" in given and self.table.physics else None,
                **switching,
            )
        except (SettingError, ValueError) as error:
            message = f"the properties of the tile {tile.id} describe no possible tile: {error}"
            raise UnreadableError(INVALID_VALUE, span, message) from None

    def _add(self, wanted: str, setting: TileSetting) -> str:
        """A spelling stands for one tile, so a second tile that wants it gets a number after it."""
        if (wanted, setting) not in self._unlisted:
            spelling, number = wanted, 1
            while spelling in self.settings and not _acts_alike(self.settings[spelling], setting):
                number += 1
                spelling = f"{wanted} {number}"
            self.settings.setdefault(spelling, setting)
            self._arrivals.add(setting.teleport)
            self._unlisted[wanted, setting] = spelling
        return self._unlisted[wanted, setting]


def _refuse_lists(setting: TileSetting, occupant: Occupant, span: Span) -> None:
    for key, template in {
        "uses": setting.uses,
        "leads-to": setting.leads_to,
        "arrives": setting.arrives,
    }.items():
        for name in PLACEHOLDER.findall(template or ""):
            if (number := len(occupant.values(name))) > 1:
                message = f"{quote(name)} has {number:,} values here, but `{key}` takes only one"
                raise UnreadableError(INVALID_VALUE, span, message)


def _amounts(properties: Mapping[str, str], lead: str) -> dict[str, int] | None:
    named = {name.removeprefix(lead): value for name, value in properties.items() if name.startswith(lead)}
    return {thing: int(number) for thing, number in named.items()} or None


def _meets(occupant: Occupant, name: str, wanted: str | None) -> bool:
    values = occupant.values(name)
    if wanted is None:
        return any(each != "false" for each in values)
    return wanted in values or (not values and wanted in ("", "false"))


def _acts_alike(one: TileSetting, other: TileSetting) -> bool:
    return set(one.kinds) == set(other.kinds) and one.mechanism == other.mechanism


def kinds_of(occupant: Occupant) -> list[TileKind]:
    """Returns the kinds that its properties give it, or else its layer's, or else its collision shapes."""
    flags: dict[TileKind, bool] = {}
    for inherited in (occupant.properties, *(layer.properties for layer in occupant.layers)):
        for properties in inherited:
            flags = _flags(properties) | flags
        if kinds := [kind for kind in TileKind if flags.get(kind)]:
            return kinds
    return [occupant.collision] if occupant.collision and TileKind.SOLID not in flags else []


def _flags(properties: Properties) -> dict[TileKind, bool]:
    flags: dict[TileKind, bool] = {}
    for name, value in properties.items():
        kind = _KINDS.get(name.lower())
        if kind and isinstance(value, str) and value.lower() in ("true", "false"):
            flags[kind] = flags.get(kind) or value.lower() == "true"
    return flags


def possible_keys(stack: Stack) -> Counter[str]:
    """Counts the classes and object names. A layer counts only the things in it that have neither.

    What has a kind of its own needs no key, and is left out.
    """
    keys: Counter[str] = Counter()
    for layer in stack.layers:
        keys[LAYER + layer.name] += 0
        for occupant, number in (*((each.occupant, 1) for each in layer.objects), *layer.tiles()):
            if not kinds_of(occupant):
                keys.update(dict.fromkeys(occupant.names or [LAYER + layer.name], number))
    return keys
