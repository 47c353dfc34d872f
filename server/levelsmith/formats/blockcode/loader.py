"""A program's `Format` line says whose tiles it uses. One without that line is for Pathery."""

import re
from typing import Any

from levelsmith.formats.blockcode.rules import DOCUMENTED_CHECKS
from levelsmith.formats.table import PATHERY_PROGRAM
from levelsmith.kit.interface import Document, Format, Neighbours
from levelsmith.kit.own import Definitions
from levelsmith.text.source import Source

_MAP_CODE = re.compile(r"[\s\ufeff]*[0-9]+[.x][0-9]")
"""The name in a map code may hold any word."""


def _load(source: Source, neighbours: Neighbours, formats: Definitions) -> Document[Any]:
    if "format" in source.text.lower() and not _MAP_CODE.match(source.text):
        from levelsmith.formats.blockcode.document import load

        if document := load(source, neighbours, formats):
            return document
    return PATHERY_PROGRAM.format.load(source, neighbours, formats)


BLOCKCODE = Format(_load, DOCUMENTED_CHECKS, takes_own_formats=True)
