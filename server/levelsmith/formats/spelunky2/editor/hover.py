"""Says in words what a tile, a directive or a room is."""

from collections.abc import Iterator
from functools import cached_property

from levelsmith.formats.spelunky2.editor.names import code_at
from levelsmith.formats.spelunky2.generator import Pool
from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.picture import close_up
from levelsmith.formats.spelunky2.rules.route import Passages
from levelsmith.formats.spelunky2.syntax.lines import Line, LineKind
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import DOORS, classify
from levelsmith.formats.spelunky2.vocabulary import (
    CHUNKS,
    FLAGS,
    ROUTE,
    SETTINGS,
    SIDE,
    Flag,
    purpose_of,
    size_of,
)
from levelsmith.kit.editor import Hover
from levelsmith.scene.scene import Scene
from levelsmith.text.phrases import count, listing, percentage
from levelsmith.text.source import Span
from levelsmith.tilemap.kinds import TileKind
from levelsmith.tilemap.tile import Trait

_CLASSES = {
    TileKind.START: "is the level's entrance",
    TileKind.EXIT: "is the level's exit",
    TileKind.LADDER: "can be climbed",
    TileKind.PLATFORM: "is a platform",
    TileKind.HAZARD: "is a hazard",
    TileKind.SOLID: "is solid",
}


class Describer:
    def __init__(self, file: Spelunky2File) -> None:
        self._file = file
        self._openings = Passages(file)

    def hover(self, offset: int) -> Hover | None:
        line = self._file.line_at(offset)
        if span := code_at(self._file, offset):
            return self._tile(span, self._file.source.read(span), self._file.room_at(offset))
        if not (line.words and line.span.holds(offset)):
            return None
        if line.kind is LineKind.TILE_CODE:
            return self._tile(line.span, line.words[-1].text, None)
        paragraphs = list(filter(None, self._about_directive(line)))
        return Hover(line.span, line.name, paragraphs) if paragraphs else None

    def summary(self, room: Room) -> str:
        return f"{room.title}: {', '.join(self.facts(room))}"

    def picture(self, room: Room) -> Scene:
        facts = [f"line {self._file.line_of(room)}", *self.facts(room)]
        return close_up(self._file, room, facts, self.flaws(room))

    def facts(self, room: Room) -> list[str]:
        if Flag.IGNORE in room.flags:
            return ["not used"]
        facts = ["ragged" if room.odd_rows else "{}x{}".format(*room.size)]
        if room.fits and (share := self._pools[room.section].share(room)) < 1:
            facts.append(f"picked {percentage(round(share, 3) or share)} of the time")
        if room.fits and room.section in (*ROUTE, SIDE):
            edges = self._openings.open_edges(room)
            facts.append(f"open {'all round' if len(edges) == 4 else listing(edges)}" if edges else "closed")
        return facts

    def flaws(self, room: Room) -> list[str]:
        if not room.fits:
            size = size_of(room.section)
            return ["It is not {}x{}.".format(*size) if size else "It is not rectangular."]
        flaws = [f"The route cannot pass its {edge} edge." for edge in self._openings.blocked(room)]
        return [*flaws, "It has no door."] if self._openings.lacks_door(room) else flaws

    @cached_property
    def _pools(self) -> dict[str, Pool]:
        return {name: Pool(rooms) for name, rooms in self._file.pools.items()}

    def _tile(self, span: Span, character: str, room: Room | None) -> Hover:
        if (code := self._file.codes.get(character)) is None:
            about = "It is declared neither here nor in a parent that was found."
            return Hover(span, f"{character} = unknown tile", [about])
        paragraphs = [
            ""
            if code.percent is None
            else f"{code.name} {code.percent}% of the time, otherwise {code.otherwise}.",
            *(self._about_name(name, room.section if room else "") for name in code.outcomes),
            *self._provenance(character),
            " ".join([f"{self.summary(room)}.", *self.flaws(room)]) if room else "",
        ]
        return Hover(span, f"{character} = {code.meaning}", list(filter(None, paragraphs)))

    def _about_name(self, name: str, section: str) -> str:
        if name in CHUNKS:
            (width, height), rooms = CHUNKS[name], count(len(self._file.pools.get(name, ())), "room")
            return (
                f"The top-left corner of a {width}x{height} area, filled from the section {name} ({rooms})."
            )
        kind, traits = classify(name, section)
        if kind not in _CLASSES:
            return "The entrance in an entrance room, and the exit in an exit room." if name in DOORS else ""
        return f"{name} {_CLASSES[kind]}{' and solid' if traits == Trait.HAZARD | Trait.SOLID else ''}."

    def _provenance(self, character: str) -> Iterator[str]:
        file = self._file
        *earlier, (code, span, is_assumed) = file.bindings[character]
        if span is None:
            missing = (
                f"The game's generic.lvl declares it. Not found: {listing(file.missing)}."
                if is_assumed
                else ""
            )
            yield missing or "Built into the game."
            return
        source = next(each.source for each in file.outlines if each.source.id == span.source)
        line, whose = source.position(span.start).line, "" if source.id in file.sources else "the game's "
        yield (
            f"Declared on line {line}."
            if source is file.outline.source
            else f"Inherited from {whose}{source.id}, line {line}."
        )
        inherited = [each for each in earlier if not each.span or each.span.source != source.id]
        for old, place, _ in inherited[-1:]:
            if old.name and old.meaning != code.meaning:
                yield f"It overrides {old.meaning} from {place.source if place else 'the built-in codes'}."

    def _about_directive(self, line: Line) -> Iterator[str]:
        if line.kind is LineKind.SECTION:
            size, rooms = size_of(line.name), self._file.pools.get(line.name, ())
            others = list(dict.fromkeys(room.source.id for room in rooms if room.source.id != line.file))
            shared = f", with those of {listing(others)}" if others else ""
            shape = "Its rooms are {}x{}." if size else "A mod's own section, with rooms of any size."
            yield purpose_of(line.name, self._file.upward)
            yield shape.format(*size) if size else shape
            yield f"{count(len(rooms), 'room')} in use{shared}."
        elif line.kind is LineKind.CHANCE:
            what = "this monster" if line.text.startswith("\\+") else "this trap or feature"
            yield f"The chance of {what}: one value, or four. The preview does not place it."
        else:
            yield (FLAGS if line.kind is LineKind.FLAG else SETTINGS).get(line.name, "")
