"""What an editor can ask of the links of a world: definition, references, rename and completion."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from levelsmith.errors import UsageError
from levelsmith.kit.editor import Completion, Editor, Hover, Kind, Name
from levelsmith.kit.game.objects import NamedObject
from levelsmith.kit.quest.links import CELL, Joint, WrittenLink, arrivals_in
from levelsmith.kit.quest.members import Member, stem_of
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span

if TYPE_CHECKING:
    from levelsmith.kit.quest.document import QuestDocument

_NOT_IN_A_NAME = frozenset("\"'<>&\\/{}")


class QuestEditor(Editor):
    """Whatever it does not define is answered by the editor of the file alone."""

    def __init__(self, document: "QuestDocument") -> None:
        self._document = document
        self._alone = alone = document.alone.editor
        for feature in vars(Editor).keys() - vars(QuestEditor).keys():
            if not feature.startswith("_"):
                setattr(self, feature, getattr(alone, feature))

    def hover(self, offset: int) -> Hover | None:
        hover = self._alone.hover(offset)
        for link, joint in self._own_links():
            is_here = any(link.blueprint.span(place).holds(offset) for place in link.places)
            if hover and is_here and isinstance(joint, Joint) and joint.to.blueprint:
                where = joint.to.blueprint.where(joint.arrival)
                arrival = f"The player arrives at {where} of {quote(joint.to.name)}."
                return replace(hover, paragraphs=[*hover.paragraphs, arrival])
        return hover

    def name_at(self, offset: int) -> Name | None:
        quest, here = self._document.quest, self._document.from_here
        for link, _ in self._own_links():
            target = quest.linker.map_named(link.to)
            if (
                link.arrives
                and link.spells(link.arrival_span, link.arrives)
                and link.arrival_span.touches(offset)
            ):
                return self._arrival(link.arrival_span, target, link.arrives)
            if target and _names_its_map(link) and link.to_span.touches(offset):
                return self._map(link.to_span, target)
        for member in quest.in_file[self._document.path]:
            if member.title and member.title.touches(offset):
                return self._map(member.title, member)
            for thing in (member.blueprint and member.blueprint.objects) or ():
                if (
                    self._is_spelt(member, thing)
                    and thing.span.source == self._document.source.id
                    and thing.span.touches(offset)
                ):
                    return self._arrival(thing.span, member, thing.names[0])
        for link, joint in self._own_links():
            span = next(
                (each for each in map(link.blueprint.span, link.places) if each.touches(offset)), None
            )
            if span and isinstance(joint, Joint) and joint.to.blueprint:
                arrival = joint.to.in_world(joint.to.blueprint.span(joint.arrival))
                alike = (each.link for each in quest.joints if each[1:] == joint[1:])
                uses = [each.member.in_world(each.blueprint.span(each.places[0])) for each in alike]
                return Name(span, [here(arrival)], list(map(here, uses)))
        return self._alone.name_at(offset)

    def completions(self, offset: int) -> Iterable[Completion]:
        quest = self._document.quest
        for link, _ in self._own_links():
            target = quest.linker.map_named(link.to)
            if link.spells(link.to_span, link.to) and link.to_span.touches(offset):
                names = [*quest.members, *quest.options.outside]
                return [Completion(link.to_span, name, Kind.FILE, "map") for name in names]
            is_at_arrival = link.spells(link.arrival_span, link.arrives) and link.arrival_span.touches(offset)
            if is_at_arrival and target and target.blueprint:
                names = arrivals_in(target.blueprint)
                return [Completion(link.arrival_span, name, Kind.NAME, f"in {target.name}") for name in names]
        return self._alone.completions(offset)

    def _own_links(self) -> Iterator[tuple[WrittenLink, object]]:
        for link, joint in self._document.quest.links:
            if (
                link.member.file.path == self._document.path
                and link.to_span.source == self._document.source.id
            ):
                yield link, joint

    def _links_to(self, target: Member | None) -> list[WrittenLink]:
        quest = self._document.quest
        return [link for link, _ in quest.links if target and quest.linker.map_named(link.to) is target]

    def _is_spelt(self, member: Member, thing: NamedObject) -> bool:
        document = member.file.document
        source = document.sources.get(thing.span.source) if document else None
        return source is not None and bool(thing.names[0]) and source.read(thing.span) == thing.names[0]

    # The name of a map

    def _map(self, span: Span, target: Member) -> Name:
        here = self._document.from_here
        uses = [here(link.member.in_world(link.to_span)) for link in self._links_to(target)]
        moves = None if target.title else partial(self._moved_file, target)
        return Name(span, [here(target.heading)], uses, partial(self._renamed_map, target), moves)

    def _renamed_map(self, target: Member, new: str) -> list[Edit]:
        document, quest, old = self._document, self._document.quest, target.name
        _require_plain(new)
        if new != old and new in quest.members:
            raise UsageError(f"the world already has a map named {quote(new)}")
        spans = [target.heading] if target.title else []
        for link in self._links_to(target):
            if _names_its_map(link):
                start = link.to_span.start + link.to.rindex(old)
                spans.append(link.member.in_world(link.to_span._replace(start=start, end=start + len(old))))
            elif link.blueprint.tile_at(link.places[0]).mechanism.leads_to not in (None, old):
                raise UsageError(f"{link.words} of {link.member.name} has {quote(old)} from elsewhere")
        spans += quest.mentions_in_table(old)
        if any(old in each.text for each in quest.holdings.tiled_worlds):
            raise UsageError(
                f"a .world file lists {quote(old)}; rename the map in Tiled, which keeps that up"
            )
        return [Edit(document.from_here(span), new) for span in dict.fromkeys(spans)]

    def _moved_file(self, target: Member, new: str) -> list[tuple[str, str]]:
        path = self._document.from_here(Span(target.file.path, 0, 0)).source
        folder, slash, file = path.rpartition("/")
        return [(path, folder + slash + new + file.removeprefix(target.name))]

    # The name of an arrival

    def _arrival(self, span: Span, target: Member | None, name: str) -> Name:
        here, blueprint = self._document.from_here, target and target.blueprint
        links = [link for link in self._links_to(target) if link.arrives == name]
        uses = [here(link.member.in_world(link.arrival_span)) for link in links]
        if target is None or not blueprint:
            return Name(span, [], [span])
        things = [each for each in blueprint.objects or () if each.names[0] == name]
        places = [] if things or CELL.fullmatch(name) else [each[0] for each in blueprint.named(name)]
        own = [*(each.span for each in things), *map(blueprint.span, places)]
        definitions = [here(target.in_world(each)) for each in own]
        is_spelt = all(link.spells(link.arrival_span, name) for link in links)
        if not things or not is_spelt or not all(self._is_spelt(target, each) for each in things):
            return Name(span, definitions, uses)
        taken = [each for each in arrivals_in(blueprint) if each != name]
        return Name(span, definitions, uses, partial(_renamed, [*definitions, *uses], taken))


def _names_its_map(link: WrittenLink) -> bool:
    return link.spells(link.to_span, link.to)


def _renamed(spans: Sequence[Span], taken: Sequence[str], new: str) -> list[Edit]:
    _require_plain(new)
    if new in taken:
        raise UsageError(f"that map already has something named {quote(new)}")
    return [Edit(span, new) for span in dict.fromkeys(spans)]


def _require_plain(name: str) -> None:
    if (
        not name.strip()
        or not name.isprintable()
        or _NOT_IN_A_NAME.intersection(name)
        or stem_of(name) != name
    ):
        raise UsageError(
            f"{quote(name)} cannot be a name here: leave out quotes, brackets, slashes and endings"
        )
