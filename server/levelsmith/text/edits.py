"""Describes and applies changes to a text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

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
    """Returns the edit that takes out the whole line in which a span starts."""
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
        pairs = enumerate(zip(old, new, strict=True), start=1)
        starts = (
            (source.line_start(line), before, after) for line, (before, after) in pairs if before != after
        )
        return [Edit(source.span(start, start + len(before)), after) for start, before, after in starts]
    head = _shared_lines(old, new)
    tail = _shared_lines(old[head:][::-1], new[head:][::-1])
    start, end = sum(map(len, old[:head])), sum(map(len, old[: len(old) - tail]))
    return [Edit(source.span(start, end), "".join(new[head : len(new) - tail]))]


def lines_with_ends(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def _shared_lines(old: list[str], new: list[str]) -> int:
    differing = (index for index, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(old), len(new)))
