"""The table of the preview's calls. A transport finds the file, and calls `answer` in a thread."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import monotonic

from levelsmith.errors import UsageError
from levelsmith.lint.context import CancelToken
from levelsmith.preview import ghosts, look, paint, play, search, wire
from levelsmith.preview.paint import Change
from levelsmith.preview.request import Job, Request
from levelsmith.preview.session import Preview
from levelsmith.text.characters import quote

Call = Callable[[Preview, Request, Job], object]

CALLS: Mapping[str, Call] = {
    "scene": look.scene,
    "thumbnail": look.thumbnail,
    "findings": look.findings,
    "mends": ghosts.mends,
    "sourceAt": look.source_at,
    "atCursor": look.at_cursor,
    "code": look.code,
    "export": look.export,
    "nextUnplayable": search.next_unplayable,
    "nextMatching": search.next_matching,
    "solve": search.solve,
    "bestWalls": search.best_walls,
    "wallsText": search.walls_text,
    "tileAt": paint.tile_at,
    "paint": paint.paint,
    "play": play.play,
    "options": play.options,
    "stages": play.stages,
    "outlook": play.outlook,
    "landings": play.landings,
}

_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Answer:
    json: str
    change: Change | None
    """What the transport must change before it passes the answer on."""


def answer(
    method: str,
    preview: Preview,
    request: Request,
    cancel: CancelToken,
    report: Callable[[Mapping[str, object]], object],
    workers: int | None = None,
) -> Answer:
    """Makes a call. `report` hears how far a long one has come, a few times a second."""
    if method not in CALLS:
        raise UsageError(f"the preview has no call named {quote(method)}")
    last_report = monotonic()

    def report_sometimes(done: int, total: int, so_far: object = None) -> None:
        nonlocal last_report
        if monotonic() - last_report >= _SECONDS_BETWEEN_REPORTS and not cancel.cancelled:
            last_report = monotonic()
            report({"done": done, "total": total, "json": wire.encode(so_far)})

    result = CALLS[method](preview, request, Job(cancel, report_sometimes, workers))
    if isinstance(result, Change):
        return Answer(wire.encode(result.painted), result)
    return Answer(wire.encode(result, request.images), None)
