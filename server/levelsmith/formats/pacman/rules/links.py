"""Checks zone points, and the `mapchange` lines that lead from them to other maps."""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.formats.pacman.folder import map_name
from levelsmith.formats.pacman.rules.examples import example
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.tiles import ZONES
from levelsmith.lint import shared
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related, replacement
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.characters import printable, quote, strange_character
from levelsmith.text.edits import line_removal
from levelsmith.text.phrases import count
from levelsmith.text.suggestions import did_you_mean

TOO_MANY_MAPCHANGES = Rule("too-many-mapchanges", "There are more than ten mapchange lines", Severity.ERROR)
ZONE_WITHOUT_MAPCHANGE = Rule("zone-without-mapchange", "A zone point leads nowhere", Severity.ERROR)
UNUSED_MAPCHANGE = Rule("unused-mapchange", "No zone point uses a mapchange", Severity.INFO)
UNKNOWN_MAP = Rule("unknown-map", "A mapchange names no file in this folder", Severity.WARNING)
UNREACHABLE_MAP = replace(shared.UNREACHABLE_MAP, severity=Severity.INFO)
_MOST_RELATED = 20
_BESIDE = {"cellar.pacman": example()}


def _linked(*maps: str, row: str = "#R*0#") -> str:
    header = [f"x={len(row)}", "y=3", *(f"mapchange={name}" for name in maps), "MAPSTART"]
    return example(" | ".join(header), "#" * len(row), row, "#" * len(row))


@check(
    TOO_MANY_MAPCHANGES,
    wrong=_linked(*["cellar"] * 11, row="#R0123456789#"),
    right=_linked(*["cellar"] * 10, row="#R0123456789#"),
    beside=_BESIDE,
)
def too_many_mapchanges(subject: PacmanSubject) -> Iterator[Finding]:
    """There are ten zone points, `0` to `9`, so no point can use an eleventh `mapchange`."""
    mapchanges = subject.model.mapchanges
    if len(mapchanges) > len(ZONES):
        yield Finding(
            mapchanges[len(ZONES)].span,
            "this is the eleventh mapchange, but there are only ten zone points",
            note=f"the header has {len(mapchanges):,}" if len(mapchanges) > len(ZONES) + 1 else None,
            help="remove it, or reach that map by way of another",
        )


@check(
    ZONE_WITHOUT_MAPCHANGE,
    wrong=_linked("cellar", row="#0R1#"),
    right=_linked("cellar", "cellar", row="#0R1#"),
    beside=_BESIDE,
)
def zone_without_mapchange(subject: PacmanSubject) -> Iterator[Finding]:
    """Zone point `0` leads to the map of the first `mapchange` line, `1` to that of the second, and so on.
    So zone point N needs N+1 lines, even if the lower numbers are not on the map.
    """
    model = subject.model
    lines = len(model.mapchanges)
    for zone, (first, *others) in model.zones.items():
        if zone >= lines:
            advice = f"add {count(zone + 1 - lines, 'line')} mapchange=MAP above MAPSTART"
            yield Finding(
                model.drawing.span_of(first),
                f"zone point {zone} leads nowhere: it needs {count(zone + 1, 'mapchange line')}, "
                f"and the header has {lines or 'none'}",
                help=advice + (", or use a lower number: they count from 0" if lines else ""),
                related=tuple(
                    Related(model.drawing.span_of(cell), "also here") for cell in others[:_MOST_RELATED]
                ),
            )


@check(UNUSED_MAPCHANGE, wrong=_linked("cellar", "cellar"), right=_linked("cellar"), beside=_BESIDE)
def unused_mapchange(subject: PacmanSubject) -> Iterator[Finding]:
    """The map has no zone point with this line's number. The quick fix removes the line, unless that would
    change where a higher zone point leads.
    """
    model = subject.model
    for zone, option in enumerate(model.served if model.drawing.rows else ()):
        if zone in model.zones:
            continue
        message = f"no zone point {zone} is on the map, so nothing uses this mapchange"
        if higher := [other for other in model.zones if other > zone]:
            yield Finding(option.span, message, note=f"it keeps the count for zone point {higher[0]}")
        else:
            fix = Fix("Remove the line", (line_removal(model.source, option.span),)) if option.alone else None
            yield Finding(option.span, message, help=f"put a {zone} on the map, or remove the line", fix=fix)


@check(UNKNOWN_MAP, wrong=_linked("celar"), right=_linked("cellar"), beside=_BESIDE)
def unknown_map(subject: PacmanSubject) -> Iterator[Finding]:
    """No map in this map's folder has that name, with or without an extension. Letter case counts, as it
    does in file names on Linux.

    Where the folder holds no other map, the rest of the world is probably kept elsewhere, and this is only
    a note.
    """
    for option in subject.model.served:
        name, span = option.value
        if not name or option.guessed or subject.folder.resolve(name):
            continue
        world, is_alone = subject.folder, all(file == span.source for file in subject.folder.maps)
        meant = None if is_alone else world.suggest(name)
        note = "the folder holds no other map" if is_alone else None
        if strange := strange_character(name):
            note = f"the name holds {strange}"
        elif files := world.files_named(name):
            note = f"{quote(files[0])} is not a map"
        elif meant and meant.lower() == name.lower():
            note = "the two differ in letter case, which counts on Linux"
        elif "/" in name or "\\" in name:
            note = "only this map's own folder is searched"
        yield Finding(
            span,
            f"no map beside this one is named {quote(name)}{did_you_mean(meant and quote(meant))}",
            note=note,
            fix=replacement(span, meant),
            severity=Severity.INFO if is_alone else None,
        )


@check(
    UNREACHABLE_MAP,
    wrong=_linked("cellar"),
    right=_linked("cellar", "attic", row="#0R1#"),
    mends="start.pacman",
    file_name="attic.pacman",
    beside={**_BESIDE, "start.pacman": _linked("cellar")},
)
def unreachable_map(subject: PacmanSubject) -> Iterator[Finding]:
    """Other maps of this folder are linked, but no `mapchange` leads to this one.

    The map in which the game begins needs no link. Name it `start`, so that Levelsmith need not guess which
    one that is.
    """
    file = subject.model.source.id
    if subject.model.has_map and subject.folder.is_unreached(file):
        yield Finding(
            subject.model.map_heading,
            "no other map of this folder leads to this one",
            help=f"give another map a zone point and the line mapchange={printable(map_name(file))}",
        )


@check(
    shared.DEAD_END_MAP,
    wrong=example(),
    right=_linked("start"),
    file_name="cellar.pacman",
    beside={"start.pacman": _linked("cellar")},
)
def dead_end_map(subject: PacmanSubject) -> Iterator[Finding]:
    """Another map leads to this one, and it has no zone point to leave by. That is fine for the last map."""
    model = subject.model
    if model.has_map and not model.zones and model.source.id in subject.folder.world.entered:
        advice = "unless the game ends here, add a zone point and its mapchange line"
        yield Finding(model.map_heading, "the player can enter this map, and never leave it", help=advice)
