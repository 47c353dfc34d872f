"""The rules about tiles and their legend."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

from levelsmith.formats.rooms.rules.catalogue import GUESSED_KIND
from levelsmith.formats.rooms.rules.examples import SMALL, example
from levelsmith.formats.rooms.rules.subject import Subject
from levelsmith.formats.rooms.syntax.legend import kind_named, main_word
from levelsmith.formats.rooms.tiles import Legend
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import INVALID_VALUE, UNKNOWN_TILE
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean
from levelsmith.tilemap.kinds import TileKind

_LOOKALIKES = {"O": "0", "o": "0", "l": "1", "I": "1"}
_MOST_PLACES = 50


@check(
    UNKNOWN_TILE,
    wrong=example("001100", "0L1100"),
    right=example("001100", "0L1100", top="/* L = ladder */\n"),
    beside=SMALL,
)
def unknown_tile(subject: Subject) -> Iterator[Finding]:
    """A room holds a character that neither the comment at the top nor `[rooms.tiles]` describes. It is taken
    as open, so this is only a warning, given once for each character.
    """
    file = subject.file
    legend, width = file.legend, file.options.size[0]
    known = "".join(legend.meanings)
    places: defaultdict[str, list[Span]] = defaultdict(list)
    totals: Counter[str] = Counter()
    for room in file.rooms:
        for y, row in enumerate(room.rows):
            # A row of the wrong length has its finding already, which names any strange character.
            if len(row) == width and row.strip(known) and (room.fits or len(room.rows) > 1):
                for x, spelling in enumerate(row):
                    if spelling not in legend.meanings:
                        totals[spelling] += 1
                        if totals[spelling] <= _MOST_PLACES:
                            places[spelling].append(room.cell_span(x, y))
    for spelling, spans in places.items():
        meant = _meant(spelling, legend)
        name = {" ": "a space", "\t": "a tab"}.get(spelling) or strange_character(spelling) or quote(spelling)
        edits = tuple(Edit(span, meant) for span in spans) if meant else ()
        yield Finding(
            spans[0],
            f"{name} is not in the legend, so it is taken as open{did_you_mean(meant and quote(meant))}",
            note=f"it is used {totals[spelling]:,} times" if totals[spelling] > 1 else None,
            help=None
            if meant
            else f"describe it in the comment at the top, as in {quote(spelling + ' = ladder')}",
            related=tuple(Related(span, "also here") for span in spans[1:]),
            fix=Fix(f"Change to {meant}", edits) if edits else None,
            severity=Severity.WARNING,
            blocks=False,
        )


def _meant(spelling: str, legend: Legend) -> str | None:
    if spelling.isspace():
        return legend.empty
    guesses = (
        spelling.swapcase(),
        _LOOKALIKES.get(spelling),
        str(unicodedata.digit(spelling, "")),
        unicodedata.normalize("NFKC", spelling),
    )
    return next((guess for guess in guesses if guess in legend.meanings), None)


@check(
    GUESSED_KIND,
    wrong=example(top="/* T = wall torch */\n"),
    right=example(top="/* T = torch */\n"),
    beside=SMALL,
)
def guessed_kind(subject: Subject) -> Iterator[Finding]:
    """One word anywhere in a description gives a tile its kind, so a `wall torch` is solid, and so is a
    `mummy (ground enemy)`. This note appears where the description's main word would give another kind.

    Reword the description, or set the tile's `kind` under `[rooms.tiles]`. A new kind changes the levels.
    """
    file = subject.file
    for spelling, meaning in file.legend.meanings.items():
        entry, setting = meaning.entry, file.options.tiles.get(spelling)
        if entry is None or entry.kind_word is None or spelling in "01" or (setting and setting.kind):
            continue
        main = main_word(file.source.read(entry.description)) or entry.kind_word
        if (likely := kind_named(main) or TileKind.OPEN) is not meaning.kind:
            line = f'{json.dumps(spelling, ensure_ascii=False)} = {{ kind = "{likely.value}" }}'
            yield Finding(
                entry.span.to(entry.description),
                f"{quote(spelling)} is taken as {meaning.kind.value} because of the word "
                f"{quote(entry.kind_word)}, though its main word is {quote(main)}",
                help=f"reword it, or set its kind under [{file.key}.tiles] in levelsmith.toml: {line}",
            )


@check(
    INVALID_VALUE,
    wrong=example(top="/* 2 = wall, 500% */\n"),
    right=example(top="/* 2 = wall, 50% */\n"),
    beside=SMALL,
)
def invalid_value(subject: Subject) -> Iterator[Finding]:
    """A percentage in the legend is the chance that its tile appears, so it cannot be over 100."""
    file = subject.file
    for entry in file.legend.entries:
        setting = file.options.tiles.get(entry.spelling)
        if entry.percent_span and (entry.percent or 0) > 100 and (setting is None or setting.chance is None):
            yield Finding(
                entry.percent_span,
                f"the chance of {quote(entry.spelling)} is over 100%",
                help="a percentage in the legend is the tile's chance, from 0% to 100%",
            )
