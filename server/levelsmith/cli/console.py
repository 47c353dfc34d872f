"""Prints to standard output and standard error."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO

from levelsmith.render.styled import Run, StyledLine, plain
from levelsmith.text.characters import printable
from levelsmith.text.logs import inert


def show(lines: Iterable[StyledLine], stream: TextIO | None = None) -> None:
    """Prints for a person: in color on a terminal, and in the characters that its encoding has."""
    stream = stream or sys.stdout
    if not stream.encoding.lower().startswith("utf"):
        lines = [[run._replace(text=_encodable(run.text, stream)) for run in line] for line in lines]
    if wants_color(stream):
        _show_in_color(map(_inert_line, lines), stream)
    else:
        stream.write(inert(plain(lines)))
    stream.flush()


def emit(document: str | bytes, stream: TextIO | None = None) -> None:
    """Prints for a program: in UTF-8 whatever the terminal's encoding, with the line ends untouched."""
    stream = stream or sys.stdout
    stream.flush()
    stream.buffer.write(document.encode(errors="replace") if isinstance(document, str) else document)
    stream.buffer.flush()


def note(text: str) -> None:
    show([[Run(printable(text))]], sys.stderr)


def note_picked_seed(seed: int) -> None:
    note(f"Seed {seed}. Pass --seed {seed} to get this again.")


def warn(text: str) -> None:
    show([[Run("warning", "yellow", bold=True), Run(f": {printable(text)}")]], sys.stderr)


def complain(text: str) -> None:
    show([[Run("error", "red", bold=True), Run(f": {printable(text)}")]], sys.stderr)


def wants_color(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def _inert_line(line: StyledLine) -> StyledLine:
    text = "".join(run.text for run in line)
    return line if inert(text) == text else [Run(inert(text))]


def _encodable(text: str, stream: TextIO) -> str:
    from levelsmith.render.terminal import TO_ASCII

    return text.translate(TO_ASCII).encode(stream.encoding, "backslashreplace").decode(stream.encoding)


def _show_in_color(lines: Iterable[StyledLine], stream: TextIO) -> None:
    from functools import cache

    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    @cache
    def segment(run: Run) -> Segment:
        return Segment(run.text, Style(color=run.color, bgcolor=run.background, bold=run.bold or None))

    segments = (each for line in lines for each in Segment.simplify([*map(segment, line), Segment.line()]))
    Console(file=stream, force_terminal=True).print(Segments(segments), crop=False, end="")
