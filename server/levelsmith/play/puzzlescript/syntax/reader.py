"""What the readers of all sections share: the grammar, the names so far, and the findings."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from lark import Token, Tree

from levelsmith.lint.finding import Finding, Related, Violation, misspelt
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.play.puzzlescript.catalogue import INVALID_OBJECT, UNKNOWN_OBJECT
from levelsmith.play.puzzlescript.keywords import OF_FORKS
from levelsmith.play.puzzlescript.model import Game, Meaning, Mention
from levelsmith.text.characters import quote
from levelsmith.text.source import Span, Word
from levelsmith.text.statements import Grammar, Mismatch, StatementParser, extent
from levelsmith.text.suggestions import Speller

GRAMMAR = Grammar(
    "puzzlescript", ["setting", "names", "colors", "entry", "sound", "layer", "rule", "condition"]
)
_MOST_RELATED = 20
_EXPECTED = {
    "NAME": "a name",
    "KEY": "a name",
    "EQUAL": "=",
    "JOINER": '"and" or "or"',
    "COLOR": "a color, such as red or #f80,",
    "MOTION": "move, cantmove, action, create or destroy",
    "SEED": "the number of a sound",
    "QUANTIFIER": "all, some or no",
    "ON": '"on"',
    "OPEN": "[",
}


class Reader:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.is_damaged = False
        """Whether a line or a name was not understood, so that what seems to be missing may not be."""
        self._parser = StatementParser()
        self._speller = Speller()
        self._unknown: dict[str, int] = {}
        game.held.append(self._parser)

    def report(self, rule: Rule, span: Span, message: str, help: str | None = None) -> None:
        self.game.violations.append(Violation(rule, Finding(span, message, help=help)))

    def mention(self, word: Word, role: str, help: str = "") -> None:
        if word.text:
            self.game.mentions.append(Mention(word, role, help))

    def keyword(self, word: Word, table: Mapping[str, str]) -> str:
        """Return a keyword in lower case."""
        self.mention(word, "keyword", table.get(word.text.lower(), ""))
        return word.text.lower()

    def attempt(self, rule: str, code: Word) -> Tree[Token] | Mismatch:
        return self._parser.parse(GRAMMAR, rule, code.text)

    def parse(self, rule: str, code: Word) -> Tree[Token] | None:
        """Return a line's tree. A line that has none gets a finding, and its names still count as uses."""
        tree = self.attempt(rule, code)
        if not isinstance(tree, Mismatch):
            return tree
        self.is_damaged = True
        words = [code.part(*found.span()) for found in re.finditer(r"[#\w]+|\S", code.text)]
        for word in words[rule == "entry" :]:
            if word.text.lower() in self.game.meanings:
                self.mention(word, "name")
        found = next((word for word in words if word.span.holds(code.start + tree.offset)), None)
        wanted = next((words for name, words in _EXPECTED.items() if name in tree.expected), None)
        if found is None:
            self.report(SYNTAX_ERROR, words[-1].span, f"{wanted or 'more'} must follow this")
        elif wanted:
            self.report(SYNTAX_ERROR, found.span, f"{wanted} must come here, not {quote(found.text)}")
        else:
            self.report(SYNTAX_ERROR, found.span, f"the line must end before {quote(found.text)}")
        return None

    def words(self, rule: str, code: Word) -> list[tuple[str, Word]]:
        """Return the words of a line that has no inner structure, each after the name of its terminal."""
        tree = self.parse(rule, code)
        found = tree.children if tree else ()
        return [(each.type, code.part(*extent(each))) for each in found if isinstance(each, Token)]

    def define(self, word: Word, meaning: Meaning) -> None:
        name = word.text.lower()
        self.mention(word, "definition")
        if first := self.game.definitions.get(name):
            related = (Related(first.span, "first defined here"),)
            finding = Finding(word.span, f"the name {quote(word.text)} is taken", related=related)
            self.game.violations.append(Violation(INVALID_OBJECT, finding))
        else:
            self.game.definitions[name], self.game.meanings[name] = word, meaning

    def look_up(self, word: Word, keywords: Iterable[str] = ()) -> Meaning:
        """Return what a name means. An unknown one gets one finding, however often it is used."""
        name, violations = word.text.lower(), self.game.violations
        self.mention(word, "name")
        if name in self.game.meanings:
            return self.game.meanings[name]
        self.is_damaged = True
        if name not in self._unknown:
            self._unknown[name] = len(violations)
            known = (*(each.text for each in self.game.definitions.values()), *keywords)
            self.refuse(UNKNOWN_OBJECT, word, f"nothing above is named {quote(word.text)}", known)
        elif len((first := violations[self._unknown[name]].finding).related) < _MOST_RELATED:
            related = (*first.related, Related(word.span, "also here"))
            violations[self._unknown[name]] = Violation(UNKNOWN_OBJECT, replace(first, related=related))
        return Meaning()

    def refuse(self, rule: Rule, word: Word, problem: str, known: Iterable[str]) -> None:
        """Report an unknown word, with what was probably meant."""
        if word.text.lower() in OF_FORKS:
            message = f"{quote(word.text)} is a keyword of a fork of PuzzleScript, and the original lacks it"
            finding = Finding(word.span, message)
        else:
            finding = misspelt(word.span, problem, self._speller.nearest(word.text, tuple(known)))
        self.game.violations.append(Violation(rule, finding))
