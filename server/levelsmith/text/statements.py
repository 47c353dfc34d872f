"""Runs a Lark grammar one statement at a time.

A format cuts its text into statements and parses each alone. So a mistake costs one statement, and after an
edit only the statement that changed meets the parser again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pkgutil import get_data

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from levelsmith.caching import weak_cache
from levelsmith.text import compiled_grammars


@dataclass(frozen=True)
class Mismatch:
    """Where a statement left the grammar, and which terminals could have come there."""

    offset: int
    expected: frozenset[str]


@dataclass(frozen=True)
class _Parsed:
    result: Tree[Token] | Mismatch


class Grammar:
    """A file of `levelsmith.grammars`, compiled on first use."""

    def __init__(self, name: str, start: Sequence[str]) -> None:
        self._name = name
        self._start = list(start)

    @cached_property
    def _lark(self) -> Lark:
        data = get_data("levelsmith.grammars", f"{self._name}.lark") or b""
        return Lark(
            data.decode(), parser="lalr", start=self._start, cache=compiled_grammars.file_for(self._name)
        )

    def pattern(self, terminal: str) -> str:
        """Returns a terminal's regular expression, for the code that cuts the text into statements."""
        return self._lark.get_terminal(terminal).pattern.to_regexp()

    def parse(self, rule: str, text: str) -> Tree[Token] | Mismatch:
        try:
            return self._lark.parse(text, start=rule)
        except UnexpectedToken as error:
            offset = len(text) if error.token.type == "$END" else error.token.start_pos or 0
            return Mismatch(offset, frozenset(error.accepts or error.expected))
        except UnexpectedCharacters as error:
            return Mismatch(error.pos_in_stream or 0, frozenset(error.allowed or ()))


_Statement = tuple[Grammar, str, str]


@weak_cache
def _recall(statement: _Statement) -> _Parsed:
    grammar, rule, text = statement
    return _Parsed(grammar.parse(rule, text))


class StatementParser:
    """Parses the statements of one document. Keep it with the document: the next version reuses its work."""

    def __init__(self) -> None:
        self._held: dict[_Statement, _Parsed] = {}

    def parse(self, grammar: Grammar, rule: str, text: str) -> Tree[Token] | Mismatch:
        """Returns the tree of one statement, with offsets that count from its start."""
        statement = grammar, rule, text
        parsed = self._held[statement] = _recall(statement)
        return parsed.result


def tokens(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]


def branches(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def extent(token: Token) -> tuple[int, int]:
    start = token.start_pos or 0
    return start, start + len(token)
