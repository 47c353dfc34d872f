"""Symbols, colours and hints."""

from collections.abc import Iterator
from heapq import merge

from levelsmith.formats.editor import Hint, Kind, Symbol, Token, kind_of
from levelsmith.formats.pathery import tiles, writing
from levelsmith.formats.pathery.editing.roles import command_words, map_cells
from levelsmith.formats.pathery.keywords import HEADINGS, WAYPOINTS, Keyword
from levelsmith.formats.pathery.odds.supply import supply
from levelsmith.formats.pathery.reading import Reading
from levelsmith.formats.pathery.syntax import pieces
from levelsmith.formats.pathery.syntax.words import comments
from levelsmith.formats.pathery.tiles import Block

_LONGEST_NAME = 80
_MOST_HINTS = 150
"""Each hint follows the program from its start."""


def symbols(reading: Reading) -> list[Symbol]:
    source, program, found = reading.source, reading.program, []
    if base := program.base:
        whole = base.heading.to(source.span(0, max(base.heading.end, *base.ends[-1:])))
        for piece in () if reading.is_code else pieces.cut(source.text):
            if piece.start == base.heading.start:
                whole = source.span(piece.start, piece.end)
        found.append(Symbol("Map", Kind.HEADING, whole, base.heading, f"{base.width} x {base.height}"))
    for statement in program.statements:
        commands = [
            Symbol(writing.command_words(command)[:_LONGEST_NAME], Kind.KEYWORD, command.span, command.span)
            for command in statement.options
        ]
        if len(commands) == 1:
            found.append(Symbol(commands[0].name, Kind.KEYWORD, statement.span, commands[0].span))
        elif commands:
            name = f"One of {len(commands)}"
            found.append(Symbol(name, Kind.KEYWORD, statement.span, commands[0].span, children=commands))
    return sorted(found, key=lambda symbol: symbol.span)


def tokens(reading: Reading) -> Iterator[Token]:
    program = reading.program
    done = 0
    for token in merge(
        sorted(Token(word.span.start, word.span.end, Kind.HEADING) for word in reading.settings),
        (Token(span.start, span.end, kind_of_block(block)) for span, block in map_cells(program)),
        (Token(s.start, s.end, kind) for s, word in command_words(program) if (kind := _kind_of_word(word))),
        (
            Token(span.start, span.end, Kind.COMMENT)
            for span in (() if reading.is_code else comments(reading.source))
        ),
    ):
        if token.start >= done:
            done = token.end
            yield token


def hints(reading: Reading) -> Iterator[Hint]:
    """After each statement, what is left of the blocks that it takes from."""
    program = reading.program
    if reading.is_code or program.base is None:
        return
    for index, statement in enumerate(program.statements[:_MOST_HINTS]):
        takers = (each for each in statement.options if each.verb is Keyword.REPLACE_POINT)
        for block in dict.fromkeys(each.source for each in takers if each.source is not None):
            if left := supply(program, program.base, index + 1, block, None):
                yield Hint(statement.span.end, f"{tiles.amount(str(left), block)} left")


def kind_of_block(block: Block) -> Kind:
    if block in tiles.SELECTORS:
        return Kind.SELECTOR
    if block in (*tiles.TELEPORTS_IN, *tiles.TELEPORTS_OUT):
        return Kind.LADDER
    return (
        Kind.PLATFORM
        if block in (tiles.ICE, tiles.RED_ONLY, tiles.GREEN_ONLY)
        else kind_of(tiles.TILES[block])
    )


def _kind_of_word(word: Keyword | Block | str) -> Kind | None:
    match word:
        case Keyword():
            return Kind.ITEM if word in WAYPOINTS else Kind.HEADING if word in HEADINGS else Kind.KEYWORD
        case int():
            return kind_of_block(word)
        case _:
            return Kind.NUMBER if word.isdigit() else None
