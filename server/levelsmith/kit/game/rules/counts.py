"""How often a tile stands in a level: tile-count."""

from collections.abc import Iterator
from itertools import islice

from levelsmith.kit.game.allowances import miscounts
from levelsmith.kit.game.rules.examples import FILE_NAME, defined
from levelsmith.kit.game.rules.subject import Subject
from levelsmith.kit.tile_findings import MOST_PLACES
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.shared import TILE_COUNT


@check(TILE_COUNT, wrong="K...K\n#####", right="....K\n#####", beside=defined("#.K"), file_name=FILE_NAME)
def tile_count(subject: Subject) -> Iterator[Finding]:
    """The level has fewer of a tile than its `min`, or more than its `max`. If a chance tile falls short of
    its `min` only with some seeds, it is a warning that gives their share and one of them.
    """
    written, text = subject.map, subject.map.text
    if not text.rows:
        return
    as_written = list(miscounts(written.options, written.tiles, written.uses))
    if written.has_dice and written.options.has_allowances and not as_written:
        yield from subject.sample.findings(TILE_COUNT)
    for tile, message in as_written:
        most = written.options.entries[tile.key].max
        spellings = [each.spelling for each in written.tiles.with_key(tile.key)]
        if most is not None and sum(map(text.uses.__getitem__, spellings)) > most:
            cells = list(islice(text.cells_of(*spellings), max(most - MOST_PLACES, 0), most + MOST_PLACES))
            if where := text.where(cells[min(most, MOST_PLACES)]):
                message += f"; one is at {where}"
            spans = list(map(text.span_of, cells))
            first_spare = spans.pop(min(most, MOST_PLACES))
            related = tuple(Related(span, "also here") for span in spans)
            advice = "remove some, or raise its max in levelsmith.toml"
            yield Finding(first_spare, message, help=advice, related=related)
        elif written.blueprint:  # In a level that cannot be read, the tile may be what was mistyped.
            yield Finding(text.row_span(0), message, help="add it, or lower its min in levelsmith.toml")
