"""Finds the levels of a game, and reads each as the engine does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from levelsmith.kit.game.collection import LevelText
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.own import Definition
from levelsmith.kit.puzzlescript.options import PuzzleOptions
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import TOO_LARGE
from levelsmith.play.puzzlescript.engine.machine import background_of
from levelsmith.play.puzzlescript.syntax.lines import Outline
from levelsmith.text.source import Source, Word
from levelsmith.tilemap.textgrid import CharacterGrid


class PuzzleMap(WrittenMap):
    """The first row gives the width. A longer row is cut, and a shorter one repeats its last character."""

    def __init__(
        self, name: str, text: CharacterGrid, definition: Definition[PuzzleOptions], *, is_sound: bool
    ) -> None:
        super().__init__(name, text, definition)
        self.game = definition.table.game
        self._is_sound = is_sound
        if len(text.lengths) > 1:
            self.rows = [row.ljust(self.width, row[-1])[: self.width] for row in text.rows]
            self.uses = Counter("".join(map("".join, self.rows)))

    def _right_width(self) -> int:
        return len(self.text.rows[0])

    @property
    def is_readable(self) -> bool:
        return self._is_sound and not self.unknown


def level_texts(
    outline: Outline, definition: Definition[PuzzleOptions], *, is_sound: bool
) -> Iterator[LevelText]:
    """`is_sound` says whether the game above the levels can be played."""
    for is_row, lines in groupby(
        outline.lines("levels"), lambda line: bool(line.code.text and not line.message)
    ):
        if is_row:
            rows = [line.head for line in lines]
            read = partial(_read, outline.source, rows, definition, is_sound)
            yield LevelText(rows[0].span.to(rows[-1].span), read, dialect=str(is_sound))


def _read(
    source: Source, rows: Sequence[Word], definition: Definition[PuzzleOptions], is_sound: bool, name: str
) -> PuzzleMap | Violation:
    if len(rows) * max(len(row.text) for row in rows) > MAX_CELLS:
        message = f"the level has more than the limit of {MAX_CELLS:,} cells"
        return Violation(TOO_LARGE, Finding(rows[0].span, message))
    game, width = definition.table.game, len(rows[0].text)
    spellings = {glyph.lower(): glyph for glyph in game.glyphs}
    as_defined = {ord(each): spellings.get(each.lower(), each) for row in rows for each in set(row.text)}
    texts = [row.text.translate(as_defined) for row in rows]
    if game.backgrounds[1].bit_count() > 1:
        cells = [[game.glyphs.get(each, 0) for each in row.ljust(width, row[-1])[:width]] for row in texts]
        definition = replace(definition, table=replace(definition.table, ground=background_of(game, cells)))
    return PuzzleMap(
        name, CharacterGrid(source, texts, [row.start for row in rows]), definition, is_sound=is_sound
    )
