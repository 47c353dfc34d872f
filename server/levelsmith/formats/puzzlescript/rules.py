"""The checks of a game and of its levels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from levelsmith.caching import cached_property
from levelsmith.formats.puzzlescript.levels import PuzzleMap
from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.tile_findings import unknown_tiles, wrong_length
from levelsmith.lint import shared
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule
from levelsmith.play.effort import Effort
from levelsmith.play.judge import Verdict
from levelsmith.play.puzzlescript import catalogue
from levelsmith.play.puzzlescript.analysis import prospect
from levelsmith.play.puzzlescript.engine.meter import Endless
from levelsmith.play.puzzlescript.model import Game, Rewrite
from levelsmith.play.puzzlescript.search import PuzzleSearch
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing

_PUSH = "[ > Player | Crate ] -> [ > Player | > Crate ]"


def _game(rule: str = _PUSH, level: str = "PC.G", crate: str = "Crate C\nbrown", prelude: str = "") -> str:
    return (
        f"{prelude}OBJECTS\nBackground .\nblack\nGoal G\ngreen\nPlayer P\nwhite\n{crate}\nLEGEND\nSOUNDS\n"
        f"COLLISIONLAYERS\nBackground\nGoal\nPlayer, Crate\nRULES\n{rule}\n"
        f"WINCONDITIONS\nall Goal on Crate\nLEVELS\n{level}"
    )


_SOUND = _game()
_MANY = "[ Player | " + " | ".join(["moving Crate"] * 8) + " ] -> cancel"
OF_THE_TEXT = (
    parse_error(
        shared.SYNTAX_ERROR,
        """A line does not fit its section, or a section is missing. Or the game uses a keyword that only a
        fork of PuzzleScript has.""",
        wrong=_game(_PUSH.replace("->", "")),
        right=_SOUND,
    ),
    parse_error(
        shared.INVALID_VALUE,
        """A setting at the top of the game lacks its value, or names a color or a palette that does not
        exist.""",
        wrong=_game(prelude="text_color gold\n"),
        right=_game(prelude="text_color yellow\n"),
    ),
    parse_error(
        catalogue.UNKNOWN_OBJECT,
        "A name must be defined under OBJECTS or in the legend, above its first use.",
        wrong=_game(_PUSH.replace("> Crate", "> Crat")),
        right=_SOUND,
    ),
    parse_error(
        catalogue.INVALID_OBJECT,
        """Each object needs a name of its own, a color for each digit of its sprite, and a layer. A game
        needs a Player and a Background. The legend cannot mix `and` with `or`.""",
        wrong=_game(crate="Crate C\n"),
        right=_SOUND,
    ),
    parse_error(
        catalogue.INVALID_RULE,
        """The left and right sides of a rule have different numbers of brackets or cells, or the rule puts
        two objects of the same collision layer in one cell. Or its right side names a property or a
        direction, and the left side does not settle which one is meant.

        It is also reported for a `startloop` and an `endloop` that do not pair up.""",
        wrong=_game("[ > Player | Crate ] -> [ > Player Crate | ]"),
        right=_SOUND,
    ),
    parse_error(
        shared.TOO_LARGE,
        """The game is too large, and the finding names the limit. The usual cause is a rule with many
        `moving`s or properties, because PuzzleScript makes a copy of it for each combination of directions
        and objects.""",
        wrong=_game(f"{_PUSH}\n{_MANY}"),
        right=_SOUND,
    ),
)


@dataclass
class GameSubject:
    game: Game
    placed: int
    """The objects that some level holds."""


@dataclass
class LevelSubject:
    map: PuzzleMap
    context: Context

    @cached_property
    def level(self) -> GameLevel | None:
        """None for a level that cannot be read, and in an editor's first pass, which compiles nothing."""
        if not self.context.sampling or (blueprint := self.map.blueprint) is None:
            return None
        return GameLevel(blueprint, 0, b"", blueprint.verdict(effort=Effort.of(self.context)))

    @property
    def verdict(self) -> Verdict | None:
        return self.level.verdict if self.level else None

    @cached_property
    def endless(self) -> Endless | None:
        if self.verdict is None:
            return None
        if self.context.wants(shared.UNPLAYABLE) or self.context.wants(shared.UNDECIDED):
            _ = self.verdict.can_win  # The search gets much further than the probe does.
        search = self.verdict.solver.search
        return search.probe() if isinstance(search, PuzzleSearch) else None

    def findings(self, rule: Rule) -> Iterator[Finding]:
        """None is an error, which is kept for what the engine refuses."""
        if self.level:
            for fault in self.level.faults(lambda each: each is rule):
                yield replace(self.level.describe(fault), severity=None)


@check(catalogue.UNUSED_RULE, wrong=_game(f"{_PUSH}\n[ Crate no C ] -> [ ]"), right=_SOUND)
def unused_rule(subject: GameSubject) -> Iterator[Finding]:
    """A rule can never match. It contradicts itself, looks for an object that no level holds and no rule
    makes, or waits for a movement that nothing starts.
    """
    game = subject.game
    live, objects, _ = prospect(game, game.moves, subject.placed)

    def cause(rewrite: Rewrite) -> str:
        for cell in rewrite.cells:
            wanted = (cell.present & ~objects, *(choice for choice in cell.choices if not choice & objects))
            if lacking := next(filter(None, wanted), 0):
                return f"no level holds {listing(game.names_in(lacking), 'or', 3)}, and no rule makes it"
        return (
            "nothing ever moves as it asks" if any(cell.moving for cell in rewrite.cells) else _CONTRADICTION
        )

    for rule in game.written_rules:
        if live.isdisjoint(rule.rewrites):
            why = cause(rule.rewrites[0]) if rule.rewrites else _CONTRADICTION
            yield Finding(rule.text.span, f"this rule can never fire: {why}")


_CONTRADICTION = "it both asks for an object and forbids it"


@check(shared.UNKNOWN_TILE, wrong=_game(level="PC?G"), right=_SOUND)
def unknown_tile(subject: LevelSubject) -> Iterator[Finding]:
    """Each character of a level is a name for one object, or for several that are joined with `and`."""
    written = subject.map

    def advice(glyph: str) -> str:
        return f"if it is a tile, add a line such as {glyph} = Wall to the legend"

    for finding in unknown_tiles(
        [written.text], written.tiles, lambda glyph: advice(glyph) if glyph.strip() else None
    ):
        glyph = written.text.source.read(finding.span)
        if glyph.lower() in written.game.meanings and glyph <= "\uffff":
            message = f'{quote(glyph)} is made with "or", so a level cannot tell which object it means'
            yield Finding(finding.span, message, related=finding.related)
        else:
            yield finding


@check(catalogue.IGNORED_TEXT, wrong=_game(level="PC.G\n....."), right=_game(level="PC.G\n...."))
def ignored_text(subject: LevelSubject) -> Iterator[Finding]:
    """PuzzleScript runs the game, but not as it is written. It leaves out a rule whose brackets do not match,
    and a stray word outside the brackets. It makes each row of a level as long as the first.
    """
    written = subject.map
    for y, row in enumerate(written.text.rows):
        if len(row) != written.width and not written.unknown:
            yield wrong_length(written.text, written.tiles, y, written.width, "the first row has")


@check(
    catalogue.ENDLESS_RULES,
    wrong=_game(f"{_PUSH}\nlate [ Player | Crate ] -> [ Crate | Player ]"),
    right=_SOUND,
)
def endless_rules(subject: LevelSubject) -> Iterator[Finding]:
    """After some moves, a turn never ends: a group of rules or a loop keeps undoing its own work, or `again`
    keeps firing.
    """
    if endless := subject.endless:
        span = endless.origin.span if endless.origin else subject.map.text.row_span(0)
        yield Finding(span, f"the rules never settle: this {endless.problem}")


@check(shared.UNPLAYABLE, wrong=_game(level="CP.G"), right=_SOUND)
def unplayable(subject: LevelSubject) -> Iterator[Finding]:
    """No moves win the level. Levelsmith has tried every position that could still lead to a win."""
    return subject.findings(shared.UNPLAYABLE)


@check(
    shared.UNDECIDED,
    wrong=_game(level="PC...G"),
    right=_game(level="PCG"),
    beside={"levelsmith.toml": "[check]\nstates = 2"},
)
def undecided(subject: LevelSubject) -> Iterator[Finding]:
    """The level has too many possible positions to try them all, so it is not known whether it can be won.
    `--states N`, or `states` under `[check]`, lets the search go on for longer.
    """
    if not (subject.context.wants(catalogue.ENDLESS_RULES) and subject.endless):
        yield from subject.findings(shared.UNDECIDED)


OF_A_LEVEL = (unknown_tile, ignored_text, endless_rules, unplayable, undecided)
duplicate_room = parse_error(
    shared.DUPLICATE_ROOM,
    "The game has the same level twice.",
    wrong=_game(level="PC.G\n\nPC.G"),
    right=_game(level="PC.G\n\nPC..G"),
)
