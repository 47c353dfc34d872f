"""Reads one statement: the commands up to an `EndOfLine`."""

from collections.abc import Callable
from dataclasses import replace

from lark import Token, Tree

from levelsmith.formats.pathery import keywords, tiles
from levelsmith.formats.pathery.catalogue import MISSING_END_OF_LINE, UNKNOWN_FROM_BLOCK, WRONG_ARGUMENTS
from levelsmith.formats.pathery.keywords import WAYPOINTS, Keyword
from levelsmith.formats.pathery.program import Command, Condition, Statement, Target, Word
from levelsmith.formats.pathery.syntax import mistakes, pieces
from levelsmith.formats.pathery.syntax.reader import WORDS, FaultError, Locate, Reader, number
from levelsmith.formats.pathery.tiles import Block
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.text.statements import Mismatch, branches, extent, tokens


def read_statement(
    reader: Reader, rule: str, text: str, locate: Locate, close: Callable[[Span], Fix]
) -> Statement:
    """`close` makes the fix that puts `EndOfLine` after a word, in the file's notation."""
    words = tuple(Word(match[0], locate(*match.span())) for match in pieces.words(text))
    span = words[0].span.to(words[-1].span)
    tree = reader.parser.parse(WORDS, rule, text)
    builder = _Builder(reader, locate)
    try:
        if isinstance(tree, Mismatch):
            at = locate(tree.offset, tree.offset + 1).start if tree.offset < len(text) else span.end
            raise mistakes.mismatch(reader, words, at, tree.expected)
        if rule == "loose":
            builder.ignore(tokens(tree))
        options = tuple(builder.command(option) for option in branches(tree))
    except FaultError as fault:
        reader.faults.append(fault.violation)
        if rule == "loose":
            reader.faults += mistakes.further_lines(reader, words, fault.violation.finding.span)
        return Statement(span, words, doubts=mistakes.doubts(reader, words))
    if options and not any(token.type == "END_OF_LINE" for token in tokens(tree)):
        message = f"this {options[-1].verb} command is not closed by EndOfLine"
        reader.report(MISSING_END_OF_LINE, Finding(options[-1].span, message, fix=close(words[-1].span)))
    return Statement(span, words, options, tuple(builder.ignored))


class _Builder:
    """Turns the nodes of one statement into commands, and stops at the first mistake."""

    def __init__(self, reader: Reader, locate: Locate) -> None:
        self._reader = reader
        self._locate = locate
        self.ignored: list[Span] = []

    def ignore(self, lead: list[Token]) -> None:
        """Takes the blocks before a command word. Open cells there are blank space."""
        words = [self._word(token) for token in lead if token.type == "WORD"]
        if strangers := [word for word in words if _target(word) is None]:
            raise mistakes.before_command(self._reader, strangers)
        if filled := [word.span for word in words if _target(word) != tiles.EMPTY]:
            self.ignored.append(filled[0].to(filled[-1]))

    def command(self, option: Tree[Token]) -> Command:
        self.ignore(tokens(option))
        action, *modifiers = branches(option)
        verb, *arguments = (self._word(token) for token in tokens(action))
        command = self._action(verb, arguments)
        if not modifiers:
            return command
        condition = self._condition(modifiers[0])
        return replace(command, span=command.span.to(condition.span), condition=condition)

    def _action(self, word: Word, arguments: list[Word]) -> Command:
        verb = keywords.BY_WORD.get(word.text.lower())
        if verb is None:  # A letter such as the dotless i passes the grammar's test of case.
            raise mistakes.unknown_word(self._reader, word)
        if not arguments:
            return Command(verb, word.span)
        span = word.span.to(arguments[-1].span)
        if verb is Keyword.WALL_COUNT:
            return Command(verb, span, walls=_walls(arguments[0], arguments[-1]))
        source = self._source(arguments[0])
        targets = tuple(self._to_block(argument) for argument in arguments[1:])
        _check_arguments(verb, span, arguments)
        return Command(verb, span, source, targets, tuple(argument.span for argument in arguments))

    def _source(self, word: Word) -> Block:
        block = _target(word)
        if block is None:
            raise mistakes.unknown_word(self._reader, word, is_source=True)
        if isinstance(block, Keyword):
            hint = "name the checkpoint, such as CheckpointA"
            raise FaultError(
                UNKNOWN_FROM_BLOCK, Finding(word.span, f"{block} can only be a ToBlock", help=hint)
            )
        return block

    def _to_block(self, word: Word) -> Target:
        target = _target(word)
        if target is None:
            raise mistakes.unknown_word(self._reader, word)
        return target

    def _condition(self, node: Tree[Token]) -> Condition:
        first, *value = tokens(node)
        span = self._word(first).span
        if not value:
            return Condition(Keyword[first.type], span)
        word = self._word(value[0])
        return Condition(Keyword.PERCENT, span.to(word.span), number(word, "Percent", most=100))

    def _word(self, token: Token) -> Word:
        return Word(str(token), self._locate(*extent(token)))


def _target(word: Word) -> Target | None:
    lower = word.text.lower()
    keyword = keywords.BY_WORD.get(lower)
    return keyword if keyword in WAYPOINTS else tiles.BY_WORD.get(lower)


def _walls(first: Word, last: Word) -> tuple[int, int]:
    low, high = number(first, "WallCount"), number(last, "WallCount")
    if low > high:
        written = _has_plain_digits(first) and _has_plain_digits(last)
        swap = Fix("Swap the numbers", (Edit(first.span, last.text), Edit(last.span, first.text)))
        message = f"the range {low} To {high} runs backwards"
        hint = f"put the smaller number first: {high} To {low}"
        span = first.span.to(last.span)
        raise FaultError(INVALID_VALUE, Finding(span, message, help=hint, fix=swap if written else None))
    return low, high


def _has_plain_digits(word: Word) -> bool:
    """False in a map code, where each digit is a selector tile."""
    return word.span.end - word.span.start == len(word.text)


def _check_arguments(verb: Keyword, span: Span, arguments: list[Word]) -> None:
    if len(arguments) == 1:
        hint = f"say what to put there, as in {verb} {arguments[0].text} Rock"
        raise FaultError(WRONG_ARGUMENTS, Finding(span, f"{verb} has a FromBlock but no ToBlock", help=hint))
    if len(arguments) > 2 and verb is not Keyword.REPLACE_POINT:
        extra = arguments[2].span.to(arguments[-1].span)
        message = f"{verb} takes one ToBlock, but has {len(arguments) - 1}"
        hint = "only ReplacePoint takes several; to pick one at random, join two commands with OR"
        raise FaultError(WRONG_ARGUMENTS, Finding(extra, message, help=hint))
