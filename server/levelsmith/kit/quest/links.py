"""The links of a world's maps: where each leads, or why it leads nowhere."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from levelsmith.caching import cached_property
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.objects import span_of_value
from levelsmith.kit.quest.members import Member, stem_of
from levelsmith.lint.finding import Finding, Related, Violation, replacement
from levelsmith.lint.shared import BROKEN_LINK, INSIDE_WALL
from levelsmith.play.mechanics import touching
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean, nearest
from levelsmith.tilemap.tile import Mechanism, Trait

CELL = re.compile(r"\s*(-?[0-9]{1,9})(?:\.0*)?\s*,\s*(-?[0-9]{1,9})(?:\.0*)?\s*")


class WrittenLink(NamedTuple):
    """A doorway as its map states it. Its spans are those of the map's own file."""

    member: Member
    blueprint: Blueprint
    places: Sequence[int]
    to: str
    arrives: str | None
    to_span: Span
    arrival_span: Span

    @property
    def words(self) -> str:
        return f"the {self.blueprint.name_of(self.places[0])}"

    def spells(self, span: Span, value: str | None) -> bool:
        """Say whether a span holds just a value, so that an edit of it changes that."""
        document = self.member.file.document
        source = document.sources.get(span.source) if document else None
        return (
            source is not None and span != self.blueprint.span(self.places[0]) and source.read(span) == value
        )


class Joint(NamedTuple):
    """A link that leads somewhere."""

    link: WrittenLink
    to: Member
    arrival: int
    """A place of that map."""


def links_of(member: Member, blueprint: Blueprint, following: str | None) -> Iterator[WrittenLink]:
    """Yield a map's links. With a `following` map, each exit is one."""
    aims: dict[int, tuple[str, str | None]] = (
        dict.fromkeys(blueprint.exits, (following, None)) if following else {}
    )
    for place, tile in blueprint.pieces.items():
        if tile.mechanism.leads_to:
            aims[place] = tile.mechanism.leads_to, tile.mechanism.arrives
    for places in touching(blueprint.board, aims):
        written, thing = blueprint.tile_at(places[0]).mechanism, blueprint.object_at(places[0])
        to_span = span_of_value(written.leads_to, thing) or blueprint.span(places[0])
        arrival_span = span_of_value(written.arrives, thing) or to_span
        yield WrittenLink(member, blueprint, places, *aims[places[0]], to_span, arrival_span)


class Linker:
    def __init__(self, members: Mapping[str, Member], outside: Collection[str], *, knows_all: bool) -> None:
        """`knows_all` is false if a file that cannot be read may hold maps of any name."""
        self._members, self._outside, self._knows_all = members, outside, knows_all

    def map_named(self, name: str) -> Member | None:
        """A file's name or path stands for its map."""
        return self._members.get(name) or self._members.get(stem_of(name))

    def is_outside(self, link: WrittenLink) -> bool:
        is_listed = link.to in self._outside or stem_of(link.to) in self._outside
        return is_listed and self.map_named(link.to) is None

    def follow(self, link: WrittenLink) -> Joint | Violation | None:
        """Return None for a link that leaves the world, or leads to a map that cannot be read."""
        target, arrives = self.map_named(link.to), link.arrives
        if target is None and (target := self._holder_of(link.to)):
            arrives = link.to
        if target is None:
            return self._unknown_map(link) if self._knows_all and not self.is_outside(link) else None
        if target.blueprint is None:
            return None
        places = self._arrival(link, target, target.blueprint, arrives)
        if isinstance(places, Violation):
            return places
        free = list(filter(target.blueprint.board.is_free, places))
        if free:
            return Joint(link, target, _landing(target.blueprint, free))
        if set(places).isdisjoint(target.blueprint.buried):  # Else its own map has the finding.
            return _inside_wall(link, target, target.blueprint, places[0])
        return None

    def _holder_of(self, reference: str) -> Member | None:
        """Return the map of the one object that has an id. A number is an id only within its own map."""
        holders = [] if reference.isdigit() else self._holders.get(reference, [])
        return holders[0] if len(holders) == 1 else None

    @cached_property
    def _holders(self) -> Mapping[str, Sequence[Member]]:
        holders = defaultdict(list)
        for member in self._members.values():
            for thing in (member.blueprint and member.blueprint.objects) or ():
                for reference in thing.names[1:]:
                    holders[reference].append(member)
        return holders

    def _unknown_map(self, link: WrittenLink) -> Violation:
        meant = nearest(stem_of(link.to), [*self._members, *self._outside])
        problem = f"{link.words} leads to {quote(link.to)}, and the world has no such map"
        advice = (
            f"if it is meant to be none, list it as outside under [{link.blueprint.definition.key}.world]"
        )
        return _broken(link, link.to_span, link.to, problem, meant, advice)

    def _arrival(
        self, link: WrittenLink, target: Member, there: Blueprint, arrives: str | None
    ) -> Sequence[int] | Violation:
        name, span = quote(target.name), link.arrival_span
        if arrives is None:
            if starts := there.starts[:1] or list(there.buried)[:1]:
                return starts
            problem = f"{link.words} leads to the start of {name}, which has none"
            return _broken(
                link, span, None, problem, None, "give that map a start, or say where the link arrives"
            )
        if found := CELL.fullmatch(arrives):
            x, y, (width, height) = int(found[1]), int(found[2]), there.board.size
            if 0 <= x < width and 0 <= y < height:
                return [there.board.place((x, y))]
            problem = f"{link.words} arrives at {x},{y}, outside {name}, which is {width}x{height}"
            return _broken(link, span, None, problem, None, "cells count from 0,0 at the top left")
        named = [
            each for each in there.named(arrives) if there is not link.blueprint or link.places[0] not in each
        ]
        if len(named) == 1:
            return named[0]
        problem = f"{link.words} arrives at {quote(arrives)}, and {name} has "
        if named:
            places = listing([there.where(each[0]) for each in named], most=3)
            return _broken(
                link,
                span,
                None,
                f"{problem}{len(named):,} of them: at {places}",
                None,
                "give each its own name",
            )
        names = arrivals_in(there)
        advice = f"it has {listing(list(map(quote, names)), most=6)}" if names else None
        return _broken(link, span, arrives, f"{problem}nothing of that name", nearest(arrives, names), advice)


def _landing(there: Blueprint, places: Sequence[int]) -> int:
    """Return where the player arrives. A lock on a link bars only the way in, so one comes out beside it."""
    board, (first, *_) = there.board, there.threshold_first(places)
    does = there.pieces[first].mechanism if first in there.pieces else Mechanism()
    if not (does.leads_to and does.is_lock):
        return first
    beside = (place + step for step in (1, -board.stride, board.stride, -1) for place in (first, *places))
    return next((place for place in beside if board.is_free(place) and place not in there.pieces), first)


def arrivals_in(blueprint: Blueprint) -> list[str]:
    """Return the names of a map's objects, and of the tiles in it on which a player can stand."""
    tiles = (tile for tile in blueprint.tiles.values() if blueprint.uses[tile.spelling])
    named = (
        tile.name for tile in tiles if tile is not blueprint.tiles.empty and Trait.SOLID not in tile.traits
    )
    return list(dict.fromkeys(filter(None, [*(each.names[0] for each in blueprint.objects or ()), *named])))


def _broken(
    link: WrittenLink, span: Span, value: str | None, problem: str, meant: str | None, advice: str | None
) -> Violation:
    located = link.member.in_world(span)
    fix = replacement(located, meant) if link.spells(span, value) else None
    message = problem + did_you_mean(meant and quote(meant))
    return Violation(BROKEN_LINK, Finding(located, message, help=None if meant else advice, fix=fix))


def _inside_wall(link: WrittenLink, target: Member, there: Blueprint, place: int) -> Violation:
    tile = there.tile_at(place)
    wall = tile.name.replace("solid", "wall")
    return Violation(
        INSIDE_WALL,
        Finding(
            link.member.in_world(link.arrival_span),
            f"{link.words} arrives inside the {wall} at {there.where(place)} of {quote(target.name)}",
            help="move the arrival to a free cell, or clear this one",
            related=(Related(target.in_world(there.span(place)), f"the {wall}"),),
        ),
    )
