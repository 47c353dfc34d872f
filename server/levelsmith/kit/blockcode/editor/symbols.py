"""These are a file's outline, colors and hints."""

from collections.abc import Iterator
from heapq import merge

from levelsmith.generators.blockcode.dialect import Dialect
from levelsmith.generators.blockcode.keywords import HEADINGS, WAYPOINTS, Keyword
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.odds.supply import Probe, supplies
from levelsmith.generators.blockcode.program import Program
from levelsmith.generators.blockcode.syntax import pieces
from levelsmith.kit.blockcode.editor.roles import Role, command_words, kind_of_block, map_cells
from levelsmith.kit.editor import Hint, Kind, Symbol, Token

_LONGEST_NAME = 80


def outline(script: Script) -> list[Symbol]:
    source, program, found = script.source, script.program, []
    if base := program.base:
        if base.text and script.is_code:
            end = base.text.row_span(base.height - 1).end
        else:
            cut = pieces.cut(source.text, program.dialect)
            end = next(piece.end for piece in cut if piece.start == base.heading.start)
        whole = source.span(base.heading.start, end)
        found.append(Symbol("Map", Kind.HEADING, whole, base.heading, f"{base.width} x {base.height}"))
    for statement in program.statements:
        commands = [
            Symbol(program.words_of(command)[:_LONGEST_NAME], Kind.KEYWORD, command.span, command.span)
            for command in statement.options
        ]
        if len(commands) == 1:
            found.append(Symbol(commands[0].name, Kind.KEYWORD, statement.span, commands[0].span))
        elif commands:
            name = f"One of {len(commands)}"
            found.append(Symbol(name, Kind.KEYWORD, statement.span, commands[0].span, children=commands))
    return sorted(found, key=lambda symbol: symbol.span)


def tokens(script: Script) -> Iterator[Token]:
    program, dialect = script.program, script.program.dialect
    done = 0
    for token in merge(
        sorted(Token(word.span.start, word.span.end, Kind.HEADING) for word in script.settings),
        (Token(span.start, span.end, kind_of_block(dialect, block)) for span, block in map_cells(program)),
        (
            Token(at.start, at.end, kind)
            for at, role in command_words(program)
            if (kind := _kind(dialect, role))
        ),
        (Token(span.start, span.end, Kind.COMMENT) for span in script.comments),
    ):
        if token.start >= done:
            done = token.end
            yield token


def hints(program: Program) -> Iterator[Hint]:
    """Yields, after each statement, what is left of the blocks from which it picks cells."""
    probes = dict.fromkeys(
        Probe(index + 1, command.source)
        for index, statement in enumerate(program.statements)
        for command in statement.options
        if command.verb is Keyword.REPLACE_POINT and command.source is not None
    )
    for probe, left in supplies(program, probes).items():
        # After a sweep the bound is often the whole map, which would say nothing.
        if left.exact or left.least:
            end = program.statements[probe.before - 1].span.end
            yield Hint(end, f"{program.dialect.amount(str(left), probe.block)} left")


def _kind(dialect: Dialect, role: Role) -> Kind | None:
    match role:
        case Keyword():
            return Kind.ITEM if role in WAYPOINTS else Kind.HEADING if role in HEADINGS else Kind.KEYWORD
        case int():
            return kind_of_block(dialect, role)
        case _:
            return Kind.NUMBER if role.isdigit() else None
