"""Applies the fixes that cannot change a level."""

from bisect import bisect_left, insort
from collections.abc import Iterable

from levelsmith.lint.finding import Fix
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Source, Span


def apply_safe_fixes(source: Source, fixes: Iterable[Fix]) -> tuple[str, int]:
    """Returns the mended text, and the number of fixes in it.

    A fix that touches another's text is left for the next round, when it has been worked out afresh.
    Two fixes may hold the very same edit, which is made once.
    """
    taken: list[Span] = []
    edits: dict[Edit, None] = {}
    applied = 0
    for fix in fixes:
        new = [edit for edit in fix.edits if edit not in edits]
        if fix.safe and all(edit.span.source == source.id and _is_clear(edit.span, taken) for edit in new):
            applied += 1
            for edit in new:
                edits[edit] = None
                insort(taken, edit.span)
    return apply_edits(source.text, edits), applied


def _is_clear(span: Span, taken: list[Span]) -> bool:
    index = bisect_left(taken, span)
    nearby = taken[max(index - 1, 0) : index + 1]
    return all(other.end < span.start or span.end < other.start for other in nearby)
