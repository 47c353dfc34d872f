"""Reads a statement: the commands up to an `EndOfLine`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from lark import Token, Tree

from levelsmith.generators.blockcode.catalogue import MISSING_END_OF_LINE, UNKNOWN_FROM_BLOCK, WRONG_ARGUMENTS
from levelsmith.generators.blockcode.dialect import Block, unquoted
from levelsmith.generators.blockcode.keywords import PARAMETERS, WAYPOINTS, Keyword, keyword_of
from levelsmith.generators.blockcode.program import (
    MOST_ROUNDS,
    MOST_TIMES,
    Command,
    Guard,
    NumberRange,
    Statement,
    Target,
)
from levelsmith.generators.blockcode.syntax import errors, pieces
from levelsmith.generators.blockcode.syntax.reader import WORDS, Locate, ParseError, Reader, number
from levelsmith.lint.finding import Finding, Fix
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.characters import printable
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span, Word
from levelsmith.text.statements import Mismatch, branches, extent, tokens
from levelsmith.tilemap.tile import Trait

_AMOUNTS = {Keyword.SCATTER: ("a chance", 100, 45), Keyword.SMOOTH: ("a number of rounds", MOST_ROUNDS, 4)}
"""For each command that ends in a number: what the number is, its limit, and an example."""


def read_statement(
    reader: Reader, rule: str, text: str, locate: Locate, close: Callable[[Span], Fix]
) -> Statement:
    """`close` makes the fix that puts `EndOfLine` after a word, in the file's notation."""
    words = tuple(Word(match[0], locate(*match.span())) for match in pieces.words(text))
    span = words[0].span.to(words[-1].span)
    tree = reader.parser.parse(WORDS, rule, text)
    builder = _Builder(reader, words, locate)
    try:
        if isinstance(tree, Mismatch):
            at = locate(tree.offset, tree.offset + 1).start if tree.offset < len(text) else span.end
            raise errors.mismatch(reader, words, at, tree.expected)
        if rule == "loose":
            builder.ignore(tree)
        options = tuple(builder.command(option) for option in branches(tree))
    except ParseError as error:
        reader.errors.append(error.violation)
        if rule == "loose":
            reader.errors += errors.further_lines(reader, words, error.violation.finding.span)
        return Statement(span, words, doubts=errors.doubts(reader, words))
    if options and not any(token.type == "END_OF_LINE" for token in tokens(tree)):
        message = f"this {options[-1].verb} command is not closed by EndOfLine"
        reader.report(MISSING_END_OF_LINE, Finding(options[-1].span, message, fix=close(words[-1].span)))
    return Statement(span, words, options, tuple(builder.ignored))


@dataclass
class _Builder:
    """Turns the nodes of one statement into commands, and stops at the first mistake."""

    reader: Reader
    words: Sequence[Word]
    locate: Locate
    ignored: list[Span] = field(default_factory=list)

    def ignore(self, node: Tree[Token]) -> None:
        """Takes the blocks before a command word. Open cells there are blank space."""
        words = [word for word in self._words(node) if keyword_of(word.text) is not Keyword.END_OF_LINE]
        if unknown := [word for word in words if self._target(word) is None]:
            raise errors.before_command(self.reader, [*self.words, *unknown], unknown)
        if filled := [word.span for word in words if self._target(word) != self.reader.dialect.open]:
            self.ignored.append(filled[0].to(filled[-1]))

    def command(self, option: Tree[Token]) -> Command:
        self.ignore(option)
        action, *modifiers = branches(option)
        command = self._action(*self._words(action))
        for modifier in modifiers:
            first, *numbers = self._words(modifier)
            span = first.span.to(numbers[-1].span) if numbers else first.span
            command = replace(command, span=command.span.to(span))
            if modifier.data == "times":
                command = replace(command, times=_range(numbers, Keyword.TIMES, MOST_TIMES))
            else:
                percent = number(numbers[0], "Percent", most=100) if numbers else 0
                keyword = Keyword[tokens(modifier)[0].type]
                command = replace(command, condition=Guard(keyword, span, percent))
        return command

    def _action(self, word: Word, *arguments: Word) -> Command:
        dialect, verb = self.reader.dialect, keyword_of(word.text)
        # A letter such as the dotless i passes the grammar's test of case, and makes no keyword.
        if verb is None or verb not in dialect.keywords:
            raise self._unknown(word)
        if verb is Keyword.LEARN:
            return self._learn(word, arguments)
        if not arguments:
            return Command(verb, word.span)
        span = word.span.to(arguments[-1].span)
        if verb is Keyword.WALL_COUNT:
            return Command(verb, span, walls=_range(arguments, verb))
        tiles = arguments[:2] if verb in _AMOUNTS else arguments
        source = None if verb is Keyword.BORDER else self._source(tiles[0])
        to_block = self._source if verb is Keyword.SMOOTH else self._to_block
        targets = tuple(map(to_block, tiles[source is not None :]))
        self._check_arguments(verb, span, arguments)
        amount = number(arguments[2], str(verb), most=_AMOUNTS[verb][1]) if verb in _AMOUNTS else None
        placed = {
            each for each in (*targets, source if verb is Keyword.SMOOTH else None) if isinstance(each, int)
        }
        placed.update(dialect.waypoints if any(each in WAYPOINTS for each in targets) else ())
        spans = tuple(each.span for each in tiles)
        return Command(verb, span, source, targets, spans, frozenset(placed), amount)

    def _learn(self, word: Word, arguments: Sequence[Word]) -> Command:
        """The FromBlock is told from the files by having no quotation marks."""
        has_source = (
            bool(arguments) and self._target(arguments[0]) is not None and '"' not in arguments[0].text
        )
        sources, files = arguments[:has_source], tuple(arguments[has_source:])
        bare = next((file for file in files if unquoted(file.text) is None), None)
        if bare or not files:
            message = "Learn takes the paths of example levels, each in quotation marks"
            hint = 'write it as in Learn "levels/1.txt" "levels/2.txt" EndOfLine'
            raise ParseError(WRONG_ARGUMENTS, Finding((bare or word).span, message, help=hint))
        lesson = self.reader.dialect.lesson(files)
        return Command(
            Keyword.LEARN,
            word.span.to(files[-1].span),
            self._source(sources[0]) if sources else None,
            (lesson.floor,),
            tuple(each.span for each in (*sources, word)),
            lesson.tiles,
            files=files,
            lesson=lesson,
        )

    def _check_arguments(self, verb: Keyword, span: Span, arguments: Sequence[Word]) -> None:
        dialect, wanted = self.reader.dialect, len(PARAMETERS[verb])
        written = printable(" ".join([str(verb), *(each.text for each in arguments[:2])]))
        if len(arguments) == 1 < wanted:
            message = f"{verb} has a FromBlock but no ToBlock"
            hint = f"say what to put there, as in {written} {dialect.name(dialect.first_with(Trait.SOLID))}"
        elif len(arguments) < wanted:
            message = f"{verb} needs {_AMOUNTS[verb][0]} after its two blocks"
            hint = f"add it, as in {written} {_AMOUNTS[verb][2]}"
        elif len(arguments) > wanted and verb is not Keyword.REPLACE_POINT:
            for word in arguments[wanted:]:  # A misspelt EndOfLine or Times is the likelier mistake.
                if not word.text.isdigit():
                    self._to_block(word)
            span = arguments[wanted].span.to(arguments[-1].span)
            message = f"{verb} takes one ToBlock, but has {len(arguments) - wanted + 1}"
            hint = "only ReplacePoint takes several; to pick one at random, join two commands with OR"
            if verb in _AMOUNTS:
                message = f"{verb} takes two blocks and {_AMOUNTS[verb][0]}, and nothing more"
                hint = "remove the rest"
        else:
            return
        raise ParseError(WRONG_ARGUMENTS, Finding(span, message, help=hint))

    def _source(self, word: Word) -> Block:
        block = self._target(word)
        if block is None:
            raise self._unknown(word, is_source=True)
        if isinstance(block, Keyword):
            hint = f"name the checkpoint, such as {self.reader.dialect.name(self.reader.dialect.waypoint(1))}"
            finding = Finding(word.span, f"{block} can only be a ToBlock", help=hint)
            raise ParseError(UNKNOWN_FROM_BLOCK, finding)
        return block

    def _to_block(self, word: Word) -> Target:
        target = self._target(word)
        if target is None:
            raise self._unknown(word)
        return target

    def _target(self, word: Word) -> Target | None:
        dialect, keyword = self.reader.dialect, keyword_of(word.text)
        return keyword if keyword in WAYPOINTS and dialect.waypoints else dialect.block(word.text)

    def _unknown(self, word: Word, *, is_source: bool = False) -> ParseError:
        # The lexer may part a word that the scanner took whole, and the error must still find it.
        return errors.unknown_word(self.reader, [*self.words, word], word, is_source=is_source)

    def _words(self, node: Tree[Token]) -> list[Word]:
        return [Word(str(token), self.locate(*extent(token))) for token in tokens(node)]


def _range(words: Sequence[Word], keyword: Keyword, most: int | None = None) -> NumberRange:
    first, last = words[0], words[-1]
    low, high = (number(word, str(keyword), most=most) for word in (first, last))
    if low > high:
        # In a map code each digit is a tile, and so is longer than itself.
        is_plain = all(word.span.end - word.span.start == len(word.text) for word in (first, last))
        swap = Fix("Swap the numbers", (Edit(first.span, last.text), Edit(last.span, first.text)))
        message = f"the range {low} To {high} runs backwards"
        hint = f"put the smaller number first: {high} To {low}"
        finding = Finding(first.span.to(last.span), message, help=hint, fix=swap if is_plain else None)
        raise ParseError(INVALID_VALUE, finding)
    return NumberRange(low, high)
