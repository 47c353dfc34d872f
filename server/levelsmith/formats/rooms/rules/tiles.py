"""Checks the tiles and their legend."""

from collections.abc import Iterator

from levelsmith.formats.rooms.rules.examples import ROOM, SMALL, example
from levelsmith.formats.rooms.rules.subject import RoomsSubject
from levelsmith.formats.rooms.tiles import BUILT_IN
from levelsmith.kit.game.rules.locks import keyless_locks
from levelsmith.kit.tile_findings import unknown_tiles
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import TILE_COUNT, UNKNOWN_TILE, UNMATCHED_KEY, UNREACHABLE_ITEM
from levelsmith.text import toml
from levelsmith.text.characters import quote
from levelsmith.text.source import Span
from levelsmith.tilemap.tile import Tile

GUESSED_KIND = Rule("guessed-kind", "The words that describe a tile suggest different kinds", Severity.INFO)
_KEY = {"levelsmith.toml": '[rooms]\nsize = [6, 3]\ntiles.k = { name = "key", kind = "item", min = 1 }'}
_GATE = '[rooms]\nsize = [6, 3]\ntiles.D = { name = "gate", uses = "key" }'
_KEY_ON_THE_ROUTE = example("000000\n110011", "k00000\n110011")
_KEY_WALLED_IN = example("//Landing\n" + ROOM, "//Landing\n000000\n000001\n11111k\n")


@check(
    UNKNOWN_TILE,
    wrong=example("001100", "0L1100"),
    right=example("001100", "0L1100", top="/* L = ladder */\n"),
    beside=SMALL,
)
def unknown_tile(subject: RoomsSubject) -> Iterator[Finding]:
    """A room holds a character that neither the comment at the top nor `[rooms.tiles]` describes. It might be
    a wall, so no level is made. The error is given once for each character.
    """
    file = subject.file
    texts = [room.text for room in file.rooms if room.fits or len(room.rows) > 1]
    return unknown_tiles(texts, file.tiles, _how_to_describe, lambda row: len(row) == file.options.size[0])


def _how_to_describe(spelling: str) -> str | None:
    advice = f"describe it in the comment at the top, as in {quote(spelling + ' = ladder')}"
    return None if spelling.isspace() else advice


@check(
    GUESSED_KIND,
    wrong=example(top="/* T = wall torch */\n"),
    right=example(top="/* T = torch */\n"),
    beside=SMALL,
)
def guessed_kind(subject: RoomsSubject) -> Iterator[Finding]:
    """Levelsmith works out a tile's kind from the main word of its description in the comment at the top. A
    `wall torch` is a torch and not a wall, so the player can walk through it. This note appears where another
    word of the description suggests another kind.

    If the guess is wrong, reword the description, or set the tile's `kind` under `[rooms.tiles]`. Seeds may
    then give other levels.
    """
    file = subject.file
    for spelling, entry in file.legend.described.items():
        setting = file.options.tiles.get(spelling)
        if not entry.overruled_word or spelling in BUILT_IN or (setting and setting.kind):
            continue
        kind = file.legend.settings[spelling].kinds[0].value
        line = f'{toml.string(spelling)} = {{ kind = "{kind}" }}'
        yield Finding(
            entry.span.to(entry.description),
            f"{quote(spelling)} is taken as {kind} because its main word is {quote(entry.main_word)}, "
            f"though it also says {quote(entry.overruled_word)}",
            help=f"reword it, or set its kind under [{file.key}.tiles] in levelsmith.toml: {line}",
        )


@check(TILE_COUNT, wrong=example(), right=_KEY_ON_THE_ROUTE, beside=_KEY)
def tile_count(subject: RoomsSubject) -> Iterator[Finding]:
    """Some finished levels have fewer of a tile than its `min`, or more than its `max`. Or they have no room
    for as many as its `place` asks for. To get exactly one in every level, take the tile out of the rooms and
    give it `place = 1`.
    """
    return subject.sample.findings(TILE_COUNT)


@check(UNREACHABLE_ITEM, wrong=_KEY_WALLED_IN, right=_KEY_ON_THE_ROUTE, beside=_KEY)
def unreachable_item(subject: RoomsSubject) -> Iterator[Finding]:
    """In some levels, the player cannot get to an item, or to a tile that gives something."""
    return subject.sample.findings(UNREACHABLE_ITEM)


@check(
    UNMATCHED_KEY,
    wrong=example("001100", "0D1100"),
    right=_GATE + '\ntiles.k = { name = "key", gives = "key" }',
    beside={"levelsmith.toml": _GATE},
    mends="levelsmith.toml",
)
def unmatched_key(subject: RoomsSubject) -> Iterator[Finding]:
    """A lock can never be opened: it `needs` or `uses` something that no tile `gives`. Only locks that stand
    in some room, or that have a `place`, are reported.
    """
    file = subject.file

    def first_place(tile: Tile) -> Span | None:
        spans = (room.text.span_of(cell) for room in file.rooms for cell in room.text.cells_of(tile.spelling))
        setting = file.options.tiles.get(tile.spelling)
        return next(spans, file.source.span(0, 0) if setting and setting.place else None)

    return keyless_locks(file.tiles.values(), file.legend.settings.values(), first_place)
