"""Says in words what a tile, a directive or a room is."""

from functools import cached_property

from levelsmith.formats.editor import Hover
from levelsmith.formats.spelunky2.codes import Code, Origin
from levelsmith.formats.spelunky2.editing.names import code_at
from levelsmith.formats.spelunky2.generate import Pool
from levelsmith.formats.spelunky2.openings import Openings
from levelsmith.formats.spelunky2.reading import Reading
from levelsmith.formats.spelunky2.sections import CHUNKS, OPENINGS, SIDE, purpose_of, size_of
from levelsmith.formats.spelunky2.syntax.lines import Line, LineKind
from levelsmith.formats.spelunky2.syntax.rooms import Room
from levelsmith.formats.spelunky2.tiles import DOORS, classify
from levelsmith.formats.spelunky2.vocabulary import FLAGS, SETTINGS, Flag
from levelsmith.text.phrases import count, listing, percentage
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
    def __init__(self, reading: Reading) -> None:
        self._reading = reading

    def hover(self, offset: int) -> Hover | None:
        reading = self._reading
        line = reading.line_at(offset)
        if span := code_at(reading, offset):
            title, paragraphs = self._about_code(reading.source.read(span), reading.room_at(offset))
            return Hover(span, title, paragraphs)
        if line.words and line.start <= offset < line.end:
            title, paragraphs = self._about_directive(line)
            return Hover(reading.source.span(line.start, line.end), title, paragraphs) if paragraphs else None
        return None

    def facts(self, room: Room) -> list[str]:
        if Flag.IGNORE in room.flags:
            return ["not used"]
        facts = ["{}x{}".format(*room.size) if room.fits or not room.odd_rows else "ragged"]
        if room.fits and (share := self._pools[room.section].share(room)) < 1:
            facts.append(f"picked {percentage(round(share, 3) or share)} of the time")
        if room.fits and room.section in (*OPENINGS, SIDE):
            edges = self._openings.open_edges(room)
            facts.append(
                "open all round" if len(edges) == 4 else f"open {listing(edges)}" if edges else "closed"
            )
        return facts

    def flaws(self, room: Room) -> list[str]:
        if not room.fits:
            size = size_of(room.section)
            return ["It is not {}x{}.".format(*size) if size else "It is not rectangular."]
        blocked = self._openings.blocked(room) if room.section in OPENINGS else []
        flaws = [f"The route cannot pass its {edge} edge." for edge in blocked]
        return flaws + ["It has no door."] * self._openings.lacks_door(room)

    @cached_property
    def _openings(self) -> Openings:
        return Openings(self._reading)

    @cached_property
    def _pools(self) -> dict[str, Pool]:
        return {name: Pool(rooms) for name, rooms in self._reading.pools.items()}

    def _about_code(self, character: str, room: Room | None) -> tuple[str, list[str]]:
        code = self._reading.codes.get(character)
        if code is None:
            return f"{character} = unknown tile", [
                "It is declared neither here nor in a parent that was found."
            ]
        paragraphs = []
        if code.percent is not None:
            paragraphs.append(
                f"{code.outcomes[0]} {code.percent}% of the time, otherwise {code.outcomes[1]}."
            )
        paragraphs += filter(None, (self._about_name(name, room) for name in code.outcomes))
        paragraphs.append(self._origin(code))
        if code.overrides and code.overrides.name and code.overrides.meaning != code.meaning:
            file = code.overrides.outline.source.id if code.overrides.outline else "the built-in codes"
            paragraphs.append(f"It overrides {code.overrides.meaning} from {file}.")
        if room:
            paragraphs.append(" ".join([f"{room.title}: {', '.join(self.facts(room))}.", *self.flaws(room)]))
        return f"{character} = {code.meaning}", paragraphs

    def _about_name(self, name: str, room: Room | None) -> str | None:
        if name in CHUNKS:
            (width, height), rooms = CHUNKS[name], count(len(self._reading.pools.get(name, ())), "room")
            return (
                f"The top-left corner of a {width}x{height} area, filled from the section {name} ({rooms})."
            )
        kind, traits = classify(name, room.section if room else "")
        if kind not in _CLASSES:
            return (
                "The entrance in an entrance room, and the exit in an exit room." if name in DOORS else None
            )
        solid = " and solid" if kind is TileKind.HAZARD and Trait.SOLID in traits else ""
        return f"{name} {_CLASSES[kind]}{solid}."

    def _origin(self, code: Code) -> str:
        if code.declaration is None or code.outline is None:
            if code.origin is Origin.IMPLICIT:
                return "Built into the game."
            missing = listing(self._reading.missing)
            return f"The game's generic.lvl declares it. Not found: {missing}."
        source = code.outline.source
        line = source.position(code.declaration.span.start).line
        if code.origin is Origin.OWN:
            return f"Declared on line {line}."
        whose = "the game's " if code.origin is Origin.GAME else ""
        return f"Inherited from {whose}{source.id}, line {line}."

    def _about_directive(self, line: Line) -> tuple[str, list[str]]:
        name = line.words[0].text
        match line.kind:
            case LineKind.TILE_CODE:
                return self._about_code(line.words[-1].text, None)
            case LineKind.SECTION:
                return name, self._about_section(name)
            case LineKind.CHANCE:
                what = "this monster" if line.text.startswith("\\+") else "this trap or feature"
                return name, [f"The chance of {what}: one value, or four. The preview does not place it."]
            case _:
                about = (FLAGS if line.kind is LineKind.FLAG else SETTINGS).get(name)
                return name, [about] if about else []

    def _about_section(self, name: str) -> list[str]:
        size, rooms = size_of(name), self._reading.pools.get(name, ())
        files = [
            file for file in dict.fromkeys(room.source for room in rooms) if file != self._reading.source.id
        ]
        others = f", with those of {listing(files)}" if files else ""
        shape = (
            "Its rooms are {}x{}.".format(*size) if size else "A mod's own section, with rooms of any size."
        )
        return [*filter(None, [purpose_of(name)]), shape, f"{count(len(rooms), 'room')} in use{others}."]
