"""The check that some tile gives what each lock asks for, and that what a switch opens is there."""

from collections.abc import Callable, Iterable, Iterator

from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.objects import PLACEHOLDER
from levelsmith.kit.game.rules.examples import FILE_NAME, defined
from levelsmith.kit.game.rules.subject import Subject
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding
from levelsmith.lint.shared import UNMATCHED_KEY
from levelsmith.text.characters import quote
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean, nearest
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.tile import Tile

_TABLE = defined(".kD")["levelsmith.toml"]


@check(
    UNMATCHED_KEY,
    wrong="k.D",
    right=_TABLE,
    beside={"levelsmith.toml": _TABLE.replace('uses = "key"', 'uses = "kye"')},
    file_name=FILE_NAME,
    mends="levelsmith.toml",
)
def unmatched_key(subject: Subject) -> Iterator[Finding]:
    """A lock can never be opened: it `needs` or `uses` something that no tile of the table `gives`. Or a
    switch `opens` a name that nothing has. Both are usually slips of spelling in `levelsmith.toml`.
    """
    written, text = subject.map, subject.map.text

    def first_place(tile: Tile) -> Span | None:
        return next(map(text.span_of, text.cells_of(tile.spelling)), None)

    yield from keyless_locks(written.tiles.values(), written.options.entries.values(), first_place)
    has_switches = any(tile.mechanism.opens for tile in written.tiles.values())
    if has_switches and not written.definition.is_in_world and written.blueprint:
        yield from idle_switches(written.blueprint)


def idle_switches(blueprint: Blueprint) -> Iterator[Finding]:
    """Yields a finding for each name that a switch opens, and that no object and no tile of the table has."""
    tiles = [name for tile in blueprint.tiles.values() for name in (tile.name, tile.spelling)]
    names = dict.fromkeys(filter(None, [*tiles, *(each.names[0] for each in blueprint.objects or ())]))
    switches = {name: place for place, tile in blueprint.pieces.items() for name in tile.mechanism.opens}
    for name, place in switches.items():
        if name not in names and not blueprint.opened_by(place, name):
            meant = nearest(name, names)
            message = f"the {blueprint.name_of(place)} opens {quote(name)}, and nothing has that name"
            yield Finding(blueprint.span(place), message + did_you_mean(meant and quote(meant)))


def keyless_locks(
    tiles: Iterable[Tile], table: Iterable[TileSetting], first_place: Callable[[Tile], Span | None]
) -> Iterator[Finding]:
    """Yields a finding for each thing that no tile gives, on a lock that asks for it and is in the file."""
    given = dict.fromkeys(thing for each in table for thing, _ in each.mechanism.gives)
    if any(map(PLACEHOLDER.search, given)):
        return  # Any object may give anything.
    told = set()
    for tile in tiles:
        asked = {thing: "needs" for thing, _ in tile.mechanism.needs}
        if tile.mechanism.uses:
            asked[tile.mechanism.uses] = "uses"
        for thing, verb in asked.items():
            span = None if thing in given or thing in told or PLACEHOLDER.search(thing) else first_place(tile)
            if span is None:
                continue
            told.add(thing)
            meant = nearest(thing, given)
            message = f"{tile.title} {verb} {quote(thing)}, which no tile gives"
            advice = f"mend its `{verb}` in levelsmith.toml, or add a tile that `gives` it"
            yield Finding(span, message + did_you_mean(meant and quote(meant)), help=advice)
