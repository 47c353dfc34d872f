"""Findings about the cells of any text grid."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean
from levelsmith.tilemap.textgrid import TextGrid
from levelsmith.tilemap.tileset import TileSet

MOST_PLACES = 50
_MOST_PADDING = 200
_BLANKS = {" ": "a space", "\t": "a tab", "": "an empty value"}


def name_spelling(spelling: str) -> str:
    """Returns a spelling as a message names it, with what it is if it cannot be told by its look."""
    if spelling in _BLANKS:
        return _BLANKS[spelling]
    strange = strange_character(spelling) if len(spelling) == 1 else None
    if strange and spelling.isprintable():
        return f"{quote(spelling)}, {strange}"
    return strange or quote(spelling)


def unknown_tiles(
    texts: Iterable[TextGrid],
    tiles: TileSet,
    advice: Callable[[str], str | None],
    fits: Callable[[Sequence[str]], bool] | None = None,
) -> Iterator[Finding]:
    """Yields one finding for each spelling that is no tile, with the other places where it stands.

    Rows that `fits` refuses are left to `wrong_length`, which names any unknown tile in them.
    """
    places: defaultdict[str, list[Span]] = defaultdict(list)
    uses: Counter[str] = Counter()
    for text in texts:
        unknown = text.uses.keys() - tiles.keys()
        uses.update({spelling: text.uses[spelling] for spelling in unknown})
        for y, row in enumerate(text.rows if unknown else ()):
            if (fits is None or fits(row)) and not unknown.isdisjoint(row):
                for x, spelling in enumerate(row):
                    if spelling in unknown and len(places[spelling]) < MOST_PLACES:
                        places[spelling].append(text.span_of((x, y)))
    for number, (spelling, spans) in enumerate(places.items()):
        # To suggest costs a pass over the tiles, and findings past the limit are only counted.
        meant, name = tiles.suggest(spelling) if number < 4 * MOST_PLACES else None, name_spelling(spelling)
        shown = name_spelling(meant.spelling).partition(", ")[0] if meant else None
        edits = tuple(Edit(each, meant.spelling) for each in spans) if meant else ()
        yield Finding(
            spans[0],
            f"{name}{',' if ', ' in name else ''} is not in the legend{did_you_mean(shown)}",
            note=f"it is used {uses[spelling]:,} times" if uses[spelling] > 1 else None,
            help=advice(spelling),
            related=tuple(Related(span, "also here") for span in spans[1:]),
            fix=Fix(f"Change to {shown}", edits) if meant else None,
        )


def commonest_length(text: TextGrid, tiles: TileSet) -> int:
    """Returns the length that most rows have. In a tie, one whose rows hold only tiles wins."""
    unknown = text.uses.keys() - tiles.keys()
    doubtful = {len(row) for row in text.rows if not unknown.isdisjoint(row)} if unknown else set()
    return max(text.lengths, key=lambda length: (text.lengths[length], length not in doubtful), default=0)


def wrong_length(text: TextGrid, tiles: TileSet, y: int, width: int, standard: str) -> Finding:
    """Returns the finding of a row that is not `width` long. `standard` says why: "most rows have"."""
    row, empty = text.rows[y], tiles.empty
    spare = len(row) - width
    unknown = [x for x, each in enumerate(row) if each not in tiles] if set(row) - tiles.keys() else []
    note = f"it holds {name_spelling(row[unknown[0]])}, which is not in the legend" if unknown else None
    if " " in tiles and not note and (spare < 0 or row[-1] == " "):
        note = "a space is a tile, so spaces at the end of a row count; some editors trim them"
    fix = None
    if spare == len(unknown) and not text.separator:
        fix = Fix("Remove what is no tile", tuple(Edit(text.span_of((x, y)), "") for x in unknown))
    elif spare > 0:
        fix = Fix(f"Cut the row to {count(width, 'tile')}", (text.cut_row(y, width),))
    elif -spare <= _MOST_PADDING and empty.spelling in tiles:
        fix = Fix(f"Fill the row with {empty.name}", (text.extend_row(y, [empty.spelling] * -spare),))
    return Finding(
        text.row_span(y),
        f"this row has {count(len(row), 'tile')}, but {standard} {width:,}",
        note=note,
        help=f"{'remove' if spare > 0 else 'add'} {count(abs(spare), 'tile')}",
        fix=fix,
    )
