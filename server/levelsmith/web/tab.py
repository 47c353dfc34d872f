"""One page's socket, which carries its calls to the service and tells it of saves."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from time import monotonic

from aiohttp import web

from levelsmith.errors import LevelsmithError, describe_crash
from levelsmith.files.watcher import wakeups
from levelsmith.preview import service, wire
from levelsmith.preview.patience import in_thread
from levelsmith.preview.request import Request, read_request
from levelsmith.text.characters import printable
from levelsmith.web import views
from levelsmith.web.history import History
from levelsmith.web.library import LevelLibrary


class BrowserTab:
    def __init__(
        self, socket: web.WebSocketResponse, library: LevelLibrary, history: History, tabs: "set[BrowserTab]"
    ) -> None:
        self.socket = socket
        self._library, self._history, self._tabs = library, history, tabs
        self._calls: dict[object, asyncio.Task[None]] = {}
        self._uri: str | None = None
        self._watch: asyncio.Task[None] | None = None

    async def serve(self) -> None:
        self._tabs.add(self)
        try:
            async for frame in self.socket:
                match _parsed(frame.data):
                    case {"cancel": int(number)} if number in self._calls:
                        self._calls[number].cancel()
                    case {"id": int(number), "method": "follow", "params": params}:
                        # Later calls wait for the first look, so that no save slips in between.
                        await self._reply(number, "follow", params)
                    case {"id": int(number), "method": str(method), "params": params}:
                        self._calls[number] = asyncio.create_task(self._reply(number, method, params))
        finally:
            self._tabs.remove(self)
            for task in filter(None, [*self._calls.values(), self._watch]):
                task.cancel()

    async def send(self, type: str, **fields: object) -> None:
        with suppress(ConnectionError):  # The tab has just been closed.
            await self.socket.send_json({"type": type, **fields})

    async def _reply(self, number: int, method: str, params: object) -> None:
        try:
            answer = await self._perform(number, method, read_request(params))
            await self.send("reply", id=number, json=answer)
        except Exception as error:
            message = str(error) if isinstance(error, LevelsmithError) else describe_crash(error)
            await self.send("reply", id=number, error=printable(message))
        finally:
            self._calls.pop(number, None)

    async def _perform(self, number: int, method: str, request: Request) -> str | None:
        library, uri = self._library, request.uri or ""
        match method:
            case "follow":
                await self._follow(uri)
            case "undo" | "redo":
                travel = self._history.undo if method == "undo" else self._history.redo
                travel(uri)
                await self._announce_write()
            case "folder":
                return await in_thread(lambda cancel: wire.encode(views.listing(library, cancel)))
            case "newLevelOffers":
                return await in_thread(lambda _: wire.encode(views.new_level_offers(library)))
            case "newLevel":
                return await in_thread(lambda _: wire.encode(library.create(uri, request.format)))
            case "source":
                return await in_thread(
                    lambda _: wire.encode(views.source_text(library.open(uri), request.source))
                )
            case _:
                return await self._ask_service(number, method, request)
        return None

    async def _ask_service(self, number: int, method: str, request: Request) -> str:
        loop, uri = asyncio.get_running_loop(), request.uri or ""

        def report(news: Mapping[str, object]) -> None:
            asyncio.run_coroutine_threadsafe(self.send("progress", id=number, **news), loop)

        preview = await asyncio.to_thread(self._library.open, uri)
        answer = await in_thread(partial(service.answer, method, preview, request, report=report))
        if answer.change:
            self._history.save(uri, preview.file, answer.change)
            await self._announce_write()
        return answer.json

    async def _announce_write(self) -> None:
        for tab in list(self._tabs):
            await tab._tell_history()

    async def _tell_history(self) -> None:
        uri = self._uri or ""
        await self.send("history", canUndo=self._history.can_undo(uri), canRedo=self._history.can_redo(uri))

    async def _follow(self, uri: str) -> None:
        """Without a URI it follows the whole folder."""
        if uri == self._uri:
            return
        self._uri = uri
        if self._watch:
            self._watch.cancel()
        # A folder is too slow to wait for, so its first look counts as a change.
        seen = await asyncio.to_thread(self._look, uri) if uri else None
        self._watch = asyncio.create_task(self._tell_of_saves(uri, seen))
        await self._tell_history()

    async def _tell_of_saves(self, uri: str, seen: object) -> None:
        async for _ in wakeups((self._library.root / uri).parent if uri else None):
            start = monotonic()
            now = await asyncio.to_thread(self._look, uri)
            if now != seen:
                seen = now
                await self.send("changed")
            if not uri:
                await asyncio.sleep(4 * (monotonic() - start))  # A large folder must not keep a core busy.

    def _look(self, uri: str) -> object:
        """Returns a value that changes whenever what the page shows may have."""
        try:
            if uri:
                return self._library.open(uri).version
            found = self._library.open_all().items()
        except Exception as error:  # The page asks too, and hears what went wrong.
            return str(error)
        files = {name: str(each) if isinstance(each, Exception) else each.version for name, each in found}
        return files, [*map(str, self._library.problems)]


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (TypeError, ValueError, RecursionError):
        return None
