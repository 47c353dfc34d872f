"""Trims lines, leaves one blank line where there were more, and puts the values of directives in a column."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from levelsmith.formats.spelunky2.syntax.lines import WITH_VALUES, Line, LineKind
from levelsmith.formats.spelunky2.syntax.parser import Outline
from levelsmith.text.edits import joined_lines
from levelsmith.text.source import BLANKS, Source

_WIDEST_COLUMN = 60


def formatted(outline: Outline) -> str | None:
    if outline.errors:
        return None
    runs = groupby(outline.lines, lambda line: line.kind)
    texts = (text for _, run in runs for text in _laid_out(outline.source, list(run)))
    # A run of blank lines is one `Line`, and stays only between two others.
    lines = [(text, line.end) for text, line in zip(texts, outline.lines, strict=True)]
    filled = [number for number, (text, _) in enumerate(lines) if text]
    return joined_lines(outline.source, lines[filled[0] : filled[-1] + 1] if filled else ())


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
