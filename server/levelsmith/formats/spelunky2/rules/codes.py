"""Checks of tile codes, and of the parents that they come from."""

from collections.abc import Iterator
from itertools import islice

from levelsmith.formats.spelunky2 import catalogue
from levelsmith.formats.spelunky2.codes import Origin
from levelsmith.formats.spelunky2.reading import Reading, runs_of
from levelsmith.formats.spelunky2.rules.examples import CHUNK, CODES, chunk_file
from levelsmith.formats.spelunky2.syntax.outline import Declaration
from levelsmith.lint import shared
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related, replacement
from levelsmith.lint.rule import Severity
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.phrases import listing

_MOST_COUNTED = 20_000
_LOOKALIKES = {"O": "0", "o": "0", "I": "1", "l": "1"}
_SPIKED = "00000\n0^^^0\n11111"


@check(
    shared.UNKNOWN_TILE,
    wrong=chunk_file(_SPIKED, "\\?floor 1"),
    right=chunk_file(_SPIKED, "\\?floor 1\n\\?spikes ^"),
    beside={"generic.lvl": "\\?empty 0"},
)
def unknown_tile(reading: Reading) -> Iterator[Finding]:
    """Each character of a row is declared in the file or in one of its parents. If a parent is missing, the
    game's own copy may declare it, so this is only a warning."""
    files = listing(["this file", *(parent.name for parent in reading.parents if parent.outline)], "or")
    unknown = reading.characters - reading.codes.keys()
    for span in islice(runs_of(unknown, reading.rooms), _MOST_COUNTED):
        character = reading.source.text[span.start]
        strange = strange_character(character)
        alike = (each for each in (_LOOKALIKES.get(character), character.swapcase()) if each in reading.codes)
        meant = next(alike, None)
        yield Finding(
            span,
            f"{quote(character)}{f', {strange},' if strange else ''} is not declared in {files}",
            note=f"{listing(reading.missing, 'or')} may declare it" if reading.missing else None,
            help=f"declare it above the first section, as in \\?floor {character}" if not strange else None,
            fix=replacement(span, meant and meant * (span.end - span.start)),
            severity=Severity.WARNING if reading.missing else None,
        )


@check(catalogue.DUPLICATE_TILE_CODE, wrong=chunk_file(above=f"{CODES}\n\\?icefloor 1"), right=chunk_file())
def duplicate_tile_code(reading: Reading) -> Iterator[Finding]:
    """The later declaration wins, so the earlier does nothing. To override a parent's code is fine, and so
    is to give one tile two characters."""
    latest: dict[str, Declaration] = {}
    for each in (each for each in reading.outline.declarations if each.name):
        if earlier := latest.get(each.code):
            yield Finding(
                each.span,
                f"{quote(each.code)} is declared already, as {quote(earlier.name or '')}",
                note="the later declaration wins",
                help="remove one, or give it another character",
                related=(Related(earlier.line, "the earlier declaration"),),
            )
        latest[each.code] = each


@check(catalogue.MISSING_PARENT_FILE, wrong=f"\\.chunk_ground\n{CHUNK}", right=chunk_file())
def missing_parent_file(reading: Reading) -> Iterator[Finding]:
    """A mod ships only what it changes, so this is normal. Until the parent is found, the characters of the
    game's `generic.lvl` pass as tiles of unknown class, and any other is only a warning. Set `game-files`
    under `[spelunky2]` to have them checked. A file that declares all its characters gets no message."""
    if not reading.missing:
        return
    assumed = {each for each, code in reading.codes.items() if code.origin is Origin.ASSUMED}
    unknown = reading.characters - reading.codes.keys()
    span = next(runs_of(assumed & reading.characters, reading.rooms), None)
    if span := span or next(runs_of(unknown, reading.rooms), None):
        game, character = reading.options.game_files, reading.source.text[span.start]
        where = f"neither beside this file nor in {quote(game)}" if game else "not beside this file"
        yield Finding(
            span,
            f"{listing(reading.missing)} {'are' if reading.missing[1:] else 'is'} {where}, "
            f"so codes such as {quote(character)} cannot be checked",
            help="set game-files under [spelunky2] in levelsmith.toml to the game's extracted files",
        )
