"""Describes and applies changes to a text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from levelsmith.text.source import ROW_END, Source, Span


@dataclass(frozen=True, slots=True)
class Edit:
    span: Span
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits that do not overlap. Insertions at one place keep their order."""
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        pieces += (text[done : edit.span.start], edit.text)
        done = edit.span.end
    pieces.append(text[done:])
    return "".join(pieces)


def line_removal(source: Source, span: Span) -> Edit:
    line = source.line_at(span.start).span
    end = ROW_END.match(source.text, line.end)
    return Edit(source.span(line.start, end.end() if end else line.end), "")


def joined_lines(source: Source, lines: Iterable[tuple[str, int]]) -> str:
    """Joins new lines. Each comes with an offset in the source, and takes the line end that follows there."""
    pieces = [source.text[: source.start]]
    for text, offset in lines:
        found = ROW_END.search(source.text, offset)
        end = found[0] if found else source.newline
        # With nothing between them, a CR and an LF would become one line end.
        is_merging = not text and end.endswith("\n") and pieces[-1].endswith("\r")
        pieces.append(text + ("\r" if is_merging else end))
    return "".join(pieces)


def difference(source: Source, text: str) -> list[Edit]:
    """Returns edits that make a source into a text. Equal lines stay, so a cursor keeps its place."""
    old, new = lines_with_ends(source.text), lines_with_ends(text)
    if len(old) == len(new):
        lines = zip(accumulate(map(len, old), initial=0), old, new, strict=False)
        return [Edit(source.span(at, at + len(line)), after) for at, line, after in lines if line != after]
    head, tail = shared_ends(old, new)
    start, end = sum(map(len, old[:head])), sum(map(len, old[: len(old) - tail]))
    return [Edit(source.span(start, end), "".join(new[head : len(new) - tail]))]


def lines_with_ends(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """Returns the length of the common prefix, and that of the common suffix of what is left."""
    shortest = min(len(old), len(new))
    head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - head) if old[-1 - at] != new[-1 - at]), shortest - head)
    return head, tail
