"""These calls turn a stroke on the picture into edits of the text. The host makes the edits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import floor

from levelsmith.errors import UsageError
from levelsmith.formats.painter import Painter
from levelsmith.play.route import Point
from levelsmith.preview.pictures import Swatch, swatch_of
from levelsmith.preview.request import Job, Request, Stroke, Tool
from levelsmith.preview.session import Preview, Shown, revision_of
from levelsmith.scene.shapes import Frame
from levelsmith.text.characters import printable
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Source
from levelsmith.tilemap.grid import Cell

STALE = "the text changed while you were painting, so that stroke was left out. Paint it again"


@dataclass(frozen=True)
class Handle:
    name: str
    at: Point


@dataclass(frozen=True)
class PaintKit:
    palette: Sequence[Swatch]
    handles: Sequence[Handle]
    triangles: Sequence[tuple[str, str, str]]
    note: str | None


@dataclass(frozen=True)
class Change:
    """A host makes these edits as one step, and only then answers with `painted`."""

    edits: Sequence[Edit]
    sources: Sequence[Source]
    """These are the sources that the edits touch, as they are afterwards."""
    painted: "Painted"


@dataclass(frozen=True)
class Painted:
    revision: str
    """The page knows its own stroke by this, and may put the next one on top of it."""


def paint_kit(painter: Painter, paper: str) -> PaintKit:
    return PaintKit(
        [swatch_of(tile, paper) for tile in painter.palette],
        [Handle(*each) for each in painter.handles.items()],
        list(painter.triangles),
        printable(painter.note) or None,
    )


def tile_at(preview: Preview, request: Request, job: Job) -> str | None:
    """Returns what the text has for the cell at `point`, before any dice."""
    shown = preview.shown(request)
    x, y = request.point or (-1, -1)
    return shown.document.painter(shown.level).spelling_at((floor(x), floor(y)))


def paint(preview: Preview, request: Request, job: Job) -> Change:
    """Refuses a stroke that was made on the picture of another text than the present one."""
    if request.stroke is None or request.revision != preview.revision:
        raise UsageError(STALE)
    shown = preview.shown(request)
    if request.layout != shown.layout:
        raise UsageError(STALE)
    edits, sources = _edits(shown, request.stroke), preview.file.document.sources
    changed = {
        name: replace(source, text=apply_edits(source.text, own))
        for name, source in sources.items()
        if (own := [edit for edit in edits if edit.span.source == name])
    }
    return Change(edits, list(changed.values()), Painted(revision_of({**sources, **changed}.values())))


def _edits(shown: Shown, stroke: Stroke) -> Sequence[Edit]:
    painter = shown.document.painter(shown.level)
    cells: Iterable[Cell]
    match stroke:
        case Stroke(Tool.MOVE, _, [to], [name]):
            return painter.move_point(name, to)
        case Stroke(Tool.TRIANGLE, _, _, [a, b, c]):
            return painter.toggle_triangle((a, b, c))
        case Stroke(Tool.PENCIL, _, [_, *_]):
            cells = stroke.points
        case Stroke(Tool.RECTANGLE, _, [a, b]):
            cells = _cells_within(a, b, shown.level.size)
        case Stroke(Tool.FILL, _, [first]):
            cells = _area_around(first, painter, _room_around(first, shown))
        case _:
            raise UsageError(f"this is no stroke of the {stroke.tool} tool")
    # A stroke skips the cells that cannot be painted. If that is all of them, the painter says why.
    paintable = [cell for cell in cells if painter.spelling_at(cell) is not None]
    return painter.paint(dict.fromkeys(paintable or stroke.points[:1], stroke.tile))


def _cells_within(a: Cell, b: Cell, size: tuple[int, int]) -> Iterable[Cell]:
    xs, ys = (
        range(max(min(ends), 0), min(max(ends) + 1, most)) for *ends, most in zip(a, b, size, strict=True)
    )
    return product(xs, ys)


def _room_around(cell: Cell, shown: Shown) -> tuple[range, range]:
    """Returns the columns and rows of the room that holds a cell, or else of the whole level."""
    rooms = [(shape.at, shape.size) for shape in shown.scene.shapes() if isinstance(shape, Frame)]
    blocks = ((range(x, x + width), range(y, y + height)) for (x, y), (width, height) in rooms)
    whole = range(shown.level.size[0]), range(shown.level.size[1])
    return next(((xs, ys) for xs, ys in blocks if cell[0] in xs and cell[1] in ys), whole)


def _area_around(first: Cell, painter: Painter, bounds: tuple[range, range]) -> list[Cell]:
    """Returns the cells that touch one another and are spelt like the first."""
    spelling, (xs, ys) = painter.spelling_at(first), bounds
    area, seen = [first], {first}
    for x, y in area:
        for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if cell not in seen and cell[0] in xs and cell[1] in ys:
                seen.add(cell)
                if painter.spelling_at(cell) == spelling:
                    area.append(cell)
    return area
