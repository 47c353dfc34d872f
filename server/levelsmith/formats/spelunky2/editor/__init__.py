"""Answers an editor's questions about a level file."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from levelsmith.formats.spelunky2.editor import completion
from levelsmith.formats.spelunky2.editor.names import Names, code_at
from levelsmith.formats.spelunky2.generator import Pool
from levelsmith.formats.spelunky2.model import Spelunky2File
from levelsmith.formats.spelunky2.new import added_room
from levelsmith.formats.spelunky2.picture import close_up
from levelsmith.formats.spelunky2.rules.route import Passages
from levelsmith.formats.spelunky2.syntax.lines import WITH_VALUES, LineKind, LvlLine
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
from levelsmith.kit.editor import (
    Completion,
    Editor,
    Hint,
    Hover,
    Kind,
    Link,
    Name,
    SeedSearch,
    Signature,
    Symbol,
    Token,
    kind_of,
)
from levelsmith.kit.tile_editor import tile_tokens
from levelsmith.lint.finding import Fix
from levelsmith.scene.scene import Scene
from levelsmith.text.edits import joined_lines
from levelsmith.text.phrases import count, listing, percentage
from levelsmith.text.source import BLANKS, Source, Span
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
_HEADS = {
    LineKind.SETTING: Kind.PROPERTY,
    LineKind.CHANCE: Kind.PROPERTY,
    LineKind.TILE_CODE: Kind.NAME,
    LineKind.SECTION: Kind.HEADING,
    LineKind.FLAG: Kind.KEYWORD,
}
_FILE = re.compile(r"(?<![\w-])[\w-]+\.lvl\b", re.IGNORECASE)
_WIDEST_COLUMN = 60


class Spelunky2Editor(Editor):
    def __init__(self, file: Spelunky2File, can_place: Callable[[Room], bool]) -> None:
        self._file = file
        self._openings = Passages(file)
        self._can_place = can_place
        self._names = Names(file)

    def completions(self, offset: int) -> Iterable[Completion]:
        return completion.completions(self._file, offset)

    def signature(self, offset: int) -> Signature | None:
        return completion.signature(self._file, offset)

    def name_at(self, offset: int) -> Name | None:
        return self._names.at(offset)

    # What a tile, a directive or a room is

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

    def _summary(self, room: Room) -> str:
        return f"{room.title}: {', '.join(self._facts(room))}"

    def hints(self) -> Iterable[Hint]:
        return (Hint(room.rows[0].end, self._summary(room)) for room in self._file.outline.rooms)

    def close_up(self, offset: int) -> Scene | None:
        if (room := self._file.room_at(offset)) is None:
            return None
        facts = [f"line {self._file.line_of(room)}", *self._facts(room)]
        return close_up(self._file, room, facts, self._flaws(room))

    def rewrites(self, offset: int) -> Iterator[Fix]:
        line = self._file.source.line_at(offset)
        above = [each.name for each in self._file.outline.sections if each.header.start <= line.end]
        if above and above[-1]:
            yield Fix(f"Add a room to {above[-1]}", (added_room(self._file, above[-1]),))

    def seed_search(self, offset: int) -> SeedSearch | None:
        room = self._file.room_at(offset)
        return SeedSearch.for_room(room.span) if room and self._can_place(room) else None

    def _facts(self, room: Room) -> list[str]:
        if Flag.IGNORE in room.flags:
            return ["not used"]
        facts = ["ragged" if room.odd_rows else "{}x{}".format(*room.size)]
        if room.fits and (share := self._pools[room.section].share(room)) < 1:
            facts.append(f"picked {percentage(round(share, 3) or share)} of the time")
        if room.fits and room.section in (*ROUTE, SIDE):
            edges = self._openings.open_edges(room)
            facts.append(f"open {'all round' if len(edges) == 4 else listing(edges)}" if edges else "closed")
        return facts

    def _flaws(self, room: Room) -> list[str]:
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
        paragraphs = [self._about_name(name, room.section if room else "") for name in code.outcomes]
        if code.percent is not None:
            paragraphs.insert(0, f"{code.name} {code.percent}% of the time, otherwise {code.otherwise}.")
        paragraphs += self._provenance(character)
        if room:
            paragraphs.append(" ".join([f"{self._summary(room)}.", *self._flaws(room)]))
        return Hover(span, f"{character} = {code.meaning}", list(filter(None, paragraphs)))

    def _about_name(self, name: str, section: str) -> str:
        if name in CHUNKS:
            (width, height), rooms = CHUNKS[name], count(len(self._file.pools.get(name, ())), "room")
            area = f"The top-left corner of a {width}x{height} area"
            return f"{area}, filled from the section {name} ({rooms})."
        kind, traits = classify(name, section)
        if kind not in _CLASSES:
            return "The entrance in an entrance room, and the exit in an exit room." if name in DOORS else ""
        return f"{name} {_CLASSES[kind]}{' and solid' if traits == Trait.HAZARD | Trait.SOLID else ''}."

    def _provenance(self, character: str) -> Iterator[str]:
        file = self._file
        *earlier, (code, span, is_assumed) = file.bindings[character]
        if span is None:
            assumed = f"The game's generic.lvl declares it. Not found: {listing(file.missing)}."
            yield assumed if is_assumed else "Built into the game."
            return
        source = next(each.source for each in file.outlines if each.source.id == span.source)
        line, whose = source.position(span.start).line, "" if source.id in file.sources else "the game's "
        if source is file.outline.source:
            yield f"Declared on line {line}."
        else:
            yield f"Inherited from {whose}{source.id}, line {line}."
        inherited = [each for each in earlier if not each.span or each.span.source != source.id]
        for old, place, _ in inherited[-1:]:
            if old.name and old.meaning != code.meaning:
                yield f"It overrides {old.meaning} from {place.source if place else 'the built-in codes'}."

    def _about_directive(self, line: LvlLine) -> Iterator[str]:
        if line.kind is LineKind.SECTION:
            size, rooms = size_of(line.name), self._file.pools.get(line.name, ())
            others = list(dict.fromkeys(room.source.id for room in rooms if room.source.id != line.file))
            shared = f", with those of {listing(others)}" if others else ""
            yield purpose_of(line.name, self._file.upward)
            own = "A mod's own section, with rooms of any size."
            yield "Its rooms are {}x{}.".format(*size) if size else own
            yield f"{count(len(rooms), 'room')} in use{shared}."
        elif line.kind is LineKind.CHANCE:
            what = "this monster" if line.text.startswith("\\+") else "this trap or feature"
            yield f"The chance of {what}: one value, or four. The preview does not place it."
        else:
            yield (FLAGS if line.kind is LineKind.FLAG else SETTINGS).get(line.name, "")

    # Structure

    def symbols(self) -> list[Symbol]:
        outline = self._file.outline
        found = [self._directive(line) for line in outline.lines if line.kind in WITH_VALUES and line.words]
        for each in outline.sections:
            rooms = list(map(_room_symbol, each.rooms))
            detail = count(len(rooms), "room")
            found.append(Symbol(each.name, Kind.HEADING, each.span, each.header.span, detail, rooms))
        return sorted(found, key=lambda symbol: symbol.span)

    def _directive(self, line: LvlLine) -> Symbol:
        if line.kind is LineKind.TILE_CODE:
            (character, span), name = line.words[-1], line.text[2:-1].rstrip(BLANKS)
            return Symbol(name, kind_of(self._file.tiles_in()[character]), line.span, span, character)
        values = " ".join(word.text for word in line.words[1:])
        return Symbol(line.name, Kind.PROPERTY, line.span, line.words[0].span, values)

    def folds(self) -> list[Span]:
        outline = self._file.outline
        spans = [section.span for section in outline.sections] + [room.span for room in outline.rooms]
        for kind, run in groupby(outline.lines, lambda line: line.kind):
            if kind in (*WITH_VALUES, LineKind.COMMENT):
                lines = list(run)
                spans.append(lines[0].span.to(lines[-1].comment or lines[-1].span))
        return sorted(spans)

    def links(self) -> list[Link]:
        """No directive names a parent, so the first tile from it leads there, as do names in comments."""
        file = self._file
        names = {name.lower(): name for name in file.neighbours.list() if name != file.source.id}
        found: list[Link] = []
        for comment in (line.comment for line in file.outline.lines if line.comment):
            matches = _FILE.finditer(file.source.text, comment.start, comment.end)
            mentions = (file.source.word(*match.span()) for match in matches)
            found += (Link(span, names[text.lower()]) for text, span in mentions if text.lower() in names)
        for parent in file.sources.keys() - {file.source.id}:
            inherited = [each for each in file.codes if file.home_of(each) == parent]
            if first := next(file.runs_of(inherited), None):
                found.append(Link(file.source.span(first.start, first.start + 1), parent))
        return sorted(found, key=lambda link: link.span)

    def tokens(self) -> list[Token]:
        found = [each for line in self._file.outline.lines for each in self._line_tokens(line)]
        for room in self._file.outline.rooms:
            found += tile_tokens(room.text, self._file.tiles_in(room.section))
        return sorted(found)

    def _line_tokens(self, line: LvlLine) -> Iterator[Token]:
        if line.kind in _HEADS:
            yield Token(line.start, line.words[0].end if line.words else line.start + 2, _HEADS[line.kind])
        for number, (text, span) in enumerate(line.words[1:], start=1):
            kind = Kind.NAME if line.kind is LineKind.TILE_CODE and number == 2 else Kind.NUMBER
            is_code = line.kind is LineKind.TILE_CODE and span.end == line.end
            yield Token.of(span, kind_of(self._file.tiles_in()[text]) if is_code else kind)
        if line.comment:
            yield Token.of(line.comment, Kind.COMMENT)

    def formatted(self) -> str | None:
        """Trims lines, leaves one blank line of several, and puts the values of directives in a column."""
        outline = self._file.outline
        if outline.errors:
            return None
        runs = groupby(outline.lines, lambda line: line.kind)
        texts = (text for _, run in runs for text in _laid_out(outline.source, list(run)))
        # A run of blank lines is one `Line`, and stays only between two others.
        lines = [(text, line.end) for text, line in zip(texts, outline.lines, strict=True)]
        filled = [number for number, (text, _) in enumerate(lines) if text]
        return joined_lines(outline.source, lines[filled[0] : filled[-1] + 1] if filled else ())


def _room_symbol(room: Room) -> Symbol:
    detail = ", ".join(["{}x{}".format(*room.size), *filter(None, sorted(room.flags))])
    return Symbol(f"Room {room.number}", Kind.NAME, room.span, room.rows[0].span, detail)


def _laid_out(source: Source, lines: Sequence[LvlLine]) -> Iterator[str]:
    texts = [line.text for line in lines]
    if lines[0].kind in WITH_VALUES:
        heads = [line.text.replace("\t", " ").partition(" ")[0] for line in lines]
        texts = [f"{head} {_value(line)}" for head, line in zip(_padded(heads), lines, strict=True)]
    for text, line in zip(_padded(texts), lines, strict=True):
        yield f"{text}  {source.read(line.comment)}".lstrip(BLANKS) if line.comment else text.rstrip(BLANKS)


def _value(line: LvlLine) -> str:
    values = line.words[-1:] if line.kind is LineKind.TILE_CODE else line.words[1:]
    return (", " if line.kind is LineKind.CHANCE else " ").join(word.text for word in values)


def _padded(texts: Sequence[str]) -> list[str]:
    width = min(max(map(len, texts)), _WIDEST_COLUMN)
    return [text.ljust(width) for text in texts]
