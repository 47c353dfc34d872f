"""A PuzzleScript file is a game document whose table is its own legend."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from levelsmith.formats.puzzlescript import rules
from levelsmith.formats.puzzlescript.levels import PuzzleMap, level_texts
from levelsmith.kit.capabilities import Conversion, WritesSource
from levelsmith.kit.editor import Editor
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Format, Neighbours, Unjudged
from levelsmith.kit.own import Definition, Definitions
from levelsmith.kit.painter import GridPainter, Painter
from levelsmith.kit.puzzlescript.options import PuzzleOptions, legend_table
from levelsmith.limits import MAX_LEVELS
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE, UNDECIDED, UNPLAYABLE
from levelsmith.play.effort import Effort
from levelsmith.play.puzzlescript.catalogue import ENDLESS_RULES
from levelsmith.play.puzzlescript.model import union
from levelsmith.play.puzzlescript.syntax.game import game_of
from levelsmith.play.puzzlescript.syntax.lines import outline_of
from levelsmith.text.source import Source, Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import TextGrid


class PuzzleDocument(GameDocument, WritesSource[GameLevel]):
    checks = (*rules.OF_A_LEVEL,)  # type: ignore[assignment]
    source_suffix = ".txt"
    has_late_hints = True

    def __init__(self, source: Source, neighbours: Neighbours, formats: Definitions) -> None:
        self.outline = outline = outline_of(source)
        self.game = game = game_of(outline)
        self._neighbours, self._formats = neighbours, formats
        errors = [*outline.violations, *game.violations]
        if any(each.blocks for each in outline.violations):  # The sections' lines may have been misread.
            errors = outline.violations
        is_sound = not any(each.blocks for each in errors)
        definition = Definition("puzzlescript", PuzzleOptions(many=True, tiles=legend_table(game), game=game))
        texts = list(islice(level_texts(outline, definition, is_sound=is_sound), MAX_LEVELS + 1))
        if len(texts) > MAX_LEVELS:
            message = f"the file has more than the limit of {MAX_LEVELS:,} levels"
            errors, texts = [*errors, Violation(TOO_LARGE, Finding(texts[-1].span.before, message))], []
        self._is_sound = is_sound
        super().__init__(source, definition, texts, errors)

    @cached_property
    def _lends_its_rules(self) -> bool:
        """Whether one of the user's formats, or a program beside it, takes rules from a file so named."""
        name = self.source.id
        tables = (each.table for each in self._formats)
        if any(isinstance(table, GameOptions) and table.takes_rules_from(name) for table in tables):
            return True
        programs = (
            self._neighbours.read(each) for each in self._neighbours.list() if each.endswith(".blockcode")
        )
        return any(program and f'{name}"' in program.text for program in programs)

    @property
    def _no_levels(self) -> Violation:
        heading = self.outline.heading("levels") or self.outline.sections[-1].heading
        advice = "draw one under LEVELS; a file that only lends its rules to other files needs none"
        return Violation(SYNTAX_ERROR, Finding(heading.span, "the game has no level", help=advice))

    @property
    def parse_errors(self) -> Iterable[Violation]:
        has_content = self.texts or any(line.message for line in self.outline.lines("levels"))
        if has_content or not self._is_sound or self._lends_its_rules:
            return super().parse_errors
        return [*super().parse_errors, self._no_levels]

    def blockers(self) -> Iterator[Violation]:
        yield from super().blockers()
        if self._is_sound and not self.texts:
            yield self._no_levels

    def check(self, context: Context) -> Iterator[Violation]:
        """Rules that never settle are reported once, however many levels show it."""
        told: set[Span] = set()
        for each in super().check(context):
            if each.rule != ENDLESS_RULES or each.finding.span not in told:
                yield each
            if each.rule == ENDLESS_RULES:
                told.add(each.finding.span)
        if self._is_sound:
            yield from run_checks([rules.unused_rule], rules.GameSubject(self.game, self._placed), context)

    @cached_property
    def _placed(self) -> int:
        """The objects that some level holds. Any may, where other files have levels too."""
        used = set("".join(self.source.read(each.span) for each in self.texts).lower())
        if not used or self._lends_its_rules:
            return -1
        glyphs = self.game.glyphs
        return self.game.backgrounds[0] | union(glyphs[each] for each in glyphs if each.lower() in used)

    def check_level(self, index: int, context: Context) -> Iterator[Violation]:
        written = self.read(index)
        if not isinstance(written, PuzzleMap):
            yield from super().check_level(index, context)
        elif self.game.meanings and not any(each.blocks for each in self.outline.violations):
            subject = rules.LevelSubject(written, context)
            yield from run_checks(rules.OF_A_LEVEL, subject, context)
            if context.wants(UNPLAYABLE) and context.wants(UNDECIDED) and subject.verdict:
                self._recall(index).moves = subject.verdict.moves

    def fewest_moves(self, index: int, states: int) -> int | None:
        """Return what a check has found, or else what a search of some states finds."""
        known, written = self._recall(index), self.read(index)
        if known.moves is None and states and isinstance(written, PuzzleMap) and written.blueprint:
            verdict = written.blueprint.verdict(effort=Effort(states))
            known.moves = verdict.moves if verdict else None
        return known.moves

    def unjudged(self) -> Iterator[Unjudged]:
        if not self.game.is_provable:
            yield from (Unjudged.CHANCE for written in self.maps() if written.is_readable)

    def as_source(self, level: GameLevel) -> Conversion:
        rows = ["".join(tile.spelling for tile in row) for row in level.grid.rows()]
        header = self.game.source.text + self.source.newline * 2
        return Conversion(
            self.source.newline.join([*rows, "", ""]), encoding=self.source.encoding, header=header
        )

    @cached_property
    def editor(self) -> Editor:
        from levelsmith.formats.puzzlescript.editor import PuzzleEditor

        return PuzzleEditor(self)

    def painter(self, level: GameLevel) -> Painter:
        """The cells that a short row lacks are not painted, since they repeat its last character."""
        from levelsmith.kit.game.resizing import tiles_resizer

        written = self.map
        if written is None:
            return Painter()

        def locate(cell: Cell) -> tuple[TextGrid, Cell] | None:
            return (written.text, cell) if written.text.spelling_at(cell) else None

        return GridPainter(written.tiles, locate).resized_by(
            lambda: tiles_resizer(written, knows_things=False)
        )


PUZZLESCRIPT = Format(
    PuzzleDocument,
    (*rules.OF_THE_TEXT, rules.unused_rule, *rules.OF_A_LEVEL, rules.duplicate_room),
    takes_own_formats=True,
)
