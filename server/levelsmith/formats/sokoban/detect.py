"""Finds the boards in a text. Every nameless file imports this module, so it stays light."""

import re
from collections.abc import Iterator

from levelsmith.text.source import ROW_END, Source

# A tab or a no-break space is no tile, but a line that is full of them was still meant as a row.
_TILES = r"#@+$*._ \t\xa0\-"
_END = r"[ \t]*+(?![^\r\n])"
_HAS_A_WALL = r"(?=[^#\r\n]*+#|[-_ \t]*+\*)"
_ROW = rf"{_HAS_A_WALL}[{_TILES}]++{_END}"
_NUMBER = rf"[; \t]*+# ?[0-9]++{_END}"
_NEARLY_A_ROW = rf"(?!{_NUMBER}){_HAS_A_WALL}[{_TILES}]*+(?:[^{_TILES}\r\n][{_TILES}]*+){{1,2}}+{_END}"
_PACKED = r"#@+$*._()|0-9\-"
RUN_LENGTH_ROW = (
    rf"[ \t]*+(?=[^#\r\n]*+#)(?=[^\r\n]*?(?:[0-9][-#@+$*._(]|#\|[-_0-9]*+#))"
    rf"(?:[{_PACKED}]++|(?=[^|\r\n]*+\|)[ {_PACKED}]++)(?<=[#*|)]){_END}"
)
_ANY_ROW, _BREAK = f"(?>{_ROW}|{RUN_LENGTH_ROW})", f"(?>{ROW_END.pattern})"
_BOARD = rf"(?<![^\r\n]){_ANY_ROW}(?:{_BREAK}(?:(?!{_ANY_ROW}){_NEARLY_A_ROW}{_BREAK})*+{_ANY_ROW})*+"


def boards(source: Source) -> Iterator[re.Match[str]]:
    """Yields each run of rows. A line between two of them may have a stray character or two."""
    return re.finditer(_BOARD, source.text)


def is_collection(source: Source) -> bool:
    """The first board has one player, and as many boxes as targets."""
    board = next((found[0] for found in boards(source)), "")
    players, boxes, targets = (sum(map(board.count, tiles)) for tiles in ("@+", "$*", ".*+"))
    return players == 1 and boxes == targets > 0


def is_surely_collection(source: Source) -> bool:
    """Other games use these characters too, so no content is enough for a file that nobody chose."""
    return False
