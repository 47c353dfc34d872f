"""A text file with a guess at which of its lines are rows, and at what a cell is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from pathlib import PurePath
from statistics import median

from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells, Notation, Rows
from levelsmith.kit.game.rows import cells_of
from levelsmith.sheets.cutter import DECLARATION
from levelsmith.tasks.starter.trial import Trial
from levelsmith.text.source import ROW_END, Source

_MOST_TILES_IF_RAGGED = 12
_MOST = 0.6
"""A habit is that of a file if more than this share of its lines have it."""
_SMALLEST_IN_CODE = 3
_MOST_NUMBERS_IN_A_HEADER = 6
_SIZE = re.compile("[0-9]{1,4}")
_WORD = re.compile(r"[^\W\d_]*[a-z][^\W\d_]*")
_COMMENT = re.compile(r"\s*(;+|//+|[-#%!]+(?= +[^\W\d_]{2}))\s*\w")
_LABEL = re.compile(r"\W{0,3}\s*([^\W\d_]{3,})[\w-]*(\s*[:=]|\s+\w|\W?\s*$)")
_PREFIX = re.compile(r"[^\W\d]\w{0,11} ?[:=] ?")
_NUMBER = re.compile(r"-?[0-9]+")
_VALUE = re.compile(r"[\w:+-]{0,16}|\S{1,2}")

Row = Sequence[str]


@dataclass(frozen=True)
class Draft:
    path: PurePath
    """From the folder that the configuration goes in."""
    source: Source
    notation: Notation
    """Only the keys that one file can settle: `cells`, `rows` and `prefix`."""
    rows: Sequence[str] = ()
    header: Sequence[str] = ()
    """The lines above the first row that would be taken for rows too."""
    remarks: Sequence[str] = ()
    """The lines further down that would be taken for rows too."""
    is_grid: bool = True
    """False for a file that is prose or data, unless it is a damaged level of some game."""

    @property
    def text_of_rows(self) -> list[str]:
        return [row.removeprefix(self.notation.prefix or "") for row in self.rows]


def draft_of_code(path: PurePath, source: Source) -> Draft | None:
    """Finds the lists in source code that are maps. Its other lists become remarks."""
    for notation in (Notation(rows=Rows.QUOTED), Notation(Cells.CSV, rows=Rows.BRACKETED)):
        rows: list[str] = []
        header: list[str] = []
        remarks: list[str] = []
        blanks = " " if notation.rows is Rows.QUOTED else ""
        for written in Trial(replace(notation, many=True), blanks).maps(source):
            lines = lines_of(written)
            is_large = min(len(lines), written.width) >= _SMALLEST_IN_CODE
            is_map = is_large and _is_grid(written.rows, notation.cells) and _has_a_background(written.rows)
            if is_map:
                rows += lines
            else:
                (remarks if rows else header).extend(lines)
        if rows:
            return Draft(path, source, notation, rows, header, remarks)
    return None


def draft_of_text(path: PurePath, source: Source) -> Draft:
    lines = ROW_END.split(source.text)
    if prefix := _prefix_of(lines):
        marked = [line if line.startswith(prefix) else "" for line in lines]
        draft = _draft_of_lines(path, source, [line.removeprefix(prefix) for line in marked])
        rest = _draft_of_lines(path, source, ["" if line.startswith(prefix) else line for line in lines])
        is_beside_a_map = (
            rest.is_grid and len(rest.rows) > len(draft.rows) and not any(map(_is_wordy, rest.rows))
        )
        if draft.is_grid and not (draft.header or draft.remarks or is_beside_a_map):
            rows = [prefix + row for row in draft.rows]
            return replace(draft, notation=replace(draft.notation, prefix=prefix), rows=rows)
    draft = _draft_of_lines(path, source, lines)
    has_lists = sum(line.lstrip().startswith(("'", '"', "[", "{")) for line in draft.rows) > 2
    is_listed = has_lists and sum(line.rstrip().endswith(",") for line in draft.rows) > 1
    return (draft_of_code(path, source) if is_listed else None) or draft


def lines_of(written: WrittenMap) -> list[str]:
    """Returns the whole line of each row."""
    source = written.text.source
    return [source.line(source.position(start).line) for start in written.text.starts]


def evenness(rows: Sequence[Row]) -> float:
    """Returns the share of rows that have the commonest length."""
    lengths = Counter(map(len, rows))
    return max(lengths.values()) / lengths.total() if lengths else 0


def _prefix_of(lines: Sequence[str]) -> str | None:
    """Returns the label that starts the most lines which follow one with the same label."""
    labels = (found[0] if (found := _PREFIX.match(line)) else "" for line in lines)
    repeats: Counter[str] = Counter()
    for label, run in groupby(labels, str.rstrip):
        alike = list(run)
        if label and len(alike) > 1:
            repeats[min(alike)] += len(alike)
    commonest = max(repeats, key=repeats.__getitem__, default=None)
    return commonest.rstrip() if commonest and commonest.rstrip() in repeats else commonest


def _draft_of_lines(path: PurePath, source: Source, lines: Sequence[str]) -> Draft:
    written = [line for line in lines if line.strip()]
    cells = _guess_cells([line for line in written if not _is_wordy(line)] or written, path)
    if cells is Cells.CSV:
        lines = [line if line.strip(" ,;\t") and not DECLARATION.match(f"{line}\n") else "" for line in lines]
    cut = [cells_of(line, cells) for line in lines]
    verdicts = list(_which_are_rows(lines, cut))
    first = verdicts.index(True) if True in verdicts else 0
    rows = [line for line, is_row in zip(lines, verdicts, strict=True) if is_row]
    others = [(n, line) for n, line in enumerate(lines) if line.strip() and not verdicts[n]]
    runs = groupby(range(len(lines)), verdicts.__getitem__)
    blocks = [[cut[n] for n in run] for is_row, run in runs if is_row]
    in_grids = sum(len(block) for block in blocks if _is_grid(block, cells))
    prose = sum(len(line) for _, line in others if not _COMMENT.match(line))
    is_mostly_rows = 4 * sum(map(len, rows)) > prose
    return Draft(
        path,
        source,
        Notation(cells),
        rows,
        [line for n, line in others if n < first],
        [line for n, line in others if n > first],
        is_mostly_rows and in_grids > _MOST * len(rows),
    )


def _guess_cells(lines: Sequence[str], path: PurePath) -> Cells:
    def most(verdicts: Iterator[bool]) -> bool:
        return sum(verdicts) > _MOST * len(lines)

    def is_csv(line: str) -> bool:
        values = cells_of(line, Cells.CSV)
        return len(values) > 1 and all(map(_VALUE.fullmatch, values)) and values.count("") <= 1

    def is_spaced(line: str) -> bool:
        words = line.split()
        is_regular = len(set(map(len, words))) == 1 and " ".join(words) == line.strip()
        return len(words) > 1 and (is_regular or all(map(_NUMBER.fullmatch, words)))

    lines = lines[:200]
    if path.suffix.lower() in (".csv", ".tsv") and most(len(cells_of(line, Cells.CSV)) > 1 for line in lines):
        return Cells.CSV
    # Where a comma or a blank is a tile, some row as long as the others has none.
    usual = median(len(line.rstrip()) for line in lines) if lines else 0
    full = [line for line in lines if len(line.rstrip()) >= usual]
    if most(map(is_csv, lines)) and all(len(cells_of(line, Cells.CSV)) > 1 for line in full):
        return Cells.CSV
    words = [line.split() for line in lines]
    is_named = evenness(words) == 1 and all(len(row) > 2 and all(map(str.isalnum, row)) for row in words)
    is_words = (is_named or most(map(is_spaced, lines))) and all(len(line.split()) > 1 for line in full)
    return Cells.WORDS if is_words else Cells.CHARACTERS


def _is_wordy(line: str) -> bool:
    label = _LABEL.match(line)
    return bool(_COMMENT.match(line) or (label and len(set(label[1])) > 2))


def _which_are_rows(lines: Sequence[str], cut: Sequence[Row]) -> Iterator[bool]:
    """A row is as long as its neighbours, or else is made of the tiles of those that are."""
    lengths = [0, *map(len, cut), 0]
    alike = [
        (lengths[n] == len(row)) + (lengths[n + 2] == len(row)) if row else 0 for n, row in enumerate(cut)
    ]
    plain = [bool(line.strip()) and not _is_wordy(line) for line in lines]
    # A header may give the width and the height on a line each.
    wide = any(len(row) > 6 for row, is_plain in zip(cut, plain, strict=True) if is_plain)
    paired = list(map(bool, alike))
    sure = [plain[n] and paired[n] and (len(row) > 3 or not wide) for n, row in enumerate(cut)]
    known = next(filter(any, (sure, paired)), plain)
    tiles = set(chain.from_iterable(row for row, is_known in zip(cut, known, strict=True) if is_known))
    widths = {len(row) for row, is_known in zip(cut, known, strict=True) if is_known}
    for n, (line, row) in enumerate(zip(lines, cut, strict=True)):
        filled = [cell for cell in row if cell.strip()]
        gives_the_size = not alike[n] and _gives_the_size(line, lengths[n + 2 : n + 4])
        is_labelled = not plain[n] and len(row) not in widths and tiles.isdisjoint(filled[:1])
        if not filled:
            yield bool(line) and alike[n] > 0
        elif known[n] or (alike[n] == 2 and (plain[n] or len(row) in widths)):
            yield True
        elif _COMMENT.match(line) or is_labelled or gives_the_size:
            yield False
        else:
            familiar = sum(cell in tiles for cell in filled) / len(filled)
            yield familiar > (0.3 if plain[n] or alike[n] else _MOST)


def _gives_the_size(line: str, lengths_below: Sequence[int]) -> bool:
    """Says whether a line is a few numbers, of which one is the width of the rows below it."""
    numbers = re.split(r"[\s,;x]+", line.strip())
    if not (1 < len(numbers) <= _MOST_NUMBERS_IN_A_HEADER and all(map(_SIZE.fullmatch, numbers))):
        return False
    shortest = 1 if len(numbers) == 2 else 2 * len(numbers)  # Else it may be a row that lacks a cell or two.
    return any(shortest <= int(each) in lengths_below for each in numbers)


def _is_grid(rows: Sequence[Row], cells: Cells) -> bool:
    """Its rows are mostly of one length, or it is made of a few characters used over and over."""
    uses = Counter(chain.from_iterable(rows))
    if len(rows) < 2:
        return False
    if cells is not Cells.CHARACTERS:
        is_repetitive = len(uses) <= max(uses.total() // 2, 3) or all(len(each) < 3 for each in uses)
        return is_repetitive and evenness(rows) > 0.5 and all(map(_VALUE.fullmatch, uses))
    lines = ["".join(row) for row in rows]
    in_words = sum(len(word) for line in lines for word in _WORD.findall(line) if len(set(word)) > 2)
    if 2 * in_words > uses.total() > 4 * max(uses.values()):
        return False  # Most of it is words, and no character is as common as a level's background.
    if max(evenness(lines), evenness([line.rstrip(" \t") for line in lines])) > _MOST:
        return True
    return len(uses) <= min(_MOST_TILES_IF_RAGGED, uses.total() // 4)


def _has_a_background(rows: Sequence[Row]) -> bool:
    """Tells a map in source code from a list of names or colors, in which no cell is much the commonest."""
    uses = Counter(chain.from_iterable(rows))
    return 4 * max(uses.values()) >= uses.total() or (uses.total() > 10 * len(uses) and evenness(rows) == 1)
