"""The calls that turn a stroke on the picture into edits of the text. The host makes the edits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import floor

from levelsmith.errors import UsageError
from levelsmith.kit.capabilities import HasTemplates, painter_for
from levelsmith.kit.mesh_painter import MeshPainter
from levelsmith.kit.painter import Painter
from levelsmith.preview.mesh_paint import MeshKit, mesh_edits, mesh_kit
from levelsmith.preview.pictures import Patch, TileSwatch, patches_of, swatch_of
from levelsmith.preview.request import Job, Request, Stroke, Tool
from levelsmith.preview.rereading import level_after
from levelsmith.preview.resize import resize_edits
from levelsmith.preview.session import Preview, Shown
from levelsmith.scene.shapes import Frame
from levelsmith.tasks.templates import add_template, seed_showing
from levelsmith.text.characters import printable
from levelsmith.text.edits import Edit, apply_edits, difference
from levelsmith.text.phrases import count
from levelsmith.text.source import Source
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.tile import Tile, Trait

STALE = "the text changed while you were painting, so that stroke was left out. Paint it again"
_NO_ROW = (
    "that stroke was left out, because a line would no longer be read as a row of this level. "
    "To remove a row, use Resize"
)
_MOST_CELLS_COMPARED = 10_000
_MOST_SMALL_EDITS = 100
"""More edits than this become one for each line, since an editor pays for every edit."""


@dataclass(frozen=True)
class PaintKit:
    palette: Sequence[TileSwatch]
    mesh: MeshKit | None
    note: str | None
    usual: str | None
    """The tile that the pencil starts with."""
    unseen: Sequence[Patch]
    """The tiles that the text has where the dice have put others."""
    sets: Sequence[str]
    """The sets that a room template can be added to."""
    can_resize: bool


@dataclass(frozen=True)
class Painted:
    revision: str
    """The page knows its own stroke by this, and may put the next one on top of it."""
    note: str | None
    """What part of the stroke was left out and why, or what size it gave the level."""
    seed: int | None = None
    """The seed to go to, because its level holds the template that was added."""


@dataclass(frozen=True)
class Change:
    """Edits that a host makes as one step, before it answers with `painted`."""

    edits: Sequence[Edit]
    sources: Sequence[Source]
    """The sources that the edits touch, as they are afterwards."""
    painted: Painted


def paint_kit(painter: Painter, shown: Shown) -> PaintKit:
    paper = shown.scene.paper
    usual = min(
        painter.palette,
        key=lambda tile: (tile.look.is_blank, Trait.SOLID not in tile.traits),
        default=None,
    )
    return PaintKit(
        [swatch_of(tile, paper) for tile in painter.palette],
        mesh_kit(painter) if isinstance(painter, MeshPainter) else None,
        printable(painter.note) or None,
        usual.spelling if usual else None,
        patches_of(_unseen(painter, shown), paper),
        shown.document.template_sets if isinstance(shown.document, HasTemplates) else (),
        painter.resizer is not None,
    )


def tile_at(preview: Preview, request: Request, job: Job) -> str | None:
    """Returns what the text has for the cell at `point`, before any dice."""
    shown = preview.shown(request)
    x, y = request.point or (-1, -1)
    return painter_for(shown.document, shown.level).spelling_at((floor(x), floor(y)))


def paint(preview: Preview, request: Request, job: Job) -> Change:
    """Refuses a stroke that was made on the picture of another text than the present one."""
    if request.stroke is None or request.revision != preview.revision:
        raise UsageError(STALE)
    if request.stroke.side is None and request.layout != preview.shown(request).layout:
        raise UsageError(STALE)
    if request.stroke.tool is Tool.TEMPLATE:
        return _with_template(preview, request, request.stroke.tile, job)
    edits, note = _edits(preview, request, request.stroke)
    sources = preview.file.document.sources
    changed: dict[str, Source] = {}
    merged: list[Edit] = []
    for name, source in sources.items():
        if own := [edit for edit in edits if edit.span.source == name]:
            text = apply_edits(source.text, own)
            changed[name] = replace(source, text=text)
            merged += own if len(own) <= _MOST_SMALL_EDITS else difference(source, text)
    return Change(merged, list(changed.values()), Painted(preview.revision_after(changed), note))


def _with_template(preview: Preview, request: Request, set_name: str, job: Job) -> Change:
    added = add_template(preview.file, set_name)
    source = added.file.document.source
    seed = seed_showing(added, preview.shown(request).level.seed, job.cancel)
    where = f"in line {source.position(added.offset).line}" if seed is None else "and this seed shows it"
    painted = Painted(
        preview.revision_after({source.id: source}), printable(f"Added {added.name}, {where}"), seed
    )
    return Change([added.edit], [source], painted)


def _likeness(look: Look) -> tuple[Icon, str, str]:
    return look.icon, look.color, look.label


def _unseen(painter: Painter, shown: Shown) -> Iterator[tuple[Cell, Tile]]:
    """Without these, a stroke with a selector or a chance tile could leave the picture as it was."""
    grid = shown.level.grid
    if grid is None or not shown.document.has_dice or len(grid.cells) > _MOST_CELLS_COMPARED:
        return
    drawn = {tile.spelling: tile for tile in painter.palette if not tile.look.is_blank}
    for cell in product(range(grid.width), range(grid.height)):
        written, made = drawn.get(painter.spelling_at(cell) or ""), grid.at(cell)
        if written and _likeness(written.look) != _likeness(made.look):
            yield cell, written


def _edits(preview: Preview, request: Request, stroke: Stroke) -> tuple[Sequence[Edit], str | None]:
    """Returns the edits of a stroke, and a note on the cells that it had to leave out."""
    shown = preview.shown(request)
    painter = painter_for(shown.document, shown.level)
    if isinstance(painter, MeshPainter):
        return mesh_edits(painter, stroke), None
    if stroke.tool in (Tool.GROW, Tool.SHRINK):
        return resize_edits(preview, request, painter, stroke)
    cells: Iterable[Cell]
    match stroke:
        case Stroke(Tool.PENCIL, _, [_, *_]):
            cells = stroke.points
        case Stroke(Tool.RECTANGLE, _, [a, b]):
            cells = _cells_within(a, b, shown.level.size)
        case Stroke(Tool.FILL, _, [first]):
            cells = _area_around(first, painter, _room_around(first, shown))
        case _:
            raise UsageError(f"this is no stroke of the {stroke.tool} tool")
    spellings = {cell: painter.spelling_at(cell) for cell in cells}
    skipped = [cell for cell, spelling in spellings.items() if spelling is None]
    painted = {cell: stroke.tile for cell, spelling in spellings.items() if spelling is not None}
    # Where no cell can be painted, the painter's refusal says why.
    edits = painter.paint(painted or {stroke.points[0]: stroke.tile})
    if edits:
        _require_same_level(preview, request, painted, edits)
    if not skipped:
        return edits, None
    reason = painter.why_unpaintable(skipped[0])
    return edits, printable(f"the stroke left out {count(len(skipped), 'cell')}: {reason}")


def _require_same_level(
    preview: Preview, request: Request, painted: Mapping[Cell, str], edits: Sequence[Edit]
) -> None:
    """Refuses edits after which the text is not this level plus the stroke, if that is quick to tell."""
    shown, source = preview.shown(request), preview.file.document.source
    width, height = shown.level.size
    is_elsewhere = any(edit.span.source != source.id for edit in edits)
    if isinstance(shown.document, HasTemplates) or is_elsewhere or width * height > _MOST_CELLS_COMPARED:
        return
    after = level_after(preview, request, edits, _NO_ROW)
    old = painter_for(shown.document, shown.level)
    new = painter_for(after, after.generate(shown.level.seed))
    for cell in product(range(width), range(height)):
        wanted = painted.get(cell, old.spelling_at(cell)) or ""
        if (new.spelling_at(cell) or "").strip() != wanted.strip():
            raise UsageError(_NO_ROW)


def _cells_within(a: Cell, b: Cell, size: tuple[int, int]) -> Iterable[Cell]:
    left, right = sorted((a[0], b[0]))
    top, bottom = sorted((a[1], b[1]))
    width, height = size
    return product(range(max(left, 0), min(right + 1, width)), range(max(top, 0), min(bottom + 1, height)))


def _room_around(cell: Cell, shown: Shown) -> tuple[range, range]:
    """Returns the columns and rows of the room that holds a cell, or else of the whole level."""
    for frame in shown.scene.each(Frame):
        (left, top), (width, height) = frame.at, frame.size
        xs, ys = range(left, left + width), range(top, top + height)
        if cell[0] in xs and cell[1] in ys:
            return xs, ys
    width, height = shown.level.size
    return range(width), range(height)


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
