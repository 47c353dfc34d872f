"""The calls that only look: at a level, at its findings, and from its picture to its text and back."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from levelsmith.errors import UsageError
from levelsmith.generators.level import ROUTE_LENGTH, Level
from levelsmith.kit.capabilities import BuildsWalls, painter_for
from levelsmith.kit.mesh_painter import MeshPainter
from levelsmith.kit.world.whole import WholeWorld
from levelsmith.lint.finding import Violation
from levelsmith.lint.shared import UNDECIDED
from levelsmith.play.route import Route, RouteQuery
from levelsmith.preview.paint import PaintKit, paint_kit
from levelsmith.preview.pictures import Picture, picture_of
from levelsmith.preview.request import Job, Mode, Request
from levelsmith.preview.session import Place, Preview, Shown
from levelsmith.render import overview
from levelsmith.render.drawing import ART, Drawing, drawing_of
from levelsmith.scene import hit_test
from levelsmith.scene.scene import Interaction
from levelsmith.scene.shapes import Tint
from levelsmith.tasks import linter, mend
from levelsmith.tasks.levels import BlockedError
from levelsmith.text.characters import printable
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell

_MOST_OUTLINES = 10_000
_MOST_CELLS_SEARCHED = 100_000
"""To ask each cell of a larger level for its text would hold up the next keystroke."""
_MOST_FINDINGS = 200


@dataclass(frozen=True)
class Badge:
    good: bool | None
    """None if the search stopped before it knew."""
    label: str
    reason: str | None = None


@dataclass(frozen=True)
class RefusedWall:
    cell: Cell
    reason: str


@dataclass(frozen=True)
class _Identity:
    """What the page is told of any level, sound or broken."""

    revision: str
    fingerprint: str
    level: str | None
    position: int | None
    """None for a level that is not among the file's own."""
    levels: Sequence[str]


@dataclass(frozen=True)
class SceneReply(_Identity):
    layout: str
    picture: Picture
    is_grid: bool
    seed: int
    place: Place | None
    """Where the level starts, if there are several."""
    has_dice: bool
    has_code: bool
    has_wall_search: bool
    needs_second_pass: bool
    is_judged: bool
    is_draft: bool
    is_real_time: bool
    verdict: Badge | None
    metrics: Mapping[str, float]
    interactions: Sequence[Interaction]
    refused_walls: Sequence[RefusedWall]
    modes: Sequence[Mode]
    is_blank: bool
    paint_kit: PaintKit | None


@dataclass(frozen=True)
class BrokenReply(_Identity):
    error: str
    place: Place


@dataclass(frozen=True)
class Thumbnail:
    drawing: Drawing | None = None
    facts: Sequence[str] = ()
    playable: bool | None = None
    error: str | None = None


@dataclass(frozen=True)
class ListedFinding:
    severity: str
    rule: str
    message: str
    help: str | None
    place: Place
    seed: int | None
    moves: Sequence[str] | None
    may_be_mended: bool


@dataclass(frozen=True)
class AtCursor:
    outlines: Sequence[hit_test.Outline]
    close_up: Picture | None
    level: str | None


def scene(preview: Preview, request: Request, job: Job) -> SceneReply | BrokenReply:
    """Returns the level with its walls or its route, or only the first error while the file is broken."""
    name, names = preview.level_name(request), list(preview.file.level_names)
    position = preview.file.own_levels.index(name) if name in preview.file.own_levels else None
    try:
        shown = preview.shown(request)
    except BlockedError as error:
        place = preview.place(error.violations[0].finding.span)
        return BrokenReply(
            preview.revision, preview.fingerprint, name, position, names, first_error(error), place
        )
    level, painter = shown.level, painter_for(shown.document, shown.level)
    query, route, refused = _answerable(shown, request)
    drawn = shown.scene_for(query)
    if shown.is_draft:
        drawn = replace(
            drawn, warnings=[each for each in drawn.warnings if not each.startswith(UNDECIDED.name)]
        )
    if request.mode is Mode.PLAY and isinstance(preview.played(request).document, WholeWorld):
        world = preview.played(request).scene
        drawn = replace(world, facts=world.facts[:1], warnings=drawn.warnings, captions=())
    if request.mode is Mode.PLAY:  # The page hides the shading, which would give the answer away.
        shadings = {tint.meaning for tint in drawn.each(Tint)}
        drawn = replace(drawn, legend=[each for each in drawn.legend if each.meaning not in shadings])
    metrics = dict(level.metrics)
    if route and route.reachable:
        metrics[ROUTE_LENGTH.name] = route.length
    elif route:
        metrics.pop(ROUTE_LENGTH.name, None)
    is_blank = isinstance(painter, MeshPainter) and not painter.triangles
    offered = {
        Mode.LOOK: True,
        Mode.PAINT: painter.palette or painter.note,
        Mode.PLAY: level.verdict and (_has_start(shown) or _has_start(preview.played(request))),
    }
    return SceneReply(
        revision=preview.revision,
        fingerprint=preview.fingerprint,
        level=name or (level.name if level.name in names else None),
        position=position,
        levels=names,
        layout=shown.layout,
        picture=picture_of(drawn),
        is_grid=level.grid is not None,
        seed=level.seed,
        place=_start_of(preview, level),
        has_dice=shown.document.is_generator,
        has_code=level.code is not None,
        has_wall_search=isinstance(shown.document, BuildsWalls),
        needs_second_pass=shown.document.needs_second_pass,
        is_judged=level.is_judged,
        is_draft=shown.is_draft,
        is_real_time=bool(level.verdict and level.verdict.rules.is_real_time),
        verdict=None if is_blank else _verdict(shown, query, route),
        metrics=metrics,
        interactions=drawn.interactions,
        refused_walls=refused,
        modes=[mode for mode, is_offered in offered.items() if is_offered],
        is_blank=is_blank,
        paint_kit=paint_kit(painter, shown) if request.mode is Mode.PAINT else None,
    )


def _has_start(shown: Shown) -> bool:
    return bool(shown.level.verdict and shown.level.verdict.map.starts)


def thumbnail(preview: Preview, request: Request, job: Job) -> Thumbnail:
    try:
        shown = preview.shown(request, remember=False)
    except BlockedError as error:
        return Thumbnail(error=first_error(error))
    facts = [printable(fact) for fact in shown.scene.facts if fact != f"seed {shown.level.seed}"]
    return Thumbnail(drawing_of(shown.scene), facts, shown.level.playable)


def findings(preview: Preview, request: Request, job: Job) -> list[ListedFinding]:
    name = preview.level_name(request)
    file = preview.file.selecting(name)
    found = linter.check(file.focused(), sampling=request.sampling, cancel=job.cancel)
    own = (
        each
        for each in found
        if name is None or preview.file.level_holding(each.finding.span) in (None, name)
    )
    return [_finding(preview, each) for each in islice(own, _MOST_FINDINGS)]


def source_at(preview: Preview, request: Request, job: Job) -> Place | None:
    """Returns the text that made the place at `point`."""
    span = hit_test.source_at(preview.shown(request).scene, request.point) if request.point else None
    return preview.place(span) if span else None


def at_cursor(preview: Preview, request: Request, job: Job) -> AtCursor:
    """Returns the outlines of what the selection or its line made, and a close-up of its part."""
    if request.selection is None:
        return AtCursor([], None, None)
    document = preview.file.document
    start, end = (preview.host.offset(each) for each in (request.selection.start, request.selection.end))
    outlines: list[hit_test.Outline] = []
    with suppress(BlockedError):
        shown = preview.played(request) if request.mode is Mode.PLAY else preview.shown(request)
        is_small = shown.level.grid is None or len(shown.level.grid.cells) <= _MOST_CELLS_SEARCHED
        if is_small and not isinstance(shown.document, WholeWorld):
            made = hit_test.outlines_of(shown.scene, _text_of_interest(preview, start, end))
            outlines += islice(made, _MOST_OUTLINES)
    part = document.editor.close_up(start)
    return AtCursor(outlines, picture_of(part) if part else None, preview.file.level_at(start))


def code(preview: Preview, request: Request, job: Job) -> str | None:
    return preview.shown(request).level.code


def export(preview: Preview, request: Request, job: Job) -> str:
    """Returns the picture as a PNG or an SVG file, in base 64, without the layers that are hidden."""
    from levelsmith.render import png, svg

    shown = preview.solved(request, job)
    whole = shown.scene_for(_answerable(shown, request)[0])
    drawn = replace(whole, layers=[layer for layer in whole.layers if layer.name not in request.hidden])
    if ART in request.hidden:
        drawn = replace(drawn, art=None)
    is_svg = request.ending.lower() == ".svg"
    return b64encode(svg.draw(overview.for_export(drawn)).encode() if is_svg else png.draw(drawn)).decode()


def first_error(error: BlockedError) -> str:
    first = error.findings[0]
    place = first.cell or f"Line {first.start.line}"
    return printable(f"{place}: {first.message}")


def _start_of(preview: Preview, level: Level) -> Place | None:
    """Returns None unless there are several levels and this file is one: a sheet may list characters."""
    source = preview.file.document.source
    if len(preview.file.level_names) < 2 or preview.file.level_holding(source.span(0, 0)) is None:
        return None
    first_cell = next(filter(None, level.origins), None)
    return preview.place(first_cell) if first_cell else None


def _answerable(shown: Shown, request: Request) -> tuple[RouteQuery, Route | None, list[RefusedWall]]:
    """Returns as much of the page's query as the level takes, which an edit may have changed under it."""
    refused: list[RefusedWall] = []
    query, route = RouteQuery(request.walls, request.ends), None
    try:
        return query, None if query == RouteQuery() else shown.document.route(shown.level, query), refused
    except UsageError:
        built: list[Cell] = []
    for wall in request.walls or ():
        try:
            route = shown.document.route(shown.level, RouteQuery([*built, wall]))
            built.append(wall)
        except UsageError as error:
            refused.append(RefusedWall(wall, printable(str(error))))
    return RouteQuery(built or None), route, refused


def _verdict(shown: Shown, query: RouteQuery, route: Route | None) -> Badge | None:
    if route is None:
        labels = {True: "Playable", False: "Unplayable", None: "Undecided"}
        return Badge(shown.level.playable, labels[shown.level.playable]) if shown.level.is_judged else None
    if shown.is_draft and not route.reachable:
        return Badge(None, "Undecided")
    good, bad = ("Route found", "No route") if query.ends else ("Playable", "Blocked")
    return Badge(route.reachable, good if route.reachable else bad, route.reason and printable(route.reason))


def _finding(preview: Preview, violation: Violation) -> ListedFinding:
    found = violation.finding
    return ListedFinding(
        violation.severity.value,
        violation.rule.name,
        printable(found.message),
        found.help and printable(found.help),
        preview.place(found.span),
        found.seed,
        list(found.moves) or None,
        mend.may_cure(violation.rule),
    )


def _text_of_interest(preview: Preview, start: int, end: int) -> Span:
    source = preview.file.document.source
    if start < end or source.line_count <= 2:  # A map code is all one line.
        return source.span(start, max(end, start + 1))
    return source.line_at(start).span
