"""Writes findings as the workflow commands that GitHub Actions turns into annotations."""

import os
from pathlib import Path

from levelsmith.config.settings import absolute
from levelsmith.files import downloads
from levelsmith.tasks.findings import Finding
from levelsmith.text.characters import printable
from levelsmith.text.logs import inert

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ":": "%3A", ",": "%2C"}


def annotation(found: Finding, is_text: bool) -> str:
    properties: dict[str, object] = {"file": in_repository(found.file)}
    if is_text:
        properties |= {"line": found.start.line, "endLine": found.end.line}
        if found.start.line == found.end.line:  # GitHub drops the columns of a longer range.
            properties |= {"col": found.start.column, "endColumn": found.end.column}
    properties["title"] = f"Levelsmith ({found.rule})"
    listed = ",".join(f"{key}={_escaped(str(value), _IN_PROPERTY)}" for key, value in properties.items())
    # GitHub marks only ten findings of a kind. The rest are lines of the log, which show the message alone.
    place = printable(f"{properties['file']}:{found.start.line}:{found.start.column}")
    message = inert(f"{place}: {whole_message(found)}")
    return f"::{_COMMANDS[found.severity]} {listed}::{_escaped(message, _IN_MESSAGE)}\n"


def whole_message(found: Finding) -> str:
    lines = [f"{found.cell}: {found.message}" if found.cell else found.message]
    lines += (f"{kind}: {text}" for kind, text in (("note", found.note), ("help", found.help)) if text)
    return "\n".join(map(printable, lines))


def in_repository(file: str) -> str:
    """Returns the path from the top of the checkout, which GitHub counts from wherever the step runs."""
    if downloads.is_link(file):
        return file
    top, path = absolute(Path(os.environ.get("GITHUB_WORKSPACE", ""))), absolute(Path(file))
    return (path.relative_to(top) if path.is_relative_to(top) else Path(file)).as_posix()


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return "".join(escapes.get(character) or printable(character) for character in text)
