"""How a game's files spell their rows: what is a cell, what is a row, and what is neither."""

from dataclasses import dataclass
from enum import Enum

from levelsmith.errors import SettingError
from levelsmith.text.source import LINE_BREAK


class Cells(Enum):
    CHARACTERS = "characters"
    WORDS = "words"
    CSV = "csv"
    TILED = "tiled"


class Rows(Enum):
    QUOTED = "quoted"
    BRACKETED = "bracketed"


@dataclass(frozen=True)
class Notation:
    cells: Cells = Cells.CHARACTERS
    """A cell is one character, a word, a value between commas, semicolons or tabs, or a Tiled map's."""
    after: str | None = None
    """Nothing is a row up to the first line that, without the blanks round it, is exactly this."""
    skip: tuple[str, ...] = ()
    """A line that starts with one of these is no row."""
    prefix: str | None = None
    """Only lines that start with this are rows, and it is not part of them."""
    rows: Rows | None = None
    """The level stands in source code: a row is a line with one quoted string, or one list in brackets."""
    pad: str | None = None
    """Short rows are filled up with this tile."""
    many: bool = False
    """A file holds several levels. Blank lines, and lines that are no rows, part them."""

    def check_notation(self) -> None:
        """Refuses keys that no file could satisfy."""
        for key, texts in (("after", [self.after]), ("skip", self.skip), ("prefix", [self.prefix])):
            if any(text is not None and (not text or LINE_BREAK.search(text)) for text in texts):
                raise SettingError(key, "must be some text of one line")
        for key in ("after", "skip", "prefix", "rows", "pad", "many"):
            if self.cells is Cells.TILED and getattr(self, key) != getattr(Notation, key):
                raise SettingError(key, 'is for rows of text, and does not go with cells = "tiled"')
        if self.rows is Rows.BRACKETED and self.cells is not Cells.CSV:
            raise SettingError("rows", 'is "bracketed", which needs cells = "csv"')

    def can_spell(self, spelling: str) -> bool:
        if LINE_BREAK.search(spelling):
            return False
        if self.cells is Cells.TILED:
            return True
        if self.cells is Cells.CSV:
            return spelling == spelling.strip() and set(spelling).isdisjoint(',;\t"')
        return len(spelling) == 1 if self.cells is Cells.CHARACTERS else spelling.split() == [spelling]

    @property
    def what_a_tile_is(self) -> str:
        """Why `can_spell` refuses a spelling."""
        if self.cells is Cells.CSV:
            return "a tile is one value, with no separator or quotation mark in it and no blank round it"
        if self.cells is Cells.WORDS:
            return "a tile is one word, with no blank in it"
        return 'a tile is one character, and not a line break; for longer ones, set cells to "words" or "csv"'
