"""`levelsmith.previewGeneration`, the command behind "Run generator"."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from lsprotocol import types

from levelsmith.files import cache
from levelsmith.lint.context import CancelToken
from levelsmith.lsp.session import Session
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.play.route import Point, RouteQuery
from levelsmith.preview.patience import in_thread
from levelsmith.render import terminal
from levelsmith.render.styled import plain
from levelsmith.scene.scene import Scene
from levelsmith.tasks import levels
from levelsmith.tasks.levels import BlockedError
from levelsmith.tasks.seeds import find_seed

COMMAND = "levelsmith.previewGeneration"
SHOW = "levelsmith/showPreview"


@dataclass(frozen=True)
class LevelParams:
    """The argument of the command, or the parameters of a private request."""

    uri: str | None = None
    seed: Any = None
    level: str | None = None
    position: types.Position | None = None
    search: bool = False
    """Take the first seed, from `seed` on, whose level shows the text at `position`."""
    point: Point | None = None
    columns: int = 80
    """The width of the window that a picture in text must fit."""


def read_request(session: Session, raw: object) -> LevelParams:
    return session.server.protocol.structure(raw or {}, LevelParams)


def preview_command(
    title: str,
    uri: str,
    *,
    seed: int | None = None,
    position: types.Position | None = None,
    search: bool = False,
) -> types.Command:
    place = position and {"line": position.line, "character": position.character}
    argument = {"uri": uri, "seed": seed, "position": place, "search": search or None}
    return types.Command(title, COMMAND, arguments=[_without_nulls(argument)])


async def preview_generation(session: Session, raw: object = None) -> dict[str, object]:
    request = read_request(session, raw)
    snapshot = await session.level(request.uri)
    try:
        result = await in_thread(lambda cancel: _generate(snapshot, request, cancel))
    except BlockedError:
        # There is no level, but there may still be something to see.
        if session.client.draws_preview:
            _tell_client(session, snapshot, request)
        elif scene := close_up(snapshot, request):
            await _open_as_file(session, snapshot, plain(terminal.draw(scene)))
        raise
    if session.client.draws_preview:
        _tell_client(session, snapshot, replace(request, seed=result["seed"]))
    else:
        await _open_as_file(session, snapshot, str(result["text"]))
    return result


def close_up(snapshot: Snapshot, request: LevelParams) -> Scene | None:
    return snapshot.editor.close_up(snapshot.positions.offset(request.position)) if request.position else None


def _generate(snapshot: Snapshot, request: LevelParams, cancel: CancelToken) -> dict[str, object]:
    from levelsmith.render import svg

    file = snapshot.file.selecting(request.level)
    levels.require_readable(file)
    seed = levels.choose_seed(file, request.seed)
    if request.search and request.position:
        search = snapshot.editor.seed_search(snapshot.positions.offset(request.position))
        if search:
            seed = find_seed(file, seed, search.accepts, cancel)
    level = file.document.generate(seed)
    scene = file.document.picture(level, RouteQuery())
    text = "\n".join(plain(terminal.draw(each)) for each in (scene, close_up(snapshot, request)) if each)
    return {**levels.level_record(file, level), "text": text, "svg": svg.draw(scene)}


def _tell_client(session: Session, snapshot: Snapshot, request: LevelParams) -> None:
    shown = {"uri": snapshot.uri, "seed": request.seed, "level": request.level}
    session.server.protocol.notify(SHOW, _without_nulls(shown))


def _without_nulls(fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value is not None}


async def _open_as_file(session: Session, snapshot: Snapshot, text: str) -> None:
    """Shows the picture to a client with no plugin. Its name is no level's, or it would be checked too."""
    path = await in_thread(lambda _: cache.keep(f"{snapshot.source.stem[:100]}.preview", text))
    if session.client.shows_documents:
        # With the focus, Neovim would put it in place of the level's own window.
        session.server.window_show_document(types.ShowDocumentParams(path.as_uri(), take_focus=False))
    else:
        session.server.window_show_message(
            types.ShowMessageParams(types.MessageType.Info, f"The level is in {path}")
        )
