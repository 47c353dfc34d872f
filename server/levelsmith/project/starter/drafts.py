"""A text file seen as rows of characters, before anything is known of its tiles."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

_MOST_TILES_IF_RAGGED = 12
_WORD = re.compile(r"[^\W\d_]*[a-z][^\W\d_]*")


@dataclass(frozen=True)
class Draft:
    path: PurePath
    """From the folder that the configuration goes in."""
    lines: Sequence[str]
    """Those that are not empty."""

    def rows(self, blanks: str) -> list[str]:
        """As they are read if these blanks are no tiles."""
        return [row for line in self.lines if (row := line.rstrip(blanks))]

    def size(self, blanks: str) -> tuple[int, int]:
        rows = self.rows(blanks)
        return max(lengths := Counter(map(len, rows)), key=lengths.__getitem__, default=0), len(rows)

    def evenness(self, blanks: str) -> float:
        """The share of rows that have the commonest length."""
        lengths = Counter(map(len, self.rows(blanks)))
        return max(lengths.values()) / lengths.total() if lengths else 0

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter("".join(self.rows(" \t")))

    def needs(self, blank: str) -> bool:
        """Whether a space or a tab is a tile: it stands inside a row, or it makes the rows equally long."""
        return blank in self.uses or self.evenness(" \t".replace(blank, "")) > self.evenness(" \t")

    @property
    def is_grid(self) -> bool:
        """Its rows are mostly of one length, or it is made of a few characters used over and over."""
        if len(self.rows(" \t")) < 2 or self._is_prose:
            return False
        if max(self.evenness(""), self.evenness(" \t")) > 0.6:
            return True
        return len(self.uses) <= min(_MOST_TILES_IF_RAGGED, self.uses.total() // 4)

    @property
    def _is_prose(self) -> bool:
        """Most of it is words, and no character is as common as a level's background."""
        in_words = sum(len(word) for line in self.lines for word in _WORD.findall(line) if len(set(word)) > 2)
        return 2 * in_words > self.uses.total() > 4 * max(self.uses.values())
