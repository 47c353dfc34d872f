"""Finds the boards in a text. Every nameless file imports this module, so it stays light."""

import re
from collections.abc import Iterator

from levelsmith.formats.sokoban.runs import BrokenRunError, TooManyCellsError, unpacked
from levelsmith.text.source import LINE_END, LINE_START, ROW_END, Source, Span

AS_SIGNS = str.maketrans("pPbB", "@+$*")
"""SOK files may spell the player and the boxes as letters."""

# A tab or a no-break space is no tile, but a line that is full of them was still meant as a row.
_SIGNS = r"#@+$*._ \t\xa0\-"
_TILES, _STRAY = f"[{_SIGNS}pPbB]*", rf"[^{_SIGNS}pPbB\r\n]"
_FLOORS, _TEXT, _TO_A_WALL = r"[-_ \t]*", r"[^\r\n]*", r"[^#\r\n]*#"
_BREAK = f"(?:{ROW_END.pattern})"

_PACKED = r"#@+$*._()|0-9pPbB\-"
_RUN_LENGTH_ROW = (
    rf"(?={_TO_A_WALL})(?={_TEXT}?(?:[0-9][-#@+$*._(]|#\|[-_0-9]*#))[ \t]*(?![ \t])"
    rf"(?:[{_PACKED}]+|(?=[^|\r\n]*\|)[ {_PACKED}]+)(?<=[#*B|)])(?:[-_0-9]*[-_])?[ \t]*"
)
_ROW_OF_SIGNS = rf"(?={_TO_A_WALL}|{_FLOORS}\*)[{_SIGNS}]+"
_ROW_WITH_LETTERS = f"{_FLOORS}[#*B]{_TILES}[#*B]{_FLOORS}"
_ROW = f"(?:{_ROW_OF_SIGNS}|{_ROW_WITH_LETTERS}|{_RUN_LENGTH_ROW}){LINE_END}"

_NO_COMMENT = rf"(?![ \t]*(?:;|##? ?[0-9]+[ \t]*{LINE_END}))"
_ROW_WITHOUT_WALLS = rf"(?=[ \t]*\S)[{_SIGNS}]+"
_DAMAGED_ROW = (
    rf"{_NO_COMMENT}(?={_TO_A_WALL})"
    rf"(?:{_TILES}(?:{_STRAY}{_TILES}){{0,2}}|{_FLOORS}#{_TEXT}#[ \t]*|{_FLOORS}###{_TEXT}|[ {_PACKED}]+)"
)
# Titles such as "## A" stand above a board, so there a stray character must touch a wall.
_DAMAGED_FIRST_ROW = (
    rf"{_NO_COMMENT}(?={_TO_A_WALL}{_TO_A_WALL}){_TILES}"
    rf"(?:(?:(?<=#){_STRAY}|{_STRAY}(?=#)){_TILES}){{1,2}}(?={_BREAK}{_ROW})"
)
_START = f"{LINE_START}(?:{_ROW}|{_DAMAGED_FIRST_ROW})"
_END = rf"{_BREAK}(?!{_ROW}|(?:{_ROW_WITHOUT_WALLS}|{_DAMAGED_ROW}){LINE_END})|\Z"


def boards(source: Source) -> Iterator[Span]:
    """Yields the rows of each board, with the damaged rows that touch them."""
    text, offset = source.text, 0
    find_start, find_end = re.compile(_START).search, re.compile(_END).search
    while (start := find_start(text, offset)) and (end := find_end(text, start.end())):
        offset = end.end()
        rows = _without_last_floors(text[start.start() : end.start()])
        if not _is_ornament(rows):
            yield source.span(start.start(), start.start() + len(rows))


def _without_last_floors(rows: str) -> str:
    """A line of dashes is an empty row only inside a board."""
    last_break = ROW_END.search(rows, len(rows.rstrip("-_ \t\r\n")))
    return rows[: last_break.start()] if last_break else rows


def _is_ornament(rows: str) -> bool:
    """Says whether rows are a rule across the page, or the frame round a heading."""
    if any(piece in rows for piece in "@$+"):
        return False
    is_rule = not rows.strip("#*-_. \t")
    has_words = re.search(r" [^\W\d_pPbB]{2}", rows) is not None
    return is_rule or has_words or not rows.strip("*-_. \t\r\n")


def is_packed(source: Source, board: Span) -> bool:
    """Says whether any row of a board is run-length encoded."""
    text = source.read(board)
    has_marks = re.search("[0-9|]", text) is not None
    return has_marks and re.search(f"{LINE_START}{_RUN_LENGTH_ROW}{LINE_END}", text) is not None


def is_xml(source: Source) -> bool:
    return re.match(r"\s*<(\?xml|SokobanLevels)", source.text) is not None


def is_collection(source: Source) -> bool:
    """The first board has one player, and as many boxes as targets."""
    if is_xml(source):
        return "<SokobanLevels" in source.text
    board = next((_tiles_of(source, each) for each in boards(source)), "").translate(AS_SIGNS)
    players, boxes, targets = (sum(map(board.count, tiles)) for tiles in ("@+", "$*", "+*."))
    return players == 1 and boxes == targets > 0


def _tiles_of(source: Source, board: Span) -> str:
    if not is_packed(source, board):
        return source.read(board)
    try:
        return "".join(source.text[offset] for row in unpacked(source, board) for offset in row)
    except (BrokenRunError, TooManyCellsError):
        return ""


def is_surely_collection(source: Source) -> bool:
    """Other games use these characters too, so no content is enough for a file that nobody chose."""
    return False
