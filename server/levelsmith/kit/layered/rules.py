"""The checks of what a map of layers has and a level cannot use."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from levelsmith.kit.game.rules.subject import Subject
from levelsmith.kit.tile_findings import MOST_PLACES
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.finding import Finding, Related, counted
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import INSIDE_WALL, INVALID_VALUE, TOO_LARGE, UNMATCHED_KEY
from levelsmith.text.phrases import count

if TYPE_CHECKING:  # It needs NumPy, which no other grid should wait for.
    from levelsmith.kit.layered.flattening import Buried
    from levelsmith.kit.layered.grid import LayeredGrid
    from levelsmith.kit.layered.placements import Placement
    from levelsmith.kit.layered.written import LayeredMap

MISSING_TILESET = Rule(
    "missing-tileset", "A file that a map is made of cannot be found", Severity.ERROR, blocks=True
)
IGNORED_OBJECT = Rule("ignored-object", "An object takes no cell of the map", Severity.INFO)

_FILE_NAME = "level.tmx"
_BESIDE = {
    "levelsmith.toml": """
        [formats.cave]
        kind = "grid"
        files = ["*.tmx"]
        cells = "tiled"

        [formats.cave.tiles]
        wall = { kind = "solid" }
        coin = { name = "coin", kind = "item" }
    """
}


def _map(*lines: str, orientation: str = "orthogonal") -> str:
    head = f'<map orientation="{orientation}" width="2" height="2" tilewidth="16" tileheight="16">'
    return "\n".join([head, *(f" {line}" for line in lines), "</map>"])


def _objects(*things: str) -> str:
    return _map('<objectgroup name="things">', *(f" <object {each}/>" for each in things), "</objectgroup>")


def _wall(width: int = 16, name: str = "wall") -> str:
    return f'type="{name}" x="0" y="0" width="{width}" height="{2 * width}"'


def _coin(x: int) -> str:
    return f'type="coin" x="{x}" y="0" width="16" height="16"'


def _grid(subject: Subject) -> "LayeredGrid":
    return cast("LayeredGrid", subject.map.text)


invalid_value = parse_error(
    INVALID_VALUE,
    """A map of Tiled, LDtk or Godot holds something that Levelsmith cannot read: it is isometric or
    hexagonal, a tile has no tileset, or a value is not one that the editor writes. The map gets no verdict.
    """,
    wrong=_map(orientation="isometric"),
    right=_map(),
    beside=_BESIDE,
    file_name=_FILE_NAME,
)


too_large = parse_error(
    TOO_LARGE,
    """A file or a map is too large, or has too many layers or objects. The finding names the limit. For an
    image of the art it is only a warning, and the map is drawn without that image.""",
    wrong=_map().replace('"2"', '"2000"'),
    right=_map(),
    beside=_BESIDE,
    file_name=_FILE_NAME,
)


missing_tileset = parse_error(
    MISSING_TILESET,
    """A map names a tileset, a template, a scene or a level that is not there. Its walls may be in that
    file, so the map gets no verdict.""",
    wrong=_map('<tileset firstgid="1" source="rock.tsx"/>'),
    right=_map('<tileset firstgid="1" source="rocks.tsx"/>'),
    beside={**_BESIDE, "rocks.tsx": '<tileset name="rocks" tilewidth="16" tileheight="16"/>'},
    file_name=_FILE_NAME,
)


@check(
    INSIDE_WALL,
    wrong=_objects(_wall(), _coin(0)),
    right=_objects(_wall(), _coin(16)),
    beside=_BESIDE,
    file_name=_FILE_NAME,
)
def inside_wall(subject: Subject) -> Iterator[Finding]:
    """In a map with layers, a start, an item, a box or an end of a teleport lies on the same cell as a wall
    or a hazard. The wall counts even if the item is in a higher layer. Move the item, or erase the wall.
    """
    return buried_things(_grid(subject))


def buried_things(grid: "LayeredGrid") -> Iterator[Finding]:
    def describe(buried: "Buried") -> Finding:
        cell, settings = buried.cell, grid.legend.settings
        thing = settings[buried.spelling].title
        under = settings[grid.rows[cell[1]][cell[0]]]
        wall = under.name or under.title.replace("solid", "wall")
        return Finding(
            grid.span_of(cell, buried.placement),
            f"the {thing} at {grid.where(cell, buried.placement)} lies inside the {wall}",
            help="move it to a free cell, or clear this one",
            related=(Related(grid.span_of(cell), f"the {wall}"),),
        )

    return counted(map(describe, grid.flat.buried), len(grid.flat.buried))


@check(
    UNMATCHED_KEY,
    wrong=_objects(_wall(name="Wall")),
    right=_objects(_wall()),
    beside=_BESIDE,
    file_name=_FILE_NAME,
)
def unmatched_key(subject: Subject) -> Iterator[Finding]:
    """A layer, a class, an object or a tileset has a name that is nearly one of the keys in the `tiles`
    table, so one of the two is probably misspelled. The same goes for a property that is nearly `collides`.
    It is also reported where the layer that the table names for walls is missing, and nothing else is solid.
    """
    from levelsmith.kit.layered.typos import typos

    return typos(_grid(subject), subject.map.definition)


@check(
    IGNORED_OBJECT, wrong=_objects(_wall(2)), right=_objects(_wall()), beside=_BESIDE, file_name=_FILE_NAME
)
def ignored_object(subject: Subject) -> Iterator[Finding]:
    """An object in the map has no effect on the verdict. Either it is a wall or a hazard so small that the
    player can walk past it, or it lies outside the map. Each of the two cases gets one note, which counts the
    objects.
    """
    grid = _grid(subject)
    if grid.flat.thin:
        reason = "an object blocks only the straight way from the center of one cell to that of the next"
        yield _note(grid.flat.thin, "too small to be in the way", reason)
    told = {each.span for each in cast("LayeredMap", subject.map).stranded}
    if outside := [each for each in grid.flat.outside if each.span not in told]:
        yield _note(outside, "outside the map", "the level ends at the map's edge")


def _note(objects: Sequence["Placement"], fault: str, reason: str) -> Finding:
    message = f"{count(len(objects), 'object is', 'objects are')} {fault}, and left out"
    related = tuple(Related(each.span, "this one too") for each in objects[1:MOST_PLACES])
    return Finding(objects[0].span, message, note=reason, related=related)


CHECKS = (too_large, missing_tileset, unmatched_key, inside_wall, ignored_object)
