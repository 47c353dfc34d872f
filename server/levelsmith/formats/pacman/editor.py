"""Answers an editor's questions about a map file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import islice, pairwise

from levelsmith.errors import UsageError
from levelsmith.formats.pacman import settings
from levelsmith.formats.pacman.folder import MapFolder, map_name
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.settings import HEIGHT, MAPCHANGE, MAPSTART, SETTINGS, WIDTH
from levelsmith.formats.pacman.syntax import errors
from levelsmith.formats.pacman.syntax.lines import MapOption
from levelsmith.formats.pacman.tiles import EMPTY, FOODS, TILES, WALL, ZONES, Food
from levelsmith.kit.editor import Completion, Editor, Hint, Hover, Kind, Link, Name, Symbol, Token
from levelsmith.kit.tile_editor import tile_completions, tile_hover, tile_tokens
from levelsmith.lint.finding import Fix
from levelsmith.play.walk_search import UNREACHED
from levelsmith.text.characters import printable, quote
from levelsmith.text.edits import Edit, joined_lines
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import BLANKS, ROW_END, Span, Word
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile

_HALF_TYPED_NAME = re.compile(r"\w*")
_LONGEST_NAME = 80

_MAP_NAME = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_. -]{0,100}[A-Za-z0-9_])?")


class PacmanEditor(Editor):
    def __init__(self, subject: PacmanSubject) -> None:
        self._subject = subject
        self._model = subject.model
        self._drawing = drawing = subject.model.drawing
        self._measures = {WIDTH: drawing.width, HEIGHT: drawing.height}

    # Hover

    def hover(self, offset: int) -> Hover | None:
        if found := tile_hover(self._drawing, TILES, offset, self._tile_facts):
            return found
        marker = self._model.header.marker
        if marker and marker.span.holds(offset):
            meaning = "The options end here, and all that follows is the map."
            return Hover(marker.span, MAPSTART, [meaning, *self._measured(), *self._contents(*Food)])
        for option in self._model.options:
            if option.key and option.span.holds(offset):
                setting = SETTINGS[option.key]
                facts = [setting.meaning, *self._option_facts(option)]
                return Hover(option.span, setting.name, facts, f"{setting.name}={setting.placeholder}")
        return None

    def _tile_facts(self, cell: Cell, tile: Tile) -> Iterator[str]:
        if tile.spelling in ZONES:
            yield self._destination(int(tile.spelling))
        if tile.spelling in FOODS:
            yield " ".join(self._worth(FOODS[tile.spelling]))
        yield f"At [{cell[0]}, {cell[1]}]{'' if tile.spelling == WALL else self._distance(cell)}."

    def _worth(self, food: Food) -> Iterator[str]:
        """The game's defaults are not published, so none is shown."""
        score, turns = settings.score(food), settings.respawn_time(food)
        points, wait, every = map(self._model.number, (score, turns, settings.probability(food)))
        if points is not None:
            yield f"The {food.noun} scores {points:,}."
        if wait is not None:
            yield f"The {food.noun} comes back after {count(wait, 'turn')}."
        if unset := [key for key, value in ((score, points), (turns, wait)) if value is None]:
            yield f"The header sets no {listing(unset, 'or')}."
        if every and every > 1:
            yield f"One time in {every:,} it is a {food.noun} again, and otherwise a dot."

    def _distance(self, cell: Cell) -> str:
        maze = self._subject.maze
        if maze is None or not maze.respawns:
            return ""
        steps = maze.walk.distances[maze.board.place(cell)]
        if steps == UNREACHED:
            return ", where no respawn point has a way"
        return f", {count(steps, 'step')} from the nearest respawn point" if steps else ""

    def _destination(self, zone: int) -> str:
        served = self._model.served
        if zone >= len(served) or not served[zone].value.text:
            return "It leads nowhere: no mapchange line names a map for it."
        name = served[zone].value.text
        file = self._subject.folder.resolve(name)
        place = f"in the file {printable(file)}" if file else "which is not in this folder"
        return f"It leads to {printable(name[:_LONGEST_NAME])}, {place}."

    def _option_facts(self, option: MapOption) -> Iterator[str]:
        if option.key in self._measures:
            yield from self._measured()
        elif option.key != MAPCHANGE:
            yield from self._contents(Food(str(option.key).partition("_")[0]))
        elif option in self._model.served:
            zone = self._model.served.index(option)
            points = len(self._model.zones.get(zone, ()))
            yield f"This line serves zone {zone}, which has {count(points, 'point')} on the map."
            yield self._destination(zone)

    def _measured(self) -> Iterator[str]:
        if self._drawing.rows:
            yield f"As drawn, the map is {self._drawing.width:,} wide and {self._drawing.height:,} high."

    def _contents(self, *foods: Food) -> Iterator[str]:
        tiles = "".join(self._drawing.rows)
        totals = {food: sum(tiles.count(tile) for tile in FOODS if FOODS[tile] is food) for food in foods}
        if tiles:
            yield f"The map holds {listing([count(total, food.noun) for food, total in totals.items()])}."

    # Completion goes by the line at the cursor, which is seldom whole.

    def completions(self, offset: int) -> Iterable[Completion]:
        source, header = self._model.source, self._model.header
        line = source.line_at(offset)
        if offset > line.end:  # Between a CR and its LF.
            return ()
        is_below_marker = header.marker is None or header.marker.start < line.start
        if header.map_start is not None and offset >= header.map_start and is_below_marker:
            return self._tiles(source.span(offset, offset))
        equals = line.text.find("=")
        name = line.part(0, equals) if equals >= 0 else line
        if offset > name.end:
            value = _around(line.part(equals + 1), offset)
            return self._values(settings.spelling(name.text.strip(BLANKS)), value.span)
        word = _around(name, offset)
        return self._names(word.span, has_equals=equals >= 0) if _HALF_TYPED_NAME.fullmatch(word.text) else ()

    def _names(self, span: Span, *, has_equals: bool) -> Iterator[Completion]:
        header = self._model.header
        others = [option.key for option in self._model.options if not span.holds(option.name.start)]
        for name, setting in SETTINGS.items():
            if others.count(name) < (len(ZONES) if name == MAPCHANGE else 1):
                size = self._measures.get(name)
                snippet = f"{name}=${{1:{size}}}" if size else f"{name}=$0"
                yield Completion(span, name, Kind.PROPERTY, setting.meaning, None if has_equals else snippet)
        if not has_equals and (header.marker is None or span.holds(header.marker.start)):
            yield Completion(span, MAPSTART, Kind.KEYWORD, "Ends the options. The map follows.")
        if not has_equals and not others and header.map_start is None:
            snippet = "\n".join(errors.STARTER) + "$0"
            yield Completion(span, "new map", Kind.KEYWORD, "A small map to start from.", snippet)

    def _values(self, key: str | None, span: Span) -> Iterator[Completion]:
        world = self._subject.folder
        if key == MAPCHANGE:
            for file in (each for each in world.maps if each != span.source):
                # Two files that differ in their extension alone can only be told apart by it.
                name = map_name(file) if world.resolve(map_name(file)) == file else file
                yield Completion(span, name, Kind.FILE, printable(file))
        elif size := self._measures.get(str(key)):
            yield Completion(span, str(size), Kind.NUMBER, "As the map is drawn.")

    def _tiles(self, span: Span) -> Iterator[Completion]:
        yield from tile_completions((TILES[each] for each in TILES if each not in EMPTY + ZONES), span)
        for zone, option in enumerate(self._model.served):
            yield Completion(span, ZONES[zone], Kind.EXIT, f"zone point to {printable(option.value.text)}")

    # Structure

    def name_at(self, offset: int) -> Name | None:
        return _name_at(self._subject, offset)

    def symbols(self) -> Iterator[Symbol]:
        model, drawing = self._model, self._drawing
        zones = {option.span: f"{MAPCHANGE} {zone}" for zone, option in enumerate(model.served)}
        for option in model.header.options:
            name = zones.get(option.span) or option.key or option.name.text
            kind = Kind.FILE if option.key == MAPCHANGE else Kind.PROPERTY
            yield Symbol(name, kind, option.span, option.name.span, printable(option.value.text))
        points = []
        for zone, ((x, y), *_) in model.zones.items():
            span = drawing.span_of((x, y))
            points.append(Symbol(f"zone point {zone}", Kind.EXIT, span, span, f"at [{x}, {y}]"))
        if whole := self._map_span():
            size = f"{drawing.width} x {drawing.height}"
            yield Symbol(MAPSTART, Kind.HEADING, whole, model.map_heading, size, points)

    def _map_span(self) -> Span | None:
        if self._drawing.rows:
            return self._model.map_heading.to(self._drawing.row_span(self._drawing.height - 1))
        return self._model.map_heading if self._model.header.marker else None

    def folds(self) -> Iterator[Span]:
        options = self._model.header.options
        return filter(None, (options[0].span.to(options[-1].span) if options else None, self._map_span()))

    def links(self) -> Iterator[Link]:
        for option in self._model.served:
            if file := self._subject.folder.resolve(option.value.text):
                yield Link(option.value.span, file)

    def hints(self) -> Iterator[Hint]:
        for zone, option in enumerate(self._model.served):
            yield Hint(option.span.end, f"zone {zone}" + ("" if zone in self._model.zones else ", unused"))

    def tokens(self) -> Iterable[Token]:
        marker = self._model.header.marker
        header = [Token.of(marker.span, Kind.KEYWORD)] if marker else []
        for option in self._model.options:
            header.append(Token.of(option.name.span, Kind.PROPERTY))
            if option.value.text:
                other = Kind.NUMBER if option.value.text.isdigit() else Kind.STRING
                header.append(Token.of(option.value.span, Kind.FILE if option.key == MAPCHANGE else other))
        return merge(sorted(header), tile_tokens(self._drawing, TILES))

    # Changing the text

    def formatted(self) -> str | None:
        """Writes one `name=value` a line, spelt as the game does, without the blanks that mean nothing."""
        source, header = self._model.source, self._model.header
        is_broken = any(error.rule is not errors.JOINED_OPTIONS for error in self._model.errors)
        if is_broken or header.marker is None:
            return None
        words = [
            Word(f"{each.key or each.name.text}={each.value.text}", each.span) for each in header.options
        ]
        words.append(Word(MAPSTART, header.marker.span))
        lines = []
        for previous, word in pairwise([words[0], *words]):
            line_ends = list(islice(ROW_END.finditer(source.text, previous.end, word.start), 2))
            if len(line_ends) > 1:
                lines.append(("", line_ends[0].end()))
            lines.append((word.text, word.start))
        return joined_lines(source, [*lines, *zip(self._drawing.rows, self._drawing.starts, strict=True)])

    def rewrites(self, offset: int) -> Iterator[Fix]:
        """Offers to lower `x` and `y` to the map's size. `map-too-large` has the fix that raises them."""
        model = self._model
        spans = [model.settings[key].span for key in self._measures if key in model.settings]
        slack = {key: size for key, size in self._measures.items() if 0 < size < (model.number(key) or 0)}
        if slack and any(span.touches(offset) for span in spans):
            edits = tuple(Edit(model.settings[key].value.span, str(size)) for key, size in slack.items())
            sizes = ", ".join(f"{key}={size}" for key, size in slack.items())
            yield Fix(f"Shrink the level to its map: {sizes}", edits)


def _around(word: Word, offset: int) -> Word:
    """Returns a word without its blanks, but for those that reach to the cursor."""
    span = word.stripped().span if word.text.strip(BLANKS) else Span(word.span.source, offset, offset)
    return word.part(min(span.start, offset) - word.start, max(span.end, offset) - word.start)


# Names: a zone goes by its digit, and a map by its file's name.


def _name_at(subject: PacmanSubject, offset: int) -> Name | None:
    model = subject.model
    for x, y in filter(None, map(model.drawing.cell_at, (offset, offset - 1))):
        tile = model.drawing.rows[y][x]
        if tile in ZONES:
            return _zone(model, int(tile), model.drawing.span_of((x, y)))
    for zone, option in enumerate(model.served):
        if option.value.text and option.value.span.touches(offset):
            return _map(subject, option.value)
        if option.name.span.touches(offset):
            return _zone(model, zone, option.name.span)
    return None


def _zone(model: PacmanMap, zone: int, span: Span) -> Name:
    definitions = [option.name.span for option in model.served[zone : zone + 1]]
    uses = [model.drawing.span_of(cell) for cell in model.zones.get(zone, ())]
    return Name(span, definitions, uses, partial(_renumber, model, zone, uses))


def _renumber(model: PacmanMap, zone: int, points: Sequence[Span], digit: str) -> Sequence[Edit]:
    """A zone's number is the place of its mapchange line, so the lines change with the points."""
    if len(digit) != 1 or digit not in ZONES:
        advice = "to rename its map, rename that after `mapchange=`"
        raise UsageError(f"a zone's name is one digit, 0 to 9; {advice}")
    new, served = int(digit), model.served
    if new == zone:
        return ()
    if new in model.zones:
        raise UsageError(f"the map already has a zone point {new}")
    edits = [Edit(point, digit) for point in points]
    if zone >= len(served):
        return edits
    target = served[zone].value
    if new < len(served):
        return [*edits, Edit(served[new].value.span, target.text), Edit(target.span, served[new].value.text)]
    if skipped := [other for other in model.zones if len(served) <= other < new]:
        raise UsageError(f"give zone point {skipped[0]} its mapchange line first")
    lines = f"{model.source.newline}{MAPCHANGE}={target.text}" * (new + 1 - len(served))
    return [*edits, Edit(served[-1].span.after, lines)]


def _map(subject: PacmanSubject, mention: Word) -> Name:
    world = subject.folder
    file = world.resolve(mention.text)
    mentions = [
        other
        for other in _mentions(subject)
        if other.text == mention.text or (file is not None and world.resolve(other.text) == file)
    ]

    def rename(name: str) -> Sequence[Edit]:
        bare = _new_name(world, file, name)
        # A line that gave the extension keeps it.
        old = map_name(file) if file else mention.text
        return [Edit(other.span, bare + other.text[len(old) :]) for other in mentions]

    def move(name: str) -> Sequence[tuple[str, str]]:
        bare = _new_name(world, file, name)
        return [(file, bare + file[len(map_name(file)) :])] if file and bare != map_name(file) else []

    definitions = [Span(file, 0, 0)] if file else []
    return Name(mention.span, definitions, [other.span for other in mentions], rename, move)


def _mentions(subject: PacmanSubject) -> Iterator[Word]:
    yield from (option.value for option in subject.model.mapchanges)
    for file in subject.folder.maps:
        if file != subject.model.source.id:
            yield from subject.folder.mapchanges(file)


def _new_name(world: MapFolder, file: str | None, name: str) -> str:
    """Returns the name without the file's extension, if the user typed that."""
    bare = name.removesuffix(file[len(map_name(file)) :]) if file else name
    if not _MAP_NAME.fullmatch(bare) or bare[1:].endswith("MAPSTART"):
        raise UsageError(f"{quote(name)} cannot name a map: use ASCII letters, digits, `_` and `-`")
    if file is not None:
        # In any letter case, since the world may be copied to Windows.
        for other in world.files:
            if other != file and bare.lower() in (other.lower(), map_name(other).lower()):
                raise UsageError(f"the folder already has {quote(other)}")
    return bare
