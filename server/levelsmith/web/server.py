"""Gives a browser the page's files, and a socket for the page's calls."""

import asyncio
import socket
import sys
from collections.abc import Callable, Mapping
from importlib.resources import files

from aiohttp import WSCloseCode, web

from levelsmith.errors import UsageError
from levelsmith.files.disk import reason
from levelsmith.web.access import LOOPBACK, Access
from levelsmith.web.history import History
from levelsmith.web.library import LevelLibrary
from levelsmith.web.tab import BrowserTab

_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_LONGEST_HEADER = 2**20
"""A browser sends the cookies of every other program on this host: up to 180, of 4 kB each."""


def serve(
    library: LevelLibrary, port: int, home: Mapping[str, object], announce: Callable[[str], None]
) -> None:
    """Serves until it is interrupted. `home` has the level and the seed that the page starts with."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = reason(error).partition(" (")[0]
        raise UsageError(
            f"cannot listen on port {port}: {cause}. Name another, or leave out --port to get a free one"
        ) from error
    access = Access()
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={access.token}"
    application = _application(library, access, {"uri": library.file, **home})

    async def start(_: web.Application) -> None:
        # From here on Ctrl-C ends the program quietly, and a browser that connects is made to wait.
        asyncio.get_running_loop().call_soon(announce, address)

    application.on_startup.append(start)
    # A thread that searches holds the interpreter for this long before a key press gets its turn.
    sys.setswitchinterval(0.0005)
    web.run_app(application, sock=listener, print=None, access_log=None, shutdown_timeout=1)


def _application(library: LevelLibrary, access: Access, home: Mapping[str, object]) -> web.Application:
    history = History(library)
    tabs: set[BrowserTab] = set()
    page = {
        each.name: each.read_text("utf-8")
        for each in (files("levelsmith.preview") / "page").iterdir()
        if each.name.rpartition(".")[2] in _MEDIA_TYPES
    }
    page["index.html"] = (
        page["index.html"].replace("{{source}}", "'self'").replace("{{base}}", f"/{access.token}")
    )

    async def send_file(request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        if name not in page:
            raise web.HTTPNotFound
        return web.Response(text=page[name], content_type=_MEDIA_TYPES[name.rpartition(".")[2]])

    async def connect(request: web.Request) -> web.WebSocketResponse:
        tab = BrowserTab(web.WebSocketResponse(compress=False), library, history, tabs)
        await tab.socket.prepare(request)
        await tab.send("welcome", root=str(library.root), home=home)
        await tab.serve()
        return tab.socket

    async def close_tabs(_: web.Application) -> None:
        await asyncio.gather(*(tab.socket.close(code=WSCloseCode.GOING_AWAY) for tab in tabs))

    application = web.Application(
        middlewares=[access.guard], handler_args={"max_field_size": _LONGEST_HEADER}
    )
    application.add_routes(
        [web.get("/", send_file), web.get("/socket", connect), web.get("/{token}/{name}", send_file)]
    )
    application.on_shutdown.append(close_tabs)
    return application
