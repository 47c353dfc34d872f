"""Works out the one notation under which all the drafts of a game are read as they were meant."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells, Notation
from levelsmith.tasks.starter.drafts import Draft, evenness, lines_of
from levelsmith.tasks.starter.trial import Trial

_MOST_MARKS = 24
_FILLED = re.compile(r"[^\s,;]")
_MARKS = [
    re.compile(each)
    for each in (r"//|--|[;#%!\[]|[^\W\d][^\W\d]*[:=]?|\d|\S+", r"\S+ ", r"\S+ +[^\W\d]+", r".*\S")
]
"""The ways to cut a `skip` mark from a line, the most general first."""


def trial_for(drafts: Sequence[Draft]) -> Trial:
    """The drafts share their `cells`, `rows` and `prefix`."""
    notation = _without_remarks(drafts)
    blanks = _blank_tiles(drafts, notation)
    parted = Trial(replace(notation, many=True), blanks)
    files = [list(parted.maps(draft.source)) for draft in drafts]
    trial = parted if _holds_several(files, blanks) else Trial(notation, blanks)
    maps = (written for draft in drafts for written in trial.maps(draft.source))
    if " " in blanks and any(map(_is_trimmed, maps)):
        return Trial(replace(trial.notation, pad=" "), blanks)
    return trial


def is_misread(draft: Draft, maps: Sequence[WrittenMap]) -> bool:
    """Says whether the rows that were read are not the lines which the draft takes for rows."""
    read = (line for each in maps for line in lines_of(each))
    return list(filter(_FILLED.search, read)) != list(filter(_FILLED.search, draft.rows))


def _without_remarks(drafts: Sequence[Draft]) -> Notation:
    """Sets `after` and `skip`. A line that ends every header is better than a mark for each of its lines."""
    notation, rows = drafts[0].notation, [row.lstrip() for draft in drafts for row in draft.rows]
    remarks = [line for draft in drafts for line in draft.remarks]
    marks = _marks([*(line for draft in drafts for line in draft.header), *remarks], rows)
    below = _marks(remarks, rows)
    after, *other_ends = set(map(_end_of_header, drafts))
    if after and not other_ends and below is not None:
        is_title = any(map(str.isdigit, after)) and not notation.rows
        if marks is None or (len(marks) > len(below) + 1 and not is_title):
            return replace(notation, after=after, skip=below)
    return replace(notation, skip=marks or ())


def _end_of_header(draft: Draft) -> str | None:
    if not draft.header:
        return None
    if not draft.notation.rows:
        return draft.header[-1].strip()
    above = draft.source.text.partition(draft.rows[0])[0]
    return above.rstrip().splitlines()[-1].strip()


def _marks(lines: Sequence[str], rows: Sequence[str]) -> tuple[str, ...] | None:
    """Returns a few marks that start all of some lines and none of the rows, if there are such."""
    marks: tuple[str, ...] = ()
    for line in map(str.lstrip, lines):
        if not line.startswith(marks):
            cuts = (found[0] for pattern in _MARKS if (found := pattern.match(line)))
            mark = next((cut for cut in cuts if not any(row.startswith(cut) for row in rows)), None)
            if mark is None or len(marks) == _MOST_MARKS:
                return None
            marks += (mark,)
    return marks


def _blank_tiles(drafts: Sequence[Draft], notation: Notation) -> list[str]:
    """A blank is a tile if it stands inside a row, or makes the rows equally long."""
    if notation.cells is not Cells.CHARACTERS or notation.rows:
        maps = (each for draft in drafts for each in Trial(notation).maps(draft.source))
        return sorted({blank for each in maps for blank in ("", " ") if each.uses[blank]})

    def needs(rows: Sequence[str], blank: str) -> bool:
        bare = _stripped(rows, " \t")
        kept = _stripped(rows, " \t".replace(blank, ""))
        return any(blank in row for row in bare) or evenness(kept) > evenness(bare)

    return [blank for blank in " \t" if any(needs(each.text_of_rows, blank) for each in drafts)]


def _stripped(rows: Sequence[str], blanks: str) -> list[str]:
    return [row.rstrip(blanks) for row in rows if row.rstrip(blanks)]


def _holds_several(files: Sequence[Sequence[WrittenMap]], blanks: Sequence[str]) -> bool:
    """Where a file's parts add up to the height of the other files, a stray line has split one level."""
    whole = Counter(len(maps[0].rows) for maps in files if len(maps) == 1)
    return any(
        sum(len(each.rows) > 1 for each in maps) > 1
        and not whole[sum(len(each.rows) for each in maps)]
        and not (" " in blanks and any(len(each.rows) == 1 for each in maps) and len(maps) < 6)
        for maps in files
    )


def _is_trimmed(written: WrittenMap) -> bool:
    """One row that is too long is a slip. Short rows, or an empty line, have lost their trailing spaces."""
    lengths = written.text.lengths
    is_ragged = len(lengths) > 1 and (lengths[max(lengths)] > 1 or evenness(written.rows) <= 0.6)
    return is_ragged or bool(written.gaps)
