"""Trims lines, leaves one blank line where there were more, and puts the values of directives in a column."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from levelsmith.formats.spelunky2.syntax.lines import BLANKS, WITH_VALUES, Line, LineKind
from levelsmith.formats.spelunky2.syntax.parser import Outline
from levelsmith.text.source import LINE_BREAK, Source

_WIDEST_COLUMN = 60


def formatted(outline: Outline) -> str | None:
    source = outline.source
    if outline.errors:
        return None
    texts = (
        text
        for _, run in groupby(outline.lines, lambda line: line.kind)
        for text in _laid_out(source, list(run))
    )
    breaks = (LINE_BREAK.search(source.text, line.end) for line in outline.lines)
    ends = (found[0] if found else source.newline for found in breaks)
    pieces: list[str] = []
    blank = ""
    for text, end in zip(texts, ends, strict=True):
        if text:
            pieces += (blank, text, end)
            blank = ""
        elif pieces and not blank:
            # After a lone CR, a bare LF would read as the rest of that line end.
            blank = "\r" if pieces[-1] + end == "\r\n" else end
    return ("\ufeff" if source.text.startswith("\ufeff") else "") + "".join(pieces)


def _laid_out(source: Source, lines: Sequence[Line]) -> Iterator[str]:
    """Lays out neighbouring lines of one kind."""
    texts = [line.text for line in lines]
    if lines[0].kind in WITH_VALUES:
        heads = [line.text.replace("\t", " ").partition(" ")[0] for line in lines]
        texts = [f"{head} {_value(line)}" for head, line in zip(_padded(heads), lines, strict=True)]
    for text, line in zip(_padded(texts), lines, strict=True):
        yield f"{text}  {source.read(line.comment)}".lstrip(BLANKS) if line.comment else text.rstrip(BLANKS)


def _value(line: Line) -> str:
    values = line.words[-1:] if line.kind is LineKind.TILE_CODE else line.words[1:]
    return (", " if line.kind is LineKind.CHANCE else " ").join(word.text for word in values)


def _padded(texts: Sequence[str]) -> list[str]:
    width = min(max(map(len, texts)), _WIDEST_COLUMN)
    return [text.ljust(width) for text in texts]
