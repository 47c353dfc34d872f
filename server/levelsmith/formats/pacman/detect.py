"""Tells a map by how it opens. This module is imported for every nameless file, so it stays light."""

import re
from itertools import takewhile

from levelsmith.formats.pacman.settings import HEIGHT, MAPSTART, SETTINGS, WIDTH
from levelsmith.text.source import LINE_BREAK, Source

_HEAD = 16_000
_ASSIGNMENT = re.compile(r"[A-Za-z_]+\s*=")
_OPENING = re.compile(rf"[\s\ufeff]*{_ASSIGNMENT.pattern}")
# After a digit too, since pasting joins options: `x=30y=25`.
_OPTION = re.compile(rf"(?:^|(?<=[0-9\s,;]))({'|'.join(SETTINGS)})\s*=", re.IGNORECASE)
_WORD = re.compile(r"\b[^\W\d_gGrRFP][^\W\d_]+")
_SHORTEST_SENTENCE = 4
_ROW = re.compile(r"#[#*gGrRFP+_0-9 -]+")


def is_pacman_map(source: Source) -> bool:
    """A map opens with two of the game's options, and what follows is neither prose nor a script."""
    if not _OPENING.match(source.text) or source.stem.lower() == "readme":
        return False
    lines = [line for raw in LINE_BREAK.split(source.text[:_HEAD].lstrip("\ufeff")) if (line := raw.strip())]
    opening = list(takewhile(_ASSIGNMENT.match, lines))
    names = [name.lower() for line in opening for name in _OPTION.findall(line)]
    if len(names) < 2:
        return False
    rest = lines[len(opening) :]
    sentences = sum(map(_is_sentence, rest))
    if any(line.upper().startswith(MAPSTART) or line.endswith(MAPSTART) for line in lines):
        return sentences <= 1  # One is more likely the designer's note.
    # Any script or settings file may begin with `x=` and `y=`.
    is_telling = not {WIDTH, HEIGHT}.issuperset(names) or len(lines) <= len(names)
    is_drawn = len(rest) > 1 and all(map(_ROW.fullmatch, rest[:2]))
    return not sentences and (is_telling or is_drawn)


def is_surely_pacman_map(source: Source) -> bool:
    """A file that nobody chose also needs a `MAPSTART`, or an option that only this game has."""
    if not is_pacman_map(source):
        return False
    head = source.text[:_HEAD]
    return MAPSTART in head.upper() or not {WIDTH, HEIGHT}.issuperset(map(str.lower, _OPTION.findall(head)))


def _is_sentence(line: str) -> bool:
    return not line.startswith(("#", "/", ";")) and len(_WORD.findall(line)) >= _SHORTEST_SENTENCE
