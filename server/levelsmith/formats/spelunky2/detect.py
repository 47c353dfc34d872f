"""Tells a Spelunky 2 file from the `.lvl` files of other games."""

import re

from levelsmith.text.source import Source

_SECTION_OR_CODE = re.compile(r"(?<![^\r\n])\ufeff?[ \t]*\\[.?]")


def is_level_file(source: Source) -> bool:
    return _SECTION_OR_CODE.search(source.text) is not None
