"""These rules are about what a Tiled map has and a level cannot use: missing-tileset and ignored-object."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from levelsmith.kit.game.rules.subject import Subject
from levelsmith.kit.tile_findings import MOST_PLACES
from levelsmith.lint.check import check, parse_error
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.text.phrases import count

if TYPE_CHECKING:  # It needs NumPy, which no other grid should wait for.
    from levelsmith.formats.grid.tiled.grid import Piece, TiledGrid

MISSING_TILESET = Rule("missing-tileset", "A tileset or a template cannot be found", Severity.WARNING)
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
    """
}


def _map(*lines: str, orientation: str = "orthogonal") -> str:
    head = f'<map orientation="{orientation}" width="2" height="2" tilewidth="16" tileheight="16">'
    return "\n".join([head, *(f" {line}" for line in lines), "</map>"])


def _wall(width: int) -> str:
    wall = f' <object type="wall" x="0" y="0" width="{width}" height="32"/>'
    return _map('<objectgroup name="walls">', wall, "</objectgroup>")


def _grid(subject: Subject) -> "TiledGrid":
    return cast("TiledGrid", subject.map.text)


invalid_value = parse_error(
    INVALID_VALUE,
    "A Tiled map must be orthogonal, and its sizes, positions and tile numbers must be numbers.",
    wrong=_map(orientation="isometric"),
    right=_map(),
    beside=_BESIDE,
    file_name=_FILE_NAME,
)


@check(
    MISSING_TILESET,
    wrong=_map('<tileset firstgid="1" source="rock.tsx"/>'),
    right=_map('<tileset firstgid="1" source="rocks.tsx"/>'),
    beside={**_BESIDE, "rocks.tsx": '<tileset name="rocks" tilewidth="16" tileheight="16"/>'},
    file_name=_FILE_NAME,
)
def missing_tileset(subject: Subject) -> Iterator[Finding]:
    """A Tiled map names a tileset or a template that is not there, or that lies outside the folder of
    `levelsmith.toml` and so is not read. The map is checked without it, and may lack its walls or its start.
    """
    yield from _grid(subject).stack.library.missing.values()


@check(IGNORED_OBJECT, wrong=_wall(4), right=_wall(16), beside=_BESIDE, file_name=_FILE_NAME)
def ignored_object(subject: Subject) -> Iterator[Finding]:
    """In a Tiled map, a solid or a hazard object covers the cells whose centres it holds. One that is too
    thin to hold any stops nobody, though in the game it may. One note counts these, and another counts the
    objects of the table that lie outside the map.
    """
    grid = _grid(subject)
    if thin := grid.thin:
        yield _note(
            thin, "too thin to cover a cell", "an object blocks only the cells whose centres it holds"
        )
    if outside := grid.outside:
        yield _note(outside, "outside the map", "the level ends at the map's edge")


def _note(pieces: Sequence["Piece"], fault: str, reason: str) -> Finding:
    message = f"{count(len(pieces), 'object is', 'objects are')} {fault}, and left out"
    related = tuple(Related(piece.span, "this one too") for piece in pieces[1:MOST_PLACES])
    return Finding(pieces[0].span, message, note=reason, related=related)


CHECKS = (missing_tileset, ignored_object)
