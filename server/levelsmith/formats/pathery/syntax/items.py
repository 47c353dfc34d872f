"""The items of a map code, after its colon. Each is a gap and a tile."""

import re
from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

from levelsmith.formats.pathery.catalogue import TILE_OUTSIDE_MAP
from levelsmith.formats.pathery.syntax.header import CODE, CodeHeader
from levelsmith.generators.blockcode.syntax.reader import Reader
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR
from levelsmith.text.characters import holding, quote
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.text.statements import Mismatch, extent, tokens

_ITEM = re.compile(r"[^.]*(\.|\Z)")
_LIKELY_TILE = re.compile(r"([0-9]{0,6}),?([A-Za-z][0-9]*)")
_LONGEST_GUESS = 40


@dataclass
class Items:
    """The tiles of a code, in parallel arrays because a map may have a million."""

    codes: list[str] = field(default_factory=list)
    cells: "array[int]" = field(default_factory=lambda: array("i"))
    starts: "array[int]" = field(default_factory=lambda: array("i"))
    ends: "array[int]" = field(default_factory=lambda: array("i"))
    sound: bool = True
    """False if a broken item leaves the cells after it in doubt."""
    overflows: bool = False


class _Tile(NamedTuple):
    gap: int
    code: str
    start: int
    end: int


class _Item(NamedTuple):
    tiles: tuple[_Tile, ...]
    """One tile, or none. A broken item has a guess that keeps the later tiles in their cells."""
    error: tuple[Rule, str] | None = None


def read_items(reader: Reader, header: CodeHeader) -> Items:
    source, items = reader.source, Items()
    end = _end_of_code(reader, header)
    size = header.width * header.height
    known: dict[str, _Item] = {}
    cell = 0
    for match in _ITEM.finditer(source.text, header.span.end, end):
        raw, start = match[0].removesuffix("."), match.start()
        item = known.get(raw) or known.setdefault(raw, _read_item(reader, raw, header.legacy))
        if not item.tiles and not item.error and match.end() < end:
            item = _Item((), (SYNTAX_ERROR, "a tile is missing before this dot"))
        if item.error:
            items.sound = False
            reader.report(item.error[0], Finding(_trimmed(reader, *match.span()), item.error[1]))
        for tile in item.tiles:
            cell += tile.gap
            if cell >= size:
                items.overflows = True
                if items.sound:
                    reader.report(TILE_OUTSIDE_MAP, _outside(reader, header, _trimmed(reader, start, end)))
                return items
            items.codes.append(tile.code)
            items.cells.append(cell)
            items.starts.append(start + tile.start)
            items.ends.append(start + tile.end)
            cell += 1
        if len(reader.errors) > size:  # Each item was to fill a cell, so this is no map code at all.
            break
    return items


def _end_of_code(reader: Reader, header: CodeHeader) -> int:
    text = reader.source.text
    end = colon = text.find(":", header.span.end)
    if colon < 0:
        end = len(text)
    else:
        end = max(header.span.end, *(text.rfind(mark, 0, colon) for mark in "\r\n"))
        end = end if end > header.span.end else max(text.rfind(".", 0, colon) + 1, end)
        message = "a second colon: a file holds one map code and nothing else"
        reader.report(SYNTAX_ERROR, Finding(_trimmed(reader, end, colon + 1), message))
    return max(len(text[:end].rstrip()), header.span.end)


def _read_item(reader: Reader, raw: str, legacy: bool) -> _Item:
    text = re.sub(r"[ \t\r\n]", "", raw)
    if not text:
        return _Item(())
    tree = reader.parser.parse(CODE, "legacy_item" if legacy else "item", text)
    if isinstance(tree, Mismatch):
        return _Item(_likely_tiles(raw), (SYNTAX_ERROR, _broken(text, legacy)))
    gap, found = 0, []
    for token in tokens(tree):
        if token.type != "NUMBER":
            start = raw.index(token[0], extent(token)[0])
            found.append(_Tile(gap, str(token) if legacy else token.lower(), start, len(raw.rstrip())))
        elif len(token) > MAX_DIGITS:
            return _Item((), (INVALID_VALUE, f"a number may have at most {MAX_DIGITS} digits"))
        else:
            gap = int(token)
    return _Item(tuple(found))


def _likely_tiles(raw: str) -> tuple[_Tile, ...]:
    matches = _LIKELY_TILE.finditer(raw[:_LONGEST_GUESS]) if not re.search("[A-Za-z]{2}", raw) else ()
    return tuple(_Tile(int(match[1] or 0), match[2], *match.span(2)) for match in matches)


def _broken(text: str, legacy: bool) -> str:
    shape = "a gap and a letter, as in `2r.`" if legacy else "a gap, a comma and a tile, as in `2,r1.`"
    return f"expected {shape}, but found {quote(text)}{holding(text)}"


def _trimmed(reader: Reader, start: int, end: int) -> Span:
    text = reader.source.text[start:end]
    first = start + len(text) - len(text.lstrip(" \t\r\n"))
    return reader.source.span(first, max(first, start + len(text.rstrip(" \t\r\n"))))


def _outside(reader: Reader, header: CodeHeader, span: Span) -> Finding:
    tiles = sum(1 for _ in re.finditer("[A-Za-z]", reader.source.read(span)))
    size, verb = f"{header.width}x{header.height}", "is" if tiles == 1 else "are"
    message = f"{count(tiles, 'tile')} past the last cell of the {size} map {verb} ignored"
    fix = Fix.of("Remove what is past the last cell", span, "")
    return Finding(span, message, help="check the width and height in the header", fix=fix)
