"""Checks how a file is saved. The check is the same for every format, so the linter runs it itself."""

import re
from collections.abc import Iterator

from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.source import Source

GUESSED_ENCODING = Rule("guessed-encoding", "Text that is not UTF-8 was taken as Windows-1252", Severity.INFO)
_EXAMPLE = 'Name "Замок"\nMap\n  s1 .  f1\nEndOfMap'


@check(GUESSED_ENCODING, wrong=_EXAMPLE, right=_EXAMPLE, wrong_encoding="windows-1251")
def guessed_encoding(source: Source) -> Iterator[Finding]:
    """A file does not say which of the older encodings it is saved in, so Levelsmith takes Windows-1252.
    That is right for Western European text. Cyrillic, Greek or Japanese text comes out as other letters.
    Save the file as UTF-8, or name the encoding at the top of `levelsmith.toml`: `encoding = "cp1251"` for
    Cyrillic, `"cp932"` for Shift-JIS, or `"cp1252"` if the guess is right."""
    if source.encoding.is_guess and (first := re.search(r"[^\x00-\x7f]+", source.text)):
        yield Finding(
            source.span(*first.span()),
            "the file is not UTF-8, so its text was taken as Windows-1252",
            help='save it as UTF-8, or name its encoding in levelsmith.toml, as in encoding = "cp1251"',
        )
