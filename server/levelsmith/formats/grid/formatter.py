"""Lays out a grid's rows. It touches no other line, but for blank ones round a file of nothing but rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.tile_keys import keys_by_spelling
from levelsmith.text.characters import width
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import LINE_END, ROW_END, Source

_BLANKS_TO_THE_END = re.compile(rf"[ \t]+{LINE_END}")


def formatted(source: Source, maps: Iterable[WrittenMap]) -> str | None:
    """Returns the text with its readable maps laid out, or None if it has none."""
    readable = [written for written in maps if written.is_readable]
    edits = [edit for written in readable for edit in _tidy(written)]
    return apply_edits(source.text, edits) if readable else None


def _tidy(written: WrittenMap) -> Iterator[Edit]:
    text, source, options = written.text, written.text.source, written.options
    rows = [text.row_span(y) for y in range(len(text.rows))]
    # A program's other lists of strings pass for levels where `other-tiles` takes any word.
    if options.rows and not text.uses.keys() <= keys_by_spelling(options.tiles, text.uses).keys():
        return
    if options.cells is Cells.WORDS:
        widths = [max(map(width, column)) for column in zip_longest(*text.rows, fillvalue="")]
        indent = source.text[text.starts[0] : text.span_of((0, 0)).start] if options.prefix else ""
        for span, row in zip(rows, text.rows, strict=True):
            words = (word + " " * (room - width(word)) for word, room in zip(row, widths, strict=False))
            yield Edit(span, indent + " ".join(words).rstrip())
    if options.rows or options.cells is Cells.CSV:
        return
    for span in rows:
        if blanks := _BLANKS_TO_THE_END.match(source.text, span.end):
            yield Edit(source.span(*blanks.span()), "")
    if not (options.after or options.skip or options.prefix or options.many):
        yield Edit(source.span(0, rows[0].start), "")
        line_end = ROW_END.search(source.text, rows[-1].end)
        end = line_end.end() if line_end else len(source.text)
        yield Edit(source.span(end, len(source.text)), "" if line_end else source.newline)
