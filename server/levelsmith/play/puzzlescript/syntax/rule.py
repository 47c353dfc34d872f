"""Reads one rule into the pattern that is then expanded."""

from dataclasses import dataclass, field

from lark import Token, Tree

from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.play.puzzlescript.catalogue import IGNORED_TEXT, INVALID_RULE
from levelsmith.play.puzzlescript.expansion import ELLIPSIS, Side, Term
from levelsmith.play.puzzlescript.keywords import COMMANDS, LOOPS, OF_FORKS, PREFIXES, QUALIFIERS
from levelsmith.play.puzzlescript.model import SIGNALS
from levelsmith.play.puzzlescript.syntax.reader import Reader
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count
from levelsmith.text.source import Word
from levelsmith.text.statements import branches, extent, tokens

_ALLOWED_LATE = ("no", "random", "randomdir")


@dataclass
class RuleReader:
    """Reports only the first mistake of a rule, and still takes note of all its words."""

    reader: Reader
    code: Word
    prefixes: dict[str, Word] = field(default_factory=dict)
    ways: list[str] = field(default_factory=list)
    signals: int = 0
    words: list[Word] = field(default_factory=list)
    """The words within its brackets."""
    is_sound: bool = True
    _sides: list[list[tuple[Word, tuple[tuple[Term, ...], ...]]]] = field(default_factory=lambda: [[]])
    _has_command: bool = False
    _stray: tuple[Word, str] | None = None
    _is_unbalanced: bool = False

    def read(self) -> tuple[Side, Side] | None:
        """Return the two sides, or None for a rule that is broken, or that the engine leaves out."""
        tree = self.reader.parse("rule", self.code)
        if tree is None:
            return None
        has_begun = False
        for child in tree.children:
            if isinstance(child, Tree):
                has_begun = True
                self._read_row(child)
            elif has_begun:
                self._read_outside(child)
            else:
                self._read_prefix(self._word(child))
        if self.is_sound:
            self._check_shape()
        if not self.is_sound:
            return None
        if self._stray:
            self.reader.report(IGNORED_TEXT, self._stray[0].span, self._stray[1])
        left, right = (tuple(cells for _, cells in side) for side in (*self._sides, [])[:2])
        return left, right

    def fail(self, word: Word, message: str, help: str | None = None, rule: Rule = INVALID_RULE) -> None:
        if self.is_sound:
            self.reader.report(rule, word.span, message, help)
        self.is_sound = False

    def _word(self, token: Token) -> Word:
        return self.code.part(*extent(token))

    def _pass_over(self, word: Word, where: str) -> None:
        self._stray = self._stray or (word, f"{quote(word.text)} has no effect {where}")

    def _read_prefix(self, word: Word) -> None:
        text = word.text.lower()
        if text in PREFIXES or (text == "+" and word.start == self.code.start):
            self.prefixes[self.reader.keyword(word, PREFIXES)] = word
            if text not in ("+", "late", "rigid", "random"):
                self.ways.append(text)
        elif text in self.reader.game.meanings:
            self.reader.look_up(word)
            self.fail(word, "an object must stand within [ ]", rule=SYNTAX_ERROR)
        elif self.is_sound:
            self.is_sound = False
            problem = f"a rule cannot start with {quote(word.text)}"
            self.reader.refuse(SYNTAX_ERROR, word, problem, (*PREFIXES, *LOOPS))

    def _read_outside(self, token: Token) -> None:
        word = self._word(token)
        if token.type == "ARROW":
            if len(self._sides) > 1:
                self.fail(word, "a rule has only one arrow", rule=SYNTAX_ERROR)
            self._sides.append([])
        elif token.type == "CLOSE":
            self._is_unbalanced = True
        elif token.type == "BAR" or word.text == "..." or word.text.lower() in QUALIFIERS:
            self._pass_over(word, "outside [ ]")
        elif not self._takes_command(word):
            self._name(word)
            self._pass_over(word, "outside [ ]")

    def _takes_command(self, word: Word) -> bool:
        text = word.text.lower()
        if text not in COMMANDS or text in self.reader.game.meanings:
            return False
        self.reader.keyword(word, COMMANDS)
        if len(self._sides) == 1:
            self.fail(word, f"{text} is a command, so it belongs at the end of the rule")
        self._has_command = True
        self.signals |= SIGNALS.get(text, 0)
        return True

    def _name(self, word: Word, qualifier: str = "") -> Term:
        text = word.text.lower()
        is_keyword = text in PREFIXES or text in LOOPS or text == "+"
        if text not in self.reader.game.meanings and text not in OF_FORKS:
            if is_keyword:
                self.fail(word, f"{quote(word.text)} belongs at the start of a line", rule=SYNTAX_ERROR)
                return ELLIPSIS
            if text[0] in "<>^" and text[1:] in self.reader.game.meanings:
                self.fail(word, f"a blank must follow {text[0]}", rule=SYNTAX_ERROR)
                return ELLIPSIS
        meaning = self.reader.look_up(word, (*QUALIFIERS, *COMMANDS))
        self.is_sound &= bool(meaning.objects)
        firsts = (self.reader.game.objects[number].name.text.lower() for number in meaning.objects[:1])
        return Term(qualifier, text, meaning, text in firsts)

    def _read_row(self, row: Tree[Token]) -> None:
        trees = branches(row)
        unfinished = trees[-1] if row.data == "unclosed" else None
        cells = tuple(self._read_cell(each, is_finished=each is not unfinished) for each in trees)
        marks = [self._word(each) for each in tokens(row)]
        if row.data == "unclosed":
            self._stray = self._stray or (marks[0], "this bracket is never closed, so its cells are left out")
        else:
            whole = self.code.part(marks[0].start - self.code.start, marks[-1].end - self.code.start)
            self._sides[-1].append((whole, cells))

    def _read_cell(self, cell: Tree[Token], *, is_finished: bool) -> tuple[Term, ...]:
        terms: list[Term] = []
        pending: Word | None = None
        for token in tokens(cell):
            word, text = self._word(token), token.lower()
            self.words.append(word)
            if token.type == "OPEN" and (terms or pending):
                self.fail(word, "the bracket before this one is not closed", rule=SYNTAX_ERROR)
            elif token.type != "WORD":
                self._pass_over(word, "within [ ]")
            elif text in QUALIFIERS:
                self._check_qualifier(word, pending)
                pending = word
            elif text == "...":
                self.reader.mention(word, "keyword", "Any number of cells, or none.")
                terms.append(ELLIPSIS)
            elif not self._takes_command(word):
                term = self._name(word, pending.text.lower() if pending else "")
                if any(each.name == text and not each.qualifier == term.qualifier == "no" for each in terms):
                    self.fail(word, f"this cell names {word.text} twice")
                terms.append(term)
                pending = None
        if pending and is_finished:
            self.fail(pending, f"an object must follow {quote(pending.text)}")
        return tuple(terms)

    def _check_qualifier(self, word: Word, pending: Word | None) -> None:
        text = self.reader.keyword(word, QUALIFIERS)
        if pending:
            self.fail(word, f"an object takes only one of {quote(pending.text)} and {quote(word.text)}")
        elif "late" in self.prefixes and text not in _ALLOWED_LATE:
            self.fail(word, "a late rule applies after all movement, so it cannot name any")

    def _check_shape(self) -> None:
        left, right = (*self._sides, [])[:2]
        if "->" not in self.code.text:
            self.fail(self.code, "this rule has no arrow", "write -> between its two sides", SYNTAX_ERROR)
        elif "late" in self.prefixes and "rigid" in self.prefixes:
            self.fail(self.prefixes["rigid"], "a late rule moves nothing, so it cannot be rigid")
        elif "+" in self.prefixes and "random" in self.prefixes:
            self.fail(self.prefixes["random"], "only the first rule of a group can make it random")
        elif self._is_unbalanced:
            self.fail(self.code, "this rule is left out, since a ] closes no bracket", rule=IGNORED_TEXT)
        elif not left:
            self.fail(self.code, "this rule has nothing in [ ] to look for", rule=SYNTAX_ERROR)
        elif len(left) != len(right) and (right or not self._has_command):
            sizes = f"{count(len(left), 'pair')} of brackets on the left, and {len(right)} on the right"
            self.fail(self.code, f"this rule is left out, since it has {sizes}", rule=IGNORED_TEXT)
        for (_, before), (word, after) in zip(left, right, strict=False):
            if len(before) != len(after):
                self.fail(word, f"this has {count(len(after), 'cell')}, but its left side has {len(before)}")
