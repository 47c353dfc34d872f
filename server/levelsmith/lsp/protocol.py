"""pygls, with the few changes that the protocol and a long life need."""

import asyncio
import logging
import os
import sys
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from json import JSONDecodeError
from threading import Event, Thread
from typing import Any, TypeVar

import cattrs
from lsprotocol import types
from lsprotocol.types import ErrorCodes
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter, run_async
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from levelsmith.errors import LevelsmithError, describe_crash
from levelsmith.text.characters import printable
from levelsmith.version import VERSION

Result = TypeVar("Result")

PRIVATE = "levelsmith/"

_PIECE = 2**16


class RefusalError(JsonRpcException):
    """The answer to a request that cannot be met. It is no fault of the server's, and is not logged."""


@dataclass(slots=True)
class _PrivateRequest:
    """pygls would turn the parameters of a method that it does not know into named tuples."""

    id: Any
    method: str
    jsonrpc: str
    params: Any = None


class _Protocol(LanguageServerProtocol):
    """Answers every request. pygls drops one that is malformed or late, and serves one that is early."""

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        """Leaves the work to `handle_message`, which can still see the id if it fails."""
        return data

    def handle_message(self, message: Any) -> None:
        try:
            self._dispatch(message)
        except RefusalError as error:
            is_notification = isinstance(message, dict) and "method" in message and "id" not in message
            if not is_notification:
                self.refuse(_id_of(message), error)
            elif error.code == ErrorCodes.InvalidParams:
                logging.getLogger(__name__).warning("%s: %s", message["method"], error.message)

    def refuse(self, request_id: int | str | None, error: RefusalError) -> None:
        reason = {"code": error.code, "message": error.message}
        self._send_data({"jsonrpc": self.VERSION, "id": request_id, "error": reason})

    def _dispatch(self, raw: Any) -> None:
        if not isinstance(raw, dict) or raw.get("jsonrpc") != self.VERSION:
            raise RefusalError("a message must be an object of JSON-RPC 2.0", ErrorCodes.InvalidRequest)
        if "result" in raw or "error" in raw:
            super().handle_message(super().structure_message(raw))
            return
        method = raw.get("method")
        if not isinstance(method, str) or ("id" in raw and _id_of(raw) is None):
            raise RefusalError("a request needs a method and an id", ErrorCodes.InvalidRequest)
        self._require_turn(method)
        kind = self.get_message_type(method)
        if kind is None or ("id" in raw and not hasattr(kind, "id")):
            raise RefusalError(f"there is no method {method}", ErrorCodes.MethodNotFound)
        message = self.structure(raw, kind)
        if method == types.TEXT_DOCUMENT_DID_CHANGE:
            # The session holds the text. pygls would keep a copy, at the price of two futures a keystroke.
            self.fm.features[method](message.params)
        else:
            super().handle_message(message)

    def _require_turn(self, method: str) -> None:
        is_initialized = self._workspace is not None
        if method == types.EXIT:
            return
        if self._shutdown:
            raise RefusalError("the server has been shut down", ErrorCodes.InvalidRequest)
        if is_initialized and method == types.INITIALIZE:
            raise RefusalError("initialize may be sent only once", ErrorCodes.InvalidRequest)
        if not is_initialized and method != types.INITIALIZE:
            raise RefusalError("send initialize first", ErrorCodes.ServerNotInitialized)

    def structure(self, raw: object, kind: type[Result]) -> Result:
        try:
            return self._converter.structure(raw, kind)
        except Exception as error:
            reasons = "; ".join(cattrs.transform_error(error))
            raise RefusalError(
                printable(f"invalid parameters: {reasons}"), ErrorCodes.InvalidParams
            ) from error

    def get_message_type(self, method: str) -> type[Any] | None:
        is_request = method.startswith(PRIVATE) and method in self.fm.features
        return _PrivateRequest if is_request else super().get_message_type(method)

    def _check_handler_result(self, future: Future[Any]) -> None:
        # pygls keeps the future of every notification for ever: some memory for each keystroke.
        for key in [key for key, each in self._request_futures.items() if each.done()]:
            del self._request_futures[key]
        super()._check_handler_result(future)


class Server(LanguageServer):
    protocol: _Protocol

    def __init__(self) -> None:
        # Incremental sync corrupts a text with a form feed or U+2028: pygls takes those for line ends.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("levelsmith", VERSION, text_document_sync_kind=sync, protocol_cls=_Protocol)
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_worth_logging)

    def serve_standard_streams(self) -> None:
        """Serves until the client says `exit` or goes away."""

        async def converse() -> None:
            await run_async(Event(), ClientStream(), self.protocol, error_handler=self.report_server_error)

        self.protocol.set_writer(StdoutWriter(sys.stdout.buffer))
        with suppress(SystemExit, KeyboardInterrupt, BrokenPipeError, asyncio.IncompleteReadError):
            asyncio.run(converse())

    @property
    def was_shut_down(self) -> bool:
        return self.protocol._shutdown

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Writes to the client's log, not a pop-up. A request's error is in its response already."""
        if isinstance(error, JSONDecodeError | UnicodeDecodeError):
            self.protocol.refuse(
                None, RefusalError(f"the message is not JSON: {error}", ErrorCodes.ParseError)
            )
        elif not isinstance(error, RefusalError):
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, printable(str(error))))


def refusal(error: Exception) -> RefusalError:
    if isinstance(error, LevelsmithError):
        return RefusalError(printable(str(error)), types.LSPErrorCodes.RequestFailed)
    logging.getLogger(__name__).error("a request failed", exc_info=error)
    return RefusalError(printable(describe_crash(error)), ErrorCodes.InternalError)


def _id_of(message: object) -> int | str | None:
    found = message.get("id") if isinstance(message, dict) else None
    return found if isinstance(found, int | str) else None


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Editors show standard error to the user. To cancel a request that has just finished is normal."""
    refused = isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], RefusalError)
    return not refused and not str(record.msg).startswith("Cancel notification for unknown")


class ClientStream(asyncio.StreamReader):
    """pygls's own reader makes three trips to a thread for each message, which a burst makes felt."""

    def __init__(self) -> None:
        super().__init__()
        arguments = _take_standard_input(), asyncio.get_running_loop()
        Thread(target=self._pump, args=arguments, name="client", daemon=True).start()

    async def readexactly(self, n: int) -> bytes:
        await asyncio.sleep(0)  # A request must see its buffer before the next edit is made.
        return await super().readexactly(n)

    def _pump(self, descriptor: int, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop closes at `exit`, and the client may write after that.
            with suppress(OSError):
                while piece := os.read(descriptor, _PIECE):
                    loop.call_soon_threadsafe(self.feed_data, piece)
            loop.call_soon_threadsafe(self.feed_eof)


def _take_standard_input() -> int:
    """Returns a private descriptor for the client's stream, and leaves the null device in its place.

    A thread is always waiting to read that stream. On Windows, whatever else touches it waits behind that
    read, and NumPy's libraries inspect standard input as they load (numpy/numpy#24290).
    """
    descriptor, null = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(null, sys.stdin.fileno())
    os.close(null)
    return descriptor
