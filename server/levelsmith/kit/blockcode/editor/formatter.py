"""Formats BlockCode in words."""

import re

from levelsmith.generators.blockcode.dialect import Dialect
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.syntax import pieces
from levelsmith.generators.blockcode.syntax.reader import WORDS
from levelsmith.kit.blockcode.editor.roles import roles
from levelsmith.text.edits import lines_with_ends

_INDENT = "  "


def formatted(script: Script) -> str | None:
    """Lines stay as they are broken. Words get their usual case and one space, and the map its columns."""
    source, dialect, base = script.source, script.program.dialect, script.program.base
    if script.is_code or base is None or not base.whole or not script.is_readable:
        return None
    line_of = source.position
    rows = {line_of(start).line for start in base.text.starts} if base.text else set()
    column = max(map(len, base.text.uses)) if base.text and base.text.separator == " " else None
    inner = {
        line
        for piece in pieces.cut(source.text, dialect)
        for line in range(line_of(piece.start).line + 1, line_of(piece.end).line + 1)
    }
    tidy: list[str] = []
    for number, line in enumerate(lines_with_ends(source.text), start=1):
        text = line.rstrip("\r\n")
        line_end = line[len(text) :] or source.newline
        if number in rows and dialect.has_verbatim_rows:
            tidy.append(text + line_end)
            continue
        if number not in rows:
            written = _words(text)
            said = zip(written, roles(dialect, written), strict=True)
            tidied = (str(role) if isinstance(role, Keyword) else _respelt(dialect, at) for at, role in said)
            words = " ".join(tidied)
        elif column:
            words = " ".join(_respelt_cell(dialect, word).ljust(column) for word in _words(text)).rstrip()
        else:
            words = text.strip()
        is_indented = words and number in inner and not words.startswith(str(Keyword.END_OF_MAP))
        if words or (tidy and tidy[-1].strip()):
            tidy.append((_INDENT if is_indented else "") + words + line_end)
    return "".join(tidy if tidy[-1].strip() else tidy[:-1])


def _words(line: str) -> list[str]:
    string, comment, word = map(WORDS.pattern, ("STRING", "COMMENT", "WORD"))
    found = re.finditer(f'{string}|{comment}|(?i:format|name|extra)(?=")|{word}', line)
    return [each[0].rstrip() for each in found]


def _respelt(dialect: Dialect, word: str) -> str:
    block = dialect.block(word)
    forms = () if block is None else (dialect.name(block), dialect.tiles[block].spelling)
    alike = (form for form in forms if form.lower() == word.lower() and dialect.block(form) == block)
    return next(alike, word)


def _respelt_cell(dialect: Dialect, word: str) -> str:
    respelt = _respelt(dialect, word)
    return respelt if dialect.cell(respelt) == dialect.cell(word) else word
