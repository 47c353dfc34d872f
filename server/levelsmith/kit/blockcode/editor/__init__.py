"""Answers an editor's questions about BlockCode, in words or in a map code."""

from collections.abc import Iterable, Iterator
from functools import partial
from heapq import merge
from itertools import chain

from levelsmith.errors import UsageError
from levelsmith.generators.blockcode.dialect import Block, Dialect
from levelsmith.generators.blockcode.keywords import HEADINGS, WAYPOINTS, Keyword
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.odds.supply import Probe, supplies
from levelsmith.generators.blockcode.syntax import pieces
from levelsmith.kit.blockcode.editor import completion, formatter, hover
from levelsmith.kit.blockcode.editor.roles import Role, command_words, kind_of_block, map_cells
from levelsmith.kit.editor import Completion, Editor, Hint, Hover, Kind, Name, Signature, Symbol, Token
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span

_LONGEST_NAME = 80


class BlockCodeEditor(Editor):
    def __init__(self, script: Script) -> None:
        self.script = script

    def hover(self, offset: int) -> Hover | None:
        return hover.hover(self.script, offset)

    def completions(self, offset: int) -> Iterable[Completion]:
        return completion.completions(self.script, offset)

    def signature(self, offset: int) -> Signature | None:
        return None if self.script.is_code else completion.signature(self.script, offset)

    def formatted(self) -> str | None:
        return formatter.formatted(self.script)

    def name_at(self, offset: int) -> Name | None:
        """The map defines a block's name, and the commands use it. Only selectors can be renamed."""
        program, dialect = self.script.program, self.script.program.dialect
        has_key = dialect.tiles[dialect.open].key is not None
        cells = [(span, block) for span, block in map_cells(program) if has_key or block != dialect.open]
        words = [(span, role) for span, role in command_words(program) if isinstance(role, int)]
        touched = [(span, block) for span, block in chain(cells, words) if span.touches(offset)]
        if not touched:
            return None
        here, block = touched[-1]
        in_map, uses = ([span for span, other in pairs if other == block] for pairs in (cells, words))
        if key := dialect.tiles[block].key:
            return Name(here, [], in_map + uses, config_key=("tiles", key))
        taken = {other for _, other in chain(cells, words)} - {block}
        rename = partial(self._rename, in_map, uses, taken) if block in dialect.selectors else None
        return Name(here, in_map, uses, rename)

    def _rename(self, cells: list[Span], words: list[Span], taken: set[Block], name: str) -> list[Edit]:
        dialect = self.script.program.dialect
        selector = dialect.block(name.strip())
        if selector is None or selector not in dialect.selectors:
            selectors = listing(sorted(map(dialect.name, dialect.selectors)))
            raise UsageError(f"{quote(name)} is no selector: those are {selectors}")
        if selector in taken:
            raise UsageError(f"selector {dialect.name(selector)} is in use already")

        def edit(span: Span, plainly: str) -> Edit:
            is_code = self.script.source.read(span)[0].isalpha()
            return Edit(span, dialect.tiles[selector].spelling if is_code else plainly)

        in_map = [edit(span, dialect.spelling(selector)) for span in cells]
        return in_map + [edit(span, dialect.name(selector)) for span in words]

    def symbols(self) -> list[Symbol]:
        source, program, found = self.script.source, self.script.program, []
        if base := program.base:
            if base.text and self.script.is_code:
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

    def folds(self) -> Iterable[Span]:
        return () if self.script.is_code else (symbol.span for symbol in self.symbols())

    def tokens(self) -> Iterator[Token]:
        script, dialect = self.script, self.script.program.dialect
        settings = sorted(Token.of(word.span, Kind.HEADING) for word in script.settings)
        cells = (Token.of(span, kind_of_block(dialect, block)) for span, block in map_cells(script.program))
        kinds = ((span, _kind(dialect, role)) for span, role in command_words(script.program))
        words = (Token.of(span, kind) for span, kind in kinds if kind)
        comments = (Token.of(span, Kind.COMMENT) for span in script.comments)
        done = 0
        for token in merge(settings, cells, words, comments):
            if token.start >= done:
                done = token.end
                yield token

    def hints(self) -> Iterator[Hint]:
        """Yields, after each statement, what is left of the blocks from which it picks cells."""
        if self.script.is_code:
            return
        program = self.script.program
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
    if isinstance(role, int):
        return kind_of_block(dialect, role)
    if isinstance(role, str):
        return Kind.NUMBER if role.isdigit() else None
    if role in WAYPOINTS:
        return Kind.ITEM
    return Kind.HEADING if role in HEADINGS else Kind.KEYWORD
