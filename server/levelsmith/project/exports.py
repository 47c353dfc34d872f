"""The forms that a generated level can be written in."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from levelsmith.engine.level import Level
from levelsmith.engine.route import RouteQuery
from levelsmith.project.generating import level_record
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.render.styled import plain


@dataclass(frozen=True)
class Export:
    suffix: str
    write: Callable[[LoadedFile, Level], bytes]
    can_be_joined: bool
    """Whether one file can hold several levels, one after another."""


def _text(file: LoadedFile, level: Level) -> bytes:
    return plain(terminal.draw(file.document.picture(level, RouteQuery()))).encode()


def _json(file: LoadedFile, level: Level) -> bytes:
    return json.dumps(level_record(file, level)).encode() + b"\n"


def _code(file: LoadedFile, level: Level) -> bytes:
    if level.code is None:
        raise file.document.unsupported("--output-format code")
    return level.code.encode(errors="replace") + b"\n"


def _svg(file: LoadedFile, level: Level) -> bytes:
    from levelsmith.render import svg

    return svg.draw(file.document.picture(level, RouteQuery())).encode()


EXPORTS = {
    "text": Export(".txt", _text, can_be_joined=True),
    "json": Export(".json", _json, can_be_joined=True),
    "code": Export(".pathery", _code, can_be_joined=True),
    "svg": Export(".svg", _svg, can_be_joined=False),
}
