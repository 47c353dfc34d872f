"""The symbols, folds, semantic tokens and color swatches of a file."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import groupby

from levelsmith.formats.path.attributes import COLOR, Keyword
from levelsmith.formats.path.model import PathFile
from levelsmith.formats.path.syntax.parser import Statement
from levelsmith.formats.path.syntax.words import COMMENT
from levelsmith.kit.editor import Kind, Swatch, Symbol, Token
from levelsmith.text.source import LINE_BREAK, Span

_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]")
_CHANNEL = re.compile(r"\+?[0-9]{1,9}")


def symbols(file: PathFile) -> Iterator[Symbol]:
    for index, statement in enumerate(file.statements):
        if statement.keyword is Keyword.TRIANGLE:
            corners = ",".join(statement.corners)
            name = statement.name or f"triangle {corners}".strip()
            detail = f"triangle {corners}".strip() if statement.name else ""
            yield Symbol(name, Kind.HEADING, file.span(index), file.name_span(index), detail)
        elif statement.name:
            detail = "point at {},{}".format(*statement.position) if statement.position else "point"
            yield Symbol(statement.name, Kind.NAME, file.span(index), file.name_span(index), detail)


def folds(file: PathFile) -> list[Span]:
    """Folds each paragraph of points or of triangles, each long definition, and each block of comments."""
    text, statements = file.source.text, file.statements
    spans = [file.span(index) for index in range(len(statements))]
    paragraphs: list[Span] = []
    for index, span in enumerate(spans):
        is_same_kind = index and statements[index].keyword is statements[index - 1].keyword
        if is_same_kind and not _BLANK_LINE.search(text, spans[index - 1].end, span.start):
            paragraphs[-1] = paragraphs[-1].to(span)
        else:
            paragraphs.append(span)
    found = {*spans, *paragraphs, *_comment_blocks(file)}
    return sorted(span for span in found if LINE_BREAK.search(text, span.start, span.end))


def _comment_blocks(file: PathFile) -> Iterator[Span]:
    source = file.source
    alone = (span for span in file.comments if not source.excerpt(span)[0].strip())
    for _, run in groupby(enumerate(alone), lambda pair: source.position(pair[1].start).line - pair[0]):
        block = [span for _, span in run]
        yield block[0].to(block[-1])


def tokens(file: PathFile) -> Iterator[Token]:
    comments = (Token(span.start, span.end, Kind.COMMENT) for span in file.comments)
    own = (
        Token(start + span.start, start + span.end, kind)
        for start, statement in zip(file.starts, file.statements, strict=True)
        if statement.keyword
        for span, kind in _kinds(statement)
    )
    return merge(comments, own)


def _kinds(statement: Statement) -> Iterator[tuple[Span, Kind]]:
    outline, is_point = statement.outline, statement.keyword is Keyword.POINT
    if statement.read(outline.first_word).lower() == statement.keyword:
        yield outline.first_word, Kind.KEYWORD
    if outline.name:
        yield outline.name, Kind.NAME if is_point else Kind.HEADING
    for name, values in outline.settings:
        yield name, Kind.PROPERTY
        for value in values:
            yield value, Kind.NUMBER if is_point else Kind.NAME


def swatches(file: PathFile) -> Iterator[Swatch]:
    for index, statement in enumerate(file.statements):
        for setting in statement.outline.settings:
            if len(setting.values) == COLOR.values and statement.read(setting.name).lower() == COLOR.name:
                channels = [statement.read(value) for value in setting.values]
                # A color picker writes over the whole value, and would take a comment inside it along.
                if all(map(_CHANNEL.fullmatch, channels)) and not COMMENT.search(
                    statement.read(setting.span)
                ):
                    red, green, blue = map(int, channels)
                    if max(red, green, blue) <= 255:
                        yield Swatch(file.place(index, setting.value_span), (red, green, blue), _spell)


def _spell(rgb: tuple[int, int, int]) -> str:
    return ",".join(map(str, rgb))
