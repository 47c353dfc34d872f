"""What BlockCode needs to know of one game: its tiles, and what a finished map must have."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.generators.blockcode.keywords import NEED_A_FORMAT, Keyword
from levelsmith.text.source import Source, Span, Word
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tile import Tile, Trait

if TYPE_CHECKING:
    from levelsmith.generators.learning.lesson import Lesson

Block = int
"""A tile's index in its dialect's `tiles`, so that a map is a string of bytes."""

SELECTOR_COLOR = "#a8a29e"
SELECTOR_MEANING = "A mark for commands to replace. Those that are left over become open cells."


class FailureEvent(NamedTuple):
    """A failure whose odds can be worked out, since the count of each block is enough to show it."""

    rule: str
    subject: int = 0
    """The offset of the command that failed, or the block that the rule is about."""


class Dialect(ABC):
    game: str
    """The game's name in messages."""
    tiles: Sequence[Tile]
    blocks: Sequence[Block]
    """The blocks that a file can name. The other tiles are only ever drawn."""
    open: Block
    """The block that leftover selectors become."""
    unreadable: Block
    """The block that stands in for a cell that is no tile."""
    selectors: Sequence[Block]
    waypoints: Sequence[Block] = ()
    """The blocks that `NextWaypoint` places in turn. They must be consecutive."""
    keywords: Sequence[Keyword] = tuple(keyword for keyword in Keyword if keyword not in NEED_A_FORMAT)
    codes: Mapping[Keyword, str] = {}
    """The keywords that the game writes as tiles of its own."""
    count_ceiling = 1
    """The count of a block beyond which more cells make no difference to any failure."""
    padding: tuple[Block, int] | None = None
    """The block that fills up short rows, and the least width to fill them to."""
    has_gravity = False
    sized_by: str | None = None
    """The table of `levelsmith.toml` that gives all maps one size, if any does."""
    has_verbatim_rows = False
    """Whether a space or a slash is a tile, so that rows can be neither indented nor commented."""

    @abstractmethod
    def block(self, word: str) -> Block | None:
        """Returns the block that a word of a command names."""

    @abstractmethod
    def cell(self, spelling: str) -> Block | None:
        """Returns the block that a cell of the map spells."""

    @abstractmethod
    def name(self, block: Block) -> str:
        """Returns a block as a command writes it."""

    @abstractmethod
    def spelling(self, block: Block) -> str:
        """Returns a block as a row of the map writes it."""

    @abstractmethod
    def read_rows(self, source: Source, lines: Sequence[Span]) -> TextGrid: ...

    @abstractmethod
    def write_row(self, blocks: Sequence[Block]) -> str: ...

    @abstractmethod
    def events_between(self, least: Sequence[int], most: Sequence[int]) -> list[FailureEvent]:
        """Returns the failures that may occur between two bounds on the counts; swapped, those that must."""

    @abstractmethod
    def deciding_blocks(self, event: FailureEvent) -> Sequence[Block]:
        """Returns the blocks whose counts decide whether a map has a failure."""

    def lesson(self, files: Sequence[Word]) -> "Lesson":
        """Returns what some quoted files teach. A dialect that has the keyword `Learn` overrides this."""
        raise NotImplementedError

    def example_files(self) -> Iterable[str]:
        """Returns paths that `Learn` could name."""
        return ()

    @cached_property
    def tile_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.name(each) for each in self.blocks if each not in self.selectors))

    @cached_property
    def cell_blocks(self) -> Sequence[Block]:
        """The blocks that a row of the map can spell."""
        return [block for block in self.blocks if self.cell(self.spelling(block)) == block]

    def guess(self, word: str, choices: tuple[str, ...], speller: Speller) -> str | None:
        completions = (each for each in choices if each.strip('"').lower().startswith(word.lower()))
        return (next(completions, None) if len(word) > 2 else None) or speller.nearest(word, choices)

    def guess_cell(self, spelling: str, speller: Speller) -> str | None:
        return self.guess(spelling, self.tile_names, speller)

    def alias(self, word: str) -> str | None:
        """Returns the word of the language for another that the game's players use."""
        return None

    def blocks_within(self, word: str) -> list[Block]:
        """Returns the blocks that can be made out in an unknown word, such as tiles typed with no space."""
        return []

    def first_with(self, trait: Trait) -> Block:
        """Returns a block for an example to show, or the open one if none has the trait."""
        return next((block for block in self.blocks if trait in self.tiles[block].traits), self.open)

    def noun(self, block: Block) -> str:
        """Returns a block as a sentence names it: "3 selector", "Rock"."""
        return f"{self.name(block)} selector" if block in self.selectors else self.name(block)

    def amount(self, number: str, block: Block) -> str:
        """Returns so many cells of a block: "4 cells of selector 1"."""
        what = f"selector {self.name(block)}" if block in self.selectors else self.name(block)
        return f"{number} {'cell' if number == '1' else 'cells'} of {what}"

    def highest_waypoint(self, counts: Sequence[int]) -> int:
        """Returns the number of the highest waypoint on a map, counting from 1, or 0 if there is none."""
        present = bytes(map(bool, counts[self.waypoints[0] : self.waypoints[-1] + 1]))
        return present.rfind(1) + 1

    def waypoint_number(self, keyword: Keyword, counts: Sequence[int]) -> int:
        """Returns the number that `NextWaypoint` or `SameWaypoint` asks for, which may be past the last."""
        return self.highest_waypoint(counts) + (keyword is Keyword.NEXT_WAYPOINT)

    def waypoint(self, number: int) -> Block:
        """Returns the first waypoint for 0 and 1, and the last for any number past it."""
        return self.waypoints[min(max(number, 1), len(self.waypoints)) - 1]


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def unquoted(word: str) -> str | None:
    is_quoted = len(word) > 1 and word[0] == word[-1] == '"'
    return re.sub(r'\\(["\\])', r"\1", word[1:-1]) if is_quoted else None
