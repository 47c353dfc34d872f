"""unknown-tile and tile-count"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from levelsmith.formats.grid import wording
from levelsmith.formats.grid.catalogue import TILE_COUNT
from levelsmith.formats.grid.reading import Reading
from levelsmith.formats.grid.rules.examples import FILE_NAME, defined
from levelsmith.formats.grid.rules.review import Review
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.lint.shared import UNKNOWN_TILE
from levelsmith.text import toml
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean

_LOOKALIKES = ("0Oo", "1lI|", "-\u2013\u2014\u2212", "'\u2018\u2019", '"\u201c\u201d', ".\u00b7")
_MOST_PLACES = 50


def name_character(character: str) -> str:
    if character in " \t":
        return "a space" if character == " " else "a tab"
    strange = strange_character(character)
    if strange and character.isprintable():
        return f"{quote(character)}, {strange}"
    return strange or quote(character)


@check(
    UNKNOWN_TILE,
    wrong="#####\n#.%.#\n#####",
    right="#####\n#...#\n#####",
    beside=defined("#."),
    file_name=FILE_NAME,
)
def unknown_tile(review: Review) -> Iterator[Finding]:
    """The level holds a character that the format's `tiles` table does not have. It is reported once for each
    character, with the other places where it stands.
    """
    reading = review.reading
    places: defaultdict[str, list[Span]] = defaultdict(list)
    for y, row in enumerate(reading.rows if reading.unknown else ()):
        # A row of the wrong length has its finding already, which names any strange character.
        if len(row) == reading.width and not reading.unknown.isdisjoint(row):
            for x, spelling in enumerate(row):
                if spelling in reading.unknown and len(places[spelling]) < _MOST_PLACES:
                    places[spelling].append(reading.span_of((x, y)))
    for spelling, spans in places.items():
        meant, uses, name = _meant(spelling, reading), reading.uses[spelling], name_character(spelling)
        shown = meant and name_character(meant).partition(", ")[0]
        yield Finding(
            spans[0],
            f"{name}{',' * (', ' in name)} is not in the legend{did_you_mean(shown)}",
            note=f"it is used {uses:,} times" if uses > 1 else None,
            help=f'if it is a tile, add {toml.string(spelling)} = {{ kind = "open" }} '
            f"under [{reading.key}.tiles] in levelsmith.toml",
            related=tuple(Related(span, "also here") for span in spans[1:]),
            fix=Fix(f"Change to {shown}", tuple(Edit(span, meant) for span in spans)) if meant else None,
        )


def _meant(spelling: str, reading: Reading) -> str | None:
    guesses = (
        spelling.swapcase(),
        unicodedata.normalize("NFKC", spelling),
        str(unicodedata.digit(spelling, "")),
        *next((group for group in _LOOKALIKES if spelling in group), ""),
        reading.legend.empty * spelling.isspace(),
    )
    return next((guess for guess in guesses if guess in reading.legend.meanings), None)


@check(TILE_COUNT, wrong="K...K\n#####", right="....K\n#####", beside=defined("#.K"), file_name=FILE_NAME)
def tile_count(review: Review) -> Iterator[Finding]:
    """A tile with a `min` or a `max` is written fewer or more times than that. A chance tile counts wherever
    it is written, whether or not it appears.
    """
    reading = review.reading
    for meaning, message in wording.miscounts(reading) if reading.rows else ():
        most = meaning.setting.max
        if most is not None and reading.uses[meaning.spelling] > most:
            cells = islice(
                reading.cells_of(meaning.spelling), max(most - _MOST_PLACES, 0), most + _MOST_PLACES
            )
            spans = list(map(reading.span_of, cells))
            first_spare = spans.pop(min(most, _MOST_PLACES))
            related = tuple(Related(span, "also here") for span in spans)
            yield Finding(
                first_spare, message, help="remove some, or raise its max in levelsmith.toml", related=related
            )
        elif review.world:  # In a level that cannot be read, the tile may be what was mistyped.
            yield Finding(reading.row_span(0), message, help="add it, or lower its min in levelsmith.toml")
