"""What an editor can ask of a grid."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice

from levelsmith.formats.editor import Completion, Editor, Hint, Hover, Kind, Name, SeedSearch, Symbol, Token
from levelsmith.formats.grid import picture, wording
from levelsmith.formats.grid.generate import Outcome, World
from levelsmith.formats.grid.legend import Meaning, visible
from levelsmith.formats.grid.level import GridLevel
from levelsmith.formats.grid.reading import Reading
from levelsmith.scene.scene import Scene
from levelsmith.text.phrases import count, percentage
from levelsmith.text.source import LINE_BREAK
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.kinds import TileKind

_MOST_USES = 10_000
"""An editor asks for them whenever the cursor rests."""
_MOST_SYMBOLS = 200
"""Of one tile."""
_LARGEST_TO_EXPLORE = 20_000
"""In cells. A hover must not wait for a long search."""
_LANDMARKS = (TileKind.START, TileKind.EXIT, TileKind.ITEM)


class GridEditor(Editor):
    def __init__(self, reading: Reading, world: World | None, *, has_dice: bool) -> None:
        self._reading = reading
        self._source = reading.source
        self._meanings = reading.legend.meanings
        self._world = world
        self._has_dice = has_dice

    def hover(self, offset: int) -> Hover | None:
        reading, cell = self._reading, self._reading.cell_at(offset)
        if cell is None:
            return None
        spelling = self._source.text[offset]
        meaning = self._meanings.get(spelling)
        if meaning is None:
            about = [f"[{reading.key}.tiles] in levelsmith.toml does not have it."]
        else:
            about = [self._about(meaning), self._about_cell(cell, meaning)]
        name = meaning.name if meaning else "unknown tile"
        return Hover(reading.span_of(cell), f"{visible(spelling)} = {name}", about)

    def completions(self, offset: int) -> Sequence[Completion]:
        reading, here = self._reading, self._source.span(offset, offset)
        offers = []
        if not self._source.line(self._source.position(offset).line) and not reading.is_too_large:
            row, size = _escaped(reading.legend.empty) * reading.width, reading.options.size
            if size and not reading.rows:
                rows = "\n".join([row] * size[1])
                offers.append(
                    Completion(here, "blank level", Kind.KEYWORD, "{}x{}".format(*size), f"$0{rows}")
                )
            elif row:
                offers.append(
                    Completion(here, "blank row", Kind.KEYWORD, count(reading.width, "tile"), f"$0{row}")
                )
        for spelling, meaning in self._meanings.items():
            label, detail = visible(spelling), f"{meaning.summary} ({meaning.kind.value})"
            snippet = None if label == spelling else spelling
            offers.append(Completion(here, label, _kind(meaning), detail, snippet))
        return offers

    def name_at(self, offset: int) -> Name | None:
        reading = self._reading
        cell = reading.cell_at(offset) or reading.cell_at(offset - 1)
        if cell is None:
            return None
        uses = islice(reading.cells_of(reading.rows[cell[1]][cell[0]]), _MOST_USES)
        return Name(reading.span_of(cell), [], list(map(reading.span_of, uses)))

    def symbols(self) -> Sequence[Symbol]:
        """What a designer looks for in a wide level: starts, exits and items."""
        reading, symbols = self._reading, []
        for meaning in reading.legend.of_kind(*_LANDMARKS):
            for cell in islice(reading.cells_of(meaning.spelling), _MOST_SYMBOLS):
                span = reading.span_of(cell)
                name = meaning.name.strip() or meaning.kind.value
                symbols.append(Symbol(name, _kind(meaning), span, span, "{},{}".format(*cell)))
        return sorted(symbols, key=lambda symbol: symbol.span)

    def tokens(self) -> Iterator[Token]:
        kinds = {spelling: _kind(meaning) for spelling, meaning in self._meanings.items()}
        for start, row in zip(self._reading.starts, self._reading.rows, strict=True):
            for kind, run in groupby(row, kinds.get):
                end = start + len(list(run))
                if kind:
                    yield Token(start, end, kind)
                start = end

    def hints(self) -> Iterable[Hint]:
        reading = self._reading
        for y, row in enumerate(reading.rows):
            if len(row) != reading.width:
                yield Hint(reading.row_span(y).end, f"{len(row):,} of {count(reading.width, 'tile')}")
            elif y == 0:
                yield Hint(reading.row_span(y).end, ", ".join(self._facts()))

    def seed_search(self, offset: int) -> SeedSearch | None:
        cell, world = self._reading.cell_at(offset), self._world
        if cell is None or world is None:
            return None
        place = world.board.place(cell)
        if not 0 < world.meaning_at(place).chance < 1:
            return None

        def accepts(level: GridLevel) -> bool:
            return place not in level.outcome.missing

        return SeedSearch("Generate with this tile", accepts)

    def close_up(self, offset: int) -> Scene | None:
        """Only while there is no level to show."""
        return picture.as_written(self._reading) if self._world is None else None

    def formatted(self) -> str | None:
        if self._world is None:
            return None
        reading, text = self._reading, self._source.text
        ends = (LINE_BREAK.search(text, start) for start in reading.starts)
        lines = zip(reading.rows, ends, strict=True)
        return "".join(row + (end[0] if end else self._source.newline) for row, end in lines)

    @cached_property
    def _only_outcome(self) -> Outcome | None:
        """Where the dice have no say, and the player's fate is quick to learn."""
        world = self._world
        if world and world.player and not self._has_dice and len(self._reading.cells) <= _LARGEST_TO_EXPLORE:
            return next(world.outcomes([0]))
        return None

    def _facts(self) -> Iterator[str]:
        reading, outcome = self._reading, self._only_outcome
        yield f"{reading.width}x{len(reading.rows)}"
        if items := sum(reading.uses[each.spelling] for each in reading.legend.of_kind(TileKind.ITEM)):
            yield count(items, "item")
        if outcome and outcome.moves is not None:
            yield f"{count(outcome.moves, 'move')} to {wording.goal(outcome.world)}"

    def _about(self, meaning: Meaning) -> str:
        player, kind = self._reading.options.player, meaning.kind
        sentences = [f"Kind: {kind.value}."]
        if player and player.has_gravity:
            sentences.append(kind.effect)
        elif player:
            blocks = kind in (TileKind.SOLID, TileKind.HAZARD)
            sentences.append("The player cannot enter it." if blocks else TileKind.OPEN.effect)
        if meaning.chance < 1:
            sentences.append(f"It appears {percentage(meaning.chance)} of the time, and is otherwise empty.")
        return " ".join(sentences)

    def _about_cell(self, cell: Cell, meaning: Meaning) -> str:
        allowance, outcome = wording.allowance(meaning), self._only_outcome
        text = (
            "Cell {},{}. ".format(*cell)
            + f"The level has {self._reading.uses[meaning.spelling]:,} of this tile"
        )
        text += f", and must have {allowance}." if allowance else "."
        if outcome and outcome.crossing.starts and outcome.board.is_free(place := outcome.board.place(cell)):
            text += f" The player {'can' if place in outcome.everywhere.reached else 'cannot'} get here."
        return text


def _kind(meaning: Meaning) -> Kind:
    return Kind[meaning.kind.name]


def _escaped(spelling: str) -> str:
    """For a snippet."""
    return f"\\{spelling}" if spelling in "\\$}" else spelling
