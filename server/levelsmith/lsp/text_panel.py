"""The private requests that give the preview as colored text, for the Neovim plugin."""

from itertools import groupby

from levelsmith.lint.context import CancelToken
from levelsmith.lsp.panel import preview_of
from levelsmith.lsp.preview import close_up, read_request
from levelsmith.lsp.session import Session
from levelsmith.play.route import RouteQuery
from levelsmith.preview.patience import in_thread
from levelsmith.preview.request import Job, Request
from levelsmith.render import terminal
from levelsmith.scene.scene import Scene
from levelsmith.tasks.levels import BlockedError


async def scene(session: Session, raw: object) -> dict[str, object]:
    """Returns the seed and the picture, or only the first error while the file is broken."""
    from levelsmith.preview import look

    request = read_request(session, raw)
    preview = preview_of(await session.level(request.uri))

    def draw(cancel: CancelToken) -> dict[str, object]:
        shown = preview.solved(Request(seed=request.seed, level=request.level), Job(cancel))
        return {
            "seed": shown.level.seed,
            "hasDice": shown.document.is_generator,
            "picture": _as_text(shown.scene_for(RouteQuery()), request.columns),
        }

    try:
        return await in_thread(draw)
    except BlockedError as error:
        return {"error": look.first_error(error)}


async def source_at(session: Session, raw: object) -> object:
    """Returns the location of the text that made the character at `point`, which is a column and a line."""
    from levelsmith.scene import hit_test

    request = read_request(session, raw)
    snapshot = await session.level(request.uri)

    def find() -> object:
        shown = preview_of(snapshot).shown(Request(seed=request.seed, level=request.level)).scene
        point = request.point and terminal.point_at(shown, request.point, request.columns)
        span = point and hit_test.source_at(shown, point)
        return snapshot.location(span) if span else None

    return await in_thread(lambda _: find())


async def at_cursor(session: Session, raw: object) -> dict[str, object]:
    """Returns a close-up of the part that the cursor is in."""
    request = read_request(session, raw)
    snapshot = await session.level(request.uri)

    def draw() -> object:
        part = close_up(snapshot, request)
        return part and _as_text(part, request.columns)

    return {"closeUp": await in_thread(lambda _: draw())}


async def next_unplayable(session: Session, raw: object) -> int:
    from levelsmith.preview import search

    request = read_request(session, raw)
    preview = preview_of(await session.level(request.uri))
    asked = Request(seed=request.seed, level=request.level)
    return await in_thread(lambda cancel: search.next_unplayable(preview, asked, Job(cancel)))


def _as_text(shown: Scene, columns: int) -> object:
    """Returns lines of runs. A run is its text, its color, its background and whether it is bold."""
    lines = (groupby(line, key=lambda run: run[1:]) for line in terminal.draw(shown, columns))
    return [[("".join(run.text for run in runs), *style) for style, runs in line] for line in lines]
