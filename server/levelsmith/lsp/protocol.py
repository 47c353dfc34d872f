"""The server is pygls, with the few things changed that the protocol and a long life need."""

import asyncio
import logging
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from threading import Event
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter, run_async
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest

from levelsmith.errors import LevelsmithError, describe_crash
from levelsmith.lint.context import CancelToken
from levelsmith.lsp.client_stream import ClientStream
from levelsmith.text.characters import printable
from levelsmith.version import VERSION

Result = TypeVar("Result")

PRIVATE = "levelsmith/"


@dataclass
class _PrivateRequest:
    """pygls would turn the parameters of a method that it does not know into named tuples."""

    id: Any
    method: str
    jsonrpc: str
    params: Any = None


class _Protocol(LanguageServerProtocol):
    def handle_message(self, message: RPCMessage) -> None:
        """Refuses what comes out of turn. pygls would serve it too early, and never answer it too late."""
        method = getattr(message, "method", None)
        if method and (error := self._refusal(method)):
            if isinstance(message, RPCRequest):
                self._send_response(message.id, error=error)
        elif isinstance(message, types.DidChangeTextDocumentNotification):
            # The session holds the text. pygls would keep a copy, at the price of two futures a keystroke.
            self.fm.features[message.method](message.params)
        else:
            super().handle_message(message)

    def _refusal(self, method: str) -> types.ResponseError | None:
        is_initialized = self._workspace is not None
        if method == types.EXIT:
            return None
        if self._shutdown:
            return types.ResponseError(types.ErrorCodes.InvalidRequest.value, "the server has been shut down")
        if is_initialized and method == types.INITIALIZE:
            return types.ResponseError(
                types.ErrorCodes.InvalidRequest.value, "initialize may be sent only once"
            )
        if not is_initialized and method != types.INITIALIZE:
            return types.ResponseError(types.ErrorCodes.ServerNotInitialized.value, "send initialize first")
        return None

    def get_message_type(self, method: str) -> type[Any] | None:
        is_request = method.startswith(PRIVATE) and method in self.fm.features
        return _PrivateRequest if is_request else super().get_message_type(method)

    def _check_handler_result(self, future: Future[Any]) -> None:
        # pygls keeps the future of every notification for ever: some memory for each keystroke.
        for key in [key for key, each in self._request_futures.items() if each.done()]:
            del self._request_futures[key]
        super()._check_handler_result(future)


class Server(LanguageServer):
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

    def structure(self, raw: object, kind: type[Result]) -> Result:
        return self.protocol._converter.structure(raw, kind)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Writes to the client's log, not a pop-up. A request's error is in its response already."""
        if not isinstance(error, RefusalError):
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, printable(str(error))))


class RefusalError(JsonRpcException):
    """A refusal answers a request that cannot be met. It is no fault of the server's, and is not logged."""


def refusal(error: Exception) -> RefusalError:
    if isinstance(error, LevelsmithError):
        return RefusalError(printable(str(error)), types.LSPErrorCodes.RequestFailed.value)
    logging.getLogger(__name__).error("a request failed", exc_info=error)
    return RefusalError(printable(describe_crash(error)), types.ErrorCodes.InternalError.value)


async def in_thread(work: Callable[[CancelToken], Result]) -> Result:
    """Keeps the event loop free. The token is set as soon as nobody waits for the result."""
    token = CancelToken()
    try:
        return await asyncio.to_thread(work, token)
    finally:
        token.cancelled = True


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Editors show standard error to the user. To cancel a request that has just finished is normal."""
    refused = isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], RefusalError)
    return not refused and not str(record.msg).startswith("Cancel notification for unknown")
