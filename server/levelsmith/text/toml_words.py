"""Finds the keys and values of TOML text. Libraries keep no positions and refuse a half-typed text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from levelsmith.text.source import Source, Span

KeyPath = tuple[str, ...]

_TOKEN = re.compile(
    r"""
    \#[^\r\n]*
    | (?P<mark>[][{}=,.\r\n])
    | (?P<word>
        "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5}
        | "(?:\\[^\r\n]|[^"\\\r\n])*"? | '[^'\r\n]*'?
        | [^][{}=,.\#"'\s]+
    )
    """,
    re.VERBOSE | re.DOTALL,
)


class TomlRole(Enum):
    HEADER = auto()
    KEY = auto()
    VALUE = auto()


@dataclass(frozen=True)
class TomlWord:
    """One part of a dotted key, or one value."""

    span: Span
    text: str
    """The word without its quotes and escapes."""
    role: TomlRole
    under: KeyPath
    """The table that holds the key, or the key that has the value."""

    @property
    def path(self) -> KeyPath:
        return self.under if self.role is TomlRole.VALUE else (*self.under, self.text)


def words(source: Source) -> Iterator[TomlWord]:
    """Yields the words in order. A broken line costs only itself, unless it leaves a list open."""
    table: KeyPath = ()
    path, role = table, TomlRole.KEY
    brackets: list[tuple[str, KeyPath]] = []
    for token in _TOKEN.finditer(source.text):
        inside = brackets[-1][0] if brackets else None
        match token["mark"]:
            case None if token["word"]:
                word = TomlWord(source.span(*token.span()), _unquoted(token["word"]), role, path)
                path = word.path
                yield word
            case "\r" | "\n" if inside != "[":
                path, role, brackets = table, TomlRole.KEY, []
            case "[" if role is not TomlRole.VALUE:
                path, role = (), TomlRole.HEADER
            case "]" if role is TomlRole.HEADER:
                table = path
            case "[" | "{" as bracket:
                brackets.append((bracket, path))
                role = TomlRole.KEY if bracket == "{" else TomlRole.VALUE
            case "]" | "}" if brackets:
                path, role = brackets.pop()[1], TomlRole.VALUE
            case "," if inside == "{":
                path, role = brackets[-1][1], TomlRole.KEY
            case "=":
                role = TomlRole.VALUE


def find_key(source: Source, path: KeyPath) -> Span | None:
    return next((word.span for word in words(source) if word.path == path), None)


def _unquoted(word: str) -> str:
    if word[0] not in "\"'":
        return word
    try:
        return str(tomllib.loads(f"word = {word}")["word"])
    except tomllib.TOMLDecodeError:
        return word[1:]
