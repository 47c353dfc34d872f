"""How a game's files spell their rows: what is a cell, what is a row, and what is neither."""

from dataclasses import dataclass
from enum import Enum

from levelsmith.errors import SettingError
from levelsmith.kit.game.layer_files import PATTERN
from levelsmith.text.source import LINE_BREAK

EACH_MEMBER = "*"


class Cells(Enum):
    CHARACTERS = "characters"
    WORDS = "words"
    CSV = "csv"
    TILED = "tiled"
    LDTK = "ldtk"
    GODOT = "godot"
    JSON = "json"


class Rows(Enum):
    QUOTED = "quoted"
    BRACKETED = "bracketed"


@dataclass(frozen=True)
class Notation:
    cells: Cells = Cells.CHARACTERS
    """How the levels are saved: as text in "characters", "words" or "csv", as "json", or by "tiled", "ldtk"
    or "godot".
    """
    after: str | None = None
    """The rows begin below the first line that says exactly this."""
    skip: tuple[str, ...] = ()
    """A line that starts with one of these, such as a comment, is not a row."""
    prefix: str | None = None
    """Only lines that start with this are rows, and it is not part of them."""
    rows: Rows | None = None
    """For levels in source code: each row is a "quoted" string or a "bracketed" list, on a line of its own.
    """
    pad: str | None = None
    """Short rows are filled up with this tile."""
    many: bool = False
    """A file holds several levels, separated by empty lines or by lines that are not rows."""
    layers: str | None = None
    """CSV files whose names differ only in {layer} are one level, as with "{level}_{layer}.csv"."""
    grid: str | None = None
    """The member of the JSON that holds the cells, such as "tiles" or "map.rows". In "*.rows",
    each member is a level."""

    @property
    def is_layered(self) -> bool:
        """Whether a level is layers of tiles and objects, and not just rows of text."""
        return self.layers is not None or self.cells not in (Cells.CHARACTERS, Cells.WORDS, Cells.CSV)

    def check_notation(self) -> None:
        """Refuses keys that no file could satisfy."""
        for key, texts in (("after", [self.after]), ("skip", self.skip), ("prefix", [self.prefix])):
            if any(text is not None and (not text or LINE_BREAK.search(text)) for text in texts):
                raise SettingError(key, "must be some text of one line")
        for key in ("after", "skip", "prefix", "rows", "pad", "many"):
            if self.is_layered and getattr(self, key) != getattr(Notation, key):
                other = "layers" if self.layers else f'cells = "{self.cells.value}"'
                raise SettingError(key, f"is for rows of text, and does not go with {other}")
        if self.layers is not None and self.cells is not Cells.CSV:
            raise SettingError("layers", 'needs cells = "csv"')
        if self.layers is not None and not PATTERN.fullmatch(self.layers):
            raise SettingError(
                "layers", 'must be a file\'s name with {layer} in it, as in "{level}_{layer}.csv"'
            )
        if self.grid is not None and self.cells is not Cells.JSON:
            raise SettingError("grid", 'needs cells = "json"')
        if self.cells is Cells.JSON and not self.grid:
            raise SettingError("grid", 'is missing; it names the member with the cells, as in grid = "tiles"')
        if self.rows is Rows.BRACKETED and self.cells is not Cells.CSV:
            raise SettingError("rows", 'is "bracketed", which needs cells = "csv"')

    def can_spell(self, spelling: str) -> bool:
        if LINE_BREAK.search(spelling):
            return False
        if self.is_layered:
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
