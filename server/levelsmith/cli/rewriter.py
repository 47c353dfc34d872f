"""Saves, prints or compares the new text that `check --fix` or `fmt` has made of a file."""

import os
import sys
from collections.abc import Iterator
from difflib import unified_diff
from enum import Enum, auto

from levelsmith.cli import console
from levelsmith.files import disk
from levelsmith.project.workspace import LoadedFile
from levelsmith.render.styled import Run
from levelsmith.text.characters import printable
from levelsmith.text.edits import lines_with_ends
from levelsmith.text.logs import inert, inert_document

_COLORS = {"-": "red", "+": "green", "@": "cyan"}


class RewriteTo(Enum):
    FILE = auto()
    STDOUT = auto()
    DIFF = auto()
    NOWHERE = auto()


def deliver(before: LoadedFile, after: LoadedFile, destination: RewriteTo) -> bytes:
    """Saves the new text, or gives what is to be printed."""
    source = after.document.source
    if destination is RewriteTo.STDOUT:
        return source.data or disk.encode(source)
    if source.text != before.document.source.text:
        if destination is RewriteTo.DIFF:
            return _fenced("".join(_diff(before.name, before.document.source.text, source.text))).encode()
        if destination is RewriteTo.FILE and before.path:
            disk.write_bytes(before.path, disk.encode(source), replacing=disk.encode(before.document.source))
    return b""


def print_delivery(data: bytes, destination: RewriteTo) -> None:
    if destination is RewriteTo.DIFF and (sys.stdout.isatty() or console.wants_color(sys.stdout)):
        lines = (line.rstrip("\r\n").expandtabs(4) for line in lines_with_ends(data.decode()))
        console.show([Run(printable(line), _COLORS.get(line[:1]))] for line in lines)
    else:
        console.emit(data)


def _diff(name: str, old: str, new: str) -> Iterator[str]:
    """Yields a unified diff with the file's own line ends, so that `patch` can apply it."""
    name = printable(name)
    if inert_document(name, "") != name:  # Both `patch` and git read a name that is quoted as in C.
        name = '"{}"'.format(inert_document(name.replace("\\", "\\\\").replace('"', '\\"'), "\\043"))
    for line in unified_diff(lines_with_ends(old), lines_with_ends(new), name, name):
        yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"


def _fenced(diff: str) -> str:
    """Tells GitHub not to obey a diff's lines, which cannot be escaped. `patch` skips the two extra lines."""
    if "GITHUB_ACTIONS" not in os.environ or inert(diff) == diff:
        return diff
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{diff}::{token}::\n"
