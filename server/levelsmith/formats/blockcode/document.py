"""A generator's document makes levels with BlockCode, and leaves the rest to its format's game."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from levelsmith.errors import UsageError
from levelsmith.formats.blockcode.dialect import MOST_TILES, TableDialect
from levelsmith.formats.blockcode.examples import ExampleFiles
from levelsmith.formats.blockcode.level import NOVELTY, GeneratedLevel, generated_levels
from levelsmith.formats.blockcode.rules import checks_for
from levelsmith.formats.blockcode.subject import GeneratorSubject
from levelsmith.generators.blockcode.dialect import quoted, unquoted
from levelsmith.generators.blockcode.keywords import Keyword, keyword_of
from levelsmith.generators.blockcode.model import Script
from levelsmith.generators.blockcode.syntax import pieces
from levelsmith.generators.blockcode.syntax.parser import parse, read_format
from levelsmith.generators.blockcode.syntax.reader import ParseError, Reader
from levelsmith.generators.level import Metric
from levelsmith.kit.blockcode import rules as language
from levelsmith.kit.blockcode.document import BlockCodeDocument
from levelsmith.kit.capabilities import Conversion, WritesSource
from levelsmith.kit.game import rules as game
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.rows import write_rows
from levelsmith.kit.interface import Neighbours, Unjudged
from levelsmith.kit.own import Definition, Definitions, grid_names
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, replacement
from levelsmith.lint.shared import INVALID_VALUE, TOO_LARGE
from levelsmith.play.route import Route, RouteQuery
from levelsmith.text.characters import printable, quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import Source, Word
from levelsmith.text.suggestions import did_you_mean, nearest

if TYPE_CHECKING:
    from levelsmith.scene.scene import Scene

_SEEDS_TO_FIND_A_GOAL = 10
"""The dice may leave out all that there is to win in some levels only."""


class GeneratorDocument(BlockCodeDocument[GeneratedLevel], WritesSource[GeneratedLevel]):
    checks = (*language.CHECKS, *checks_for(dict.fromkeys(each.rule for each in game.CHECKS)))

    def __init__(self, script: Script, definition: Definition[GameOptions]) -> None:
        super().__init__(script)
        self._game = GameDocument(script.source, definition, [], [])
        self._learns = any(command.lesson for command in self.program.commands())
        if self.interpreter and self._learns:
            from levelsmith.formats.blockcode.review import review

            self.interpreter.review = partial(review, self)

    @property
    def named_files(self) -> Collection[str]:
        dialect = self.program.dialect
        return dialect.examples.read.keys() if isinstance(dialect, TableDialect) else ()

    @property
    def has_dice(self) -> bool:
        blocks = {block for command in self.program.commands() for block in command.placed}
        blocks.update(self.program.base.cells if self.program.base else ())
        uncertain = {block for block, tile in enumerate(self.program.dialect.tiles) if 0 < tile.chance < 1}
        return super().has_dice or not blocks.isdisjoint(uncertain)

    def unjudged(self) -> Iterator[Unjudged]:
        if self.blocked:
            return
        if not self._game.definition.table.is_played:
            yield Unjudged.NO_MOVEMENT
        elif not any(self.generate(seed).is_judged for seed in range(_SEEDS_TO_FIND_A_GOAL)):
            verdict = self.generate(0).verdict
            yield Unjudged.CHANCE if verdict and verdict.rules.is_scripted else Unjudged.NOTHING_TO_WIN

    @property
    def needs_second_pass(self) -> bool:
        return self.has_dice or self._game.needs_second_pass

    @property
    def metrics(self) -> Sequence[Metric]:
        return [*self._game.metrics, NOVELTY] if self._learns else self._game.metrics

    def subject(self, context: Context) -> GeneratorSubject:
        return GeneratorSubject(self, context)

    def generate(self, seed: int) -> GeneratedLevel:
        assert self.interpreter is not None
        return GeneratedLevel(self, seed, self.interpreter.plan(seed))

    def generate_many(self, seeds: range) -> Iterator[GeneratedLevel]:
        assert self.interpreter is not None
        return generated_levels(self, self.interpreter, seeds)

    def route(self, level: GeneratedLevel, query: RouteQuery) -> Route:
        return self._game.route(level, query)

    @property
    def source_suffix(self) -> str:
        options = self._game.definition.table
        if options.is_layered:  # A generator has no map to start from.
            raise self.unsupported("--output-format source")
        return options.suffix

    def as_source(self, level: GeneratedLevel) -> Conversion:
        options = self._game.definition.table
        text = write_rows(options, [[tile.spelling for tile in row] for row in level.grid.rows()])
        if options.after is None:
            return Conversion(text)
        header = f"a header that ends in the line {quote(options.after)}"
        return Conversion(text, [f"the format's files have {header}, and a generator writes only the rows"])

    def picture(self, level: GeneratedLevel, query: RouteQuery) -> "Scene":
        scene, seed = self._game.picture(level, query), f"seed {level.seed}"
        return (
            replace(scene, facts=[seed, *scene.facts]) if self.has_dice and seed not in scene.facts else scene
        )


def load(source: Source, neighbours: Neighbours, formats: Definitions) -> GeneratorDocument | None:
    """Reads a program for the format that its `Format` line names, or returns None if it has no such line."""
    unknown = Definition("blockcode", GameOptions())
    reader = Reader(
        source, TableDialect(unknown, (), "", ExampleFiles(neighbours, unknown)), formats=grid_names(formats)
    )
    with reader.recovering():
        name = read_format(reader)
        if name is None:
            return None
        return _read_program(reader, name, _definition(reader, name, neighbours, formats), neighbours)
    return GeneratorDocument(reader.script(None), unknown)


def _definition(
    reader: Reader, name: Word, neighbours: Neighbours, formats: Definitions
) -> Definition[GameOptions]:
    """Returns the format that a `Format` line names: a table of `levelsmith.toml`, or a PuzzleScript file."""
    found = next((each for each in formats if each.name.lower() == name.text.lower()), None)
    if found and found.name in reader.formats and isinstance(found.table, GameOptions):
        definition = Definition(found.name, found.table)
        if found.table.rules is None:
            return definition
    elif found or not name.text.lower().endswith((".puzzlescript", ".pzs", ".txt")):
        raise ParseError(INVALID_VALUE, _unknown_format(name, reader.formats, is_rooms=found is not None))
    from levelsmith.kit.puzzlescript import loader

    try:
        return loader.with_rules(definition, neighbours) if found else loader.of_legend(name.text, neighbours)
    except UsageError as error:
        raise ParseError(INVALID_VALUE, Finding(name.span, str(error))) from error


def _read_program(
    reader: Reader, name: Word, definition: Definition[GameOptions], neighbours: Neighbours
) -> GeneratorDocument:
    text, examples = reader.source.text, ExampleFiles(neighbours, definition)
    spellings = _spellings(text, definition.table, TableDialect(definition, (), text, examples))
    dialect = TableDialect(definition, spellings, text, examples)
    if dialect.is_too_large:
        message = f"the program uses more than {MOST_TILES} different tiles, which is the limit"
        raise ParseError(TOO_LARGE, Finding(name.span, message))
    return GeneratorDocument(parse(replace(reader, dialect=dialect, settings=[])), definition)


def _spellings(text: str, options: GameOptions, dialect: TableDialect) -> set[str]:
    """Returns all that a file may mean as a tile's spelling, before its tiles are known."""
    spellings: set[str] = set()
    for piece in pieces.cut(text, dialect):
        written = text[piece.start : piece.end]
        if piece.rule == "map":
            rows = re.sub(r"(?i)\Amap|endofmap\Z|[\r\n]", "\n", written)
            is_by_character = options.cells is Cells.CHARACTERS
            cell = (
                r"[^\s]+" if options.cells is Cells.WORDS else r"""[^\s,;"'\[\]{}]+(?: +[^\s,;"'\[\]{}]+)*"""
            )
            spellings.update(
                set(rows) - {"\n"}
                if is_by_character
                else re.findall(cell, rows.replace(options.prefix or "\n", "\n"))
            )
        elif piece.rule not in pieces.SETTINGS:
            is_in_learn = False
            for word in (each[0] for each in pieces.words(written)):
                if keyword := keyword_of(word):
                    is_in_learn = keyword is Keyword.LEARN
                if is_in_learn and (path := unquoted(word)):
                    spellings |= dialect.examples.spellings(path)
                elif unquoted(word) or not options.other_tiles:
                    spellings.add(unquoted(word) or word)
    return {spelling for spelling in spellings if options.can_spell(spelling)}


def _unknown_format(name: Word, known: Sequence[str], *, is_rooms: bool) -> Finding:
    if is_rooms:
        return Finding(
            name.span, f'{quote(name.text)} is a format of rooms, and BlockCode needs kind = "grid"'
        )
    meant = nearest(name.text, known)
    if name.text.lower() in ("pathery", "blockcode"):
        hint = "a program for Pathery has no Format line"
    elif known:
        hint = f"its grid formats are {printable(listing(known))}"
    else:
        hint = "put the program beside or below the levelsmith.toml that defines it, or run `levelsmith init`"
    message = (
        f"levelsmith.toml has no format named {quote(name.text)}{did_you_mean(meant and printable(meant))}"
    )
    return Finding(
        name.span, message, help=None if meant else hint, fix=replacement(name.span, meant and quoted(meant))
    )
