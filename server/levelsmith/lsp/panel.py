"""The private requests behind the previews of our own plugins. `docs/architecture.md` describes them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice

from lsprotocol import types

from levelsmith.engine.level import Level
from levelsmith.errors import UsageError
from levelsmith.lsp.diagnostics import diagnostic
from levelsmith.lsp.preview import Request, close_up, read_request
from levelsmith.lsp.protocol import in_thread
from levelsmith.lsp.session import Session
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.play.route import RouteQuery
from levelsmith.project import levels, linter
from levelsmith.project.levels import BlockedError
from levelsmith.project.seeds import find_seed
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.scene import hit_test
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Polygon, Tiles
from levelsmith.text.characters import printable
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid
from levelsmith.version import VERSION

PROTOCOL = 1
"""Goes up with any change here that an older plugin would misread."""
_MOST_OUTLINES = 10_000
_MOST_CELLS = 40_000
"""A page takes seconds to lay out more tiles than this, and would do so at each keystroke."""

Json = dict[str, object]


@dataclass(frozen=True)
class _Made:
    file: LoadedFile
    level: Level
    scene: Scene


async def version(session: Session, raw: object) -> Json:
    return {"protocol": PROTOCOL, "version": VERSION}


async def scene(session: Session, raw: object) -> Json:
    """The level and its picture; or, while the file is broken, only the first error."""
    request = read_request(session, raw)
    snapshot = await session.level(request.uri)
    try:
        return await in_thread(lambda _: _scene(snapshot, request))
    except BlockedError as error:
        first = error.findings[0]
        place = first.cell or f"Line {first.start.line}"
        return {
            "error": printable(f"{place}: {first.message}"),
            "place": _place(snapshot, error.violations[0].finding.span),
        }


async def source_at(session: Session, raw: object) -> Json | None:
    """Returns the text that made `point`. With `columns`, that is a place in the text picture."""
    request = read_request(session, raw)
    snapshot = await session.level(request.uri)

    def look() -> Json | None:
        shown = _make(snapshot, request).scene
        point = (
            terminal.point_at(shown, request.point, request.columns)
            if request.columns and request.point
            else request.point
        )
        span = hit_test.source_at(shown, point) if point else None
        return _place(snapshot, span) if span else None

    return await in_thread(lambda _: look())


async def at_cursor(session: Session, raw: object) -> Json:
    """The outlines of what the cursor's line made, and a close-up of the part that it is in."""
    request = read_request(session, raw)
    snapshot = await session.level(request.uri)

    def look() -> Json:
        part = close_up(snapshot, request)
        drawn = part and (_as_text(part, request.columns) if request.columns else _as_drawing(part))
        return {"outlines": _outlines(snapshot, request), "closeUp": drawn}

    return await in_thread(lambda _: look())


async def next_unplayable(session: Session, raw: object) -> int:
    request = read_request(session, raw)
    file = (await session.level(request.uri)).file.selecting(request.level)
    first = levels.choose_seed(file, request.seed)
    return await in_thread(
        lambda cancel: find_seed(file, first, lambda level: level.playable is False, cancel)
    )


async def check_file(session: Session, raw: object) -> list[types.Diagnostic]:
    """For a workbook, which no editor opens as text."""
    snapshot = await session.level(read_request(session, raw).uri)
    found = await in_thread(lambda cancel: linter.check(snapshot.file, cancel=cancel))
    return [diagnostic(snapshot, violation) for violation in found]


def _scene(snapshot: Snapshot, request: Request) -> Json:
    made = _make(snapshot, request)
    document, query = made.file.document, RouteQuery(request.walls, request.ends)
    shown = made.scene if query == RouteQuery() else document.picture(made.level, query)
    record = levels.level_record(made.file, made.level)
    return {
        **{key: value for key, value in record.items() if key not in ("cells", "details")},
        "hasDice": document.has_dice,
        "levels": list(snapshot.file.document.level_names),
        "code": made.level.code,
        "layers": [layer.name for layer in shown.layers if layer.shapes],
        "interactions": list(shown.interactions),
        **({"picture": _as_text(shown, request.columns)} if request.columns else _as_drawing(shown)),
    }


def _place(snapshot: Snapshot, span: Span) -> Json:
    """A location. No editor can go to one in a workbook, so there it names the cell too."""
    location, source = snapshot.location(span), snapshot.file.document.sources.get(span.source)
    cell = source.cell(span.start) if source and snapshot.source.data else None
    return {"uri": location.uri, "range": location.range, "cell": cell}


def _outlines(snapshot: Snapshot, request: Request) -> list[hit_test.Outline]:
    source = snapshot.source
    if request.position is None or request.position.line >= source.line_count:
        return []
    line = request.position.line + 1
    text = source.span(source.line_start(line), source.line_start(line) + len(source.line(line)))
    if source.line_count <= 2:  # A map code is all one line.
        offset = snapshot.positions.offset(request.position)
        text = source.span(offset, offset + 1)
    try:
        return list(islice(hit_test.outlines_of(_make(snapshot, request).scene, text), _MOST_OUTLINES))
    except BlockedError:
        return []


def _as_text(shown: Scene, columns: int) -> object:
    """Lines of runs, each its text, colour, background and whether it is bold."""
    lines = (groupby(line, key=lambda run: run[1:]) for line in terminal.draw(shown, columns))
    return [[("".join(run.text for run in runs), *style) for style, runs in line] for line in lines]


def _as_drawing(shown: Scene) -> Json:
    """SVG, and its words apart, so that a page can set them in its own theme and leave them out of a zoom."""
    from levelsmith.render import svg

    cells = sum(len(shape.grid.cells) for shape in shown.shapes() if isinstance(shape, Tiles))
    if cells > _MOST_CELLS:
        raise UsageError(
            f"the preview draws at most {_MOST_CELLS:,} cells, and this level has {cells:,}; "
            "`levelsmith generate` draws any level"
        )
    meanings = [printable(entry.meaning) for entry in shown.legend]
    return {
        "picture": svg.draw(shown),
        "scale": shown.scale,
        "title": printable(shown.title),
        "facts": [printable(fact) for fact in shown.facts],
        "warnings": [printable(warning) for warning in shown.warnings],
        "captions": [printable(caption) for caption in shown.captions],
        "legend": {"meanings": meanings, "picture": svg.draw(_legend_row(shown))} if meanings else None,
    }


def _legend_row(shown: Scene) -> Scene:
    tiles = [entry.tile for entry in shown.legend]
    backdrops = [
        Polygon(hit_test.box(x, 0, 1, 1), tile.backdrop, tile.backdrop)
        for x, tile in enumerate(tiles)
        if tile.backdrop
    ]
    row = Layer("tiles", [*backdrops, Tiles(Grid(len(tiles), 1, tiles, range(len(tiles))))])
    return Scene("", len(tiles), 1, [row], paper=shown.paper, ruled=False)


def _make(snapshot: Snapshot, request: Request) -> _Made:
    return _remembered(snapshot, levels.choose_seed(snapshot.file, request.seed), request.level)


@lru_cache(maxsize=2)
def _remembered(snapshot: Snapshot, seed: int, level_name: str | None) -> _Made:
    """Each move of the cursor and each click asks about the same level again."""
    file = snapshot.file.selecting(level_name)
    levels.require_readable(file)
    level = file.document.generate(seed)
    return _Made(file, level, file.document.picture(level, RouteQuery()))
