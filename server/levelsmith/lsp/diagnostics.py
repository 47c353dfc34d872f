"""Diagnostics: static findings at once, and those that need many seeds when typing pauses."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import nullcontext
from math import inf
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from lsprotocol import types

from levelsmith.errors import describe_crash
from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Severity
from levelsmith.lsp.buffer import Buffer
from levelsmith.lsp.configs import KnownConfig
from levelsmith.lsp.positions import Positions
from levelsmith.lsp.session import Session
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.preview.patience import in_thread
from levelsmith.project.workspace import config_as_file
from levelsmith.tasks import linter
from levelsmith.text.characters import printable

_SOURCE = "levelsmith"
_PAUSE = 0.15
_QUICK = 0.03
"""A request that waits for a read may wait this many seconds for the check that goes with it."""
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
}

_BURST = 0.02
"""Tasks that arrive within this many seconds of each other are part of one burst."""


def diagnostic(snapshot: Snapshot, violation: Violation) -> types.Diagnostic:
    found = violation.finding
    cell = snapshot.file.document.sources[found.span.source].cell(found.span.start)
    related = []
    if snapshot.client.takes_related_information:
        related = [(other.span, other.message) for other in found.related]
        related += ((found.span, f"{kind}: {text}") for kind, text in found.footnotes)
    return types.Diagnostic(
        range=snapshot.range(found.span),
        # A workbook has no text for an editor to underline, so the message has to say where.
        message=printable(f"{cell}: {found.message}" if snapshot.source.data and cell else found.message),
        severity=_SEVERITIES[violation.severity],
        code=violation.rule.name,
        source=_SOURCE,
        related_information=[
            types.DiagnosticRelatedInformation(snapshot.location(span), printable(text))
            for span, text in related
        ]
        or None,
    )


class _MarkedConfig(NamedTuple):
    uri: str
    known: KnownConfig
    diagnostics: list[types.Diagnostic]


class Publisher:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._checks: dict[str, asyncio.Task[None]] = {}
        self._marked: set[str] = set()
        """The buffers that have had diagnostics, if only an empty list."""
        self._configs: dict[Path, _MarkedConfig] = {}
        self._static_lane, self._sampling_lane = Lane(), Lane()

    def check(self, buffer: Buffer, *, urgent: bool) -> None:
        """Drops what was under way for an older revision. A check that is not urgent waits its turn."""
        if under_way := self._checks.get(buffer.uri):
            under_way.cancel()
        self._checks[buffer.uri] = asyncio.create_task(self._check(buffer, urgent))

    def forget(self, uri: str) -> None:
        if under_way := self._checks.pop(uri, None):
            under_way.cancel()
        self._clear(uri)

    def publish(self, uri: str, diagnostics: Sequence[types.Diagnostic], version: int | None = None) -> None:
        params = types.PublishDiagnosticsParams(uri, diagnostics, version)
        self._session.server.text_document_publish_diagnostics(params)

    def publish_config_errors(self) -> None:
        """Marks what is broken or obsolete in each `levelsmith.toml`, and sends that only when it changes."""
        configs = self._session.configs.copy()
        for path in [path for path in self._configs if path not in configs]:
            gone = self._configs.pop(path)
            if gone.diagnostics:
                self.publish(gone.uri, [])
        for path, known in configs.items():
            before = self._configs.get(path)
            if before and before.known is known:
                continue
            uri = before.uri if before else self._session.uris().get(path) or path.as_uri()
            diagnostics = self._config_diagnostics(uri, known)
            self._configs[path] = _MarkedConfig(uri, known, diagnostics)
            if diagnostics != (before.diagnostics if before else []):
                self.publish(uri, diagnostics)

    def _config_diagnostics(self, uri: str, known: KnownConfig) -> list[types.Diagnostic]:
        if known.error:
            return [_whole_line(known.error.line, "invalid-configuration", known.error.reason)]
        session, file = self._session, config_as_file(known.config)
        positions = Positions(file.document.source, session.client.encoding)
        snapshot = Snapshot(uri, None, file, positions, session.uris(), session.client, session.workspace())
        return [diagnostic(snapshot, each) for each in snapshot.violations()]

    async def _check(self, buffer: Buffer, urgent: bool) -> None:
        try:
            async with nullcontext() if urgent else self._static_lane:
                snapshot = await self._check_statically(buffer)
            await asyncio.sleep(_PAUSE)  # Even to ask whether there are dice can cost as much as a read.
            if snapshot and snapshot.file.document.needs_second_pass:
                async with nullcontext() if urgent else self._sampling_lane:
                    sampled = await in_thread(lambda cancel: linter.check(snapshot.file, cancel=cancel))
                if sampled != snapshot.found:
                    self._show(snapshot, sampled)
                if snapshot.file.document.has_late_hints:
                    self._ask_for_fresh_hints()
        except Exception as error:
            logging.getLogger(__name__).exception("cannot check %s", buffer.uri)
            self._show_crash(buffer, describe_crash(error))

    async def _check_statically(self, buffer: Buffer) -> Snapshot | None:
        """Publishes the findings that need no seeds, and returns the snapshot if the buffer is a level."""
        start = monotonic()
        loaded = await self._session.load(buffer)
        self.publish_config_errors()
        if snapshot := loaded.snapshot:
            self._marked.add(buffer.uri)
            if (found := snapshot.found) is None:
                found = await in_thread(
                    lambda cancel: linter.check(snapshot.file, sampling=False, cancel=cancel)
                )
            buffer.is_quick = monotonic() - start < _QUICK
            self._show(snapshot, found)
        elif loaded.failure:
            self._show_crash(buffer, loaded.failure)
        else:
            self._clear(buffer.uri)
        return snapshot

    def _ask_for_fresh_hints(self) -> None:
        server = self._session.server
        can = server.client_capabilities.workspace
        if can and can.inlay_hint and can.inlay_hint.refresh_support:
            server.workspace_inlay_hint_refresh(None)

    def _show_crash(self, buffer: Buffer, crash: str) -> None:
        self._marked.add(buffer.uri)
        self.publish(buffer.uri, [_whole_line(1, "internal-error", crash)], buffer.version)

    def _show(self, snapshot: Snapshot, violations: list[Violation]) -> None:
        snapshot.found = violations
        self.publish(snapshot.uri, [diagnostic(snapshot, each) for each in violations], snapshot.version)

    def _clear(self, uri: str) -> None:
        if uri in self._marked:
            self._marked.remove(uri)
            self.publish(uri, [])


def _whole_line(line: int, code: str, message: str) -> types.Diagnostic:
    range = types.Range(types.Position(line - 1, 0), types.Position(line, 0))
    return types.Diagnostic(range, printable(message), types.DiagnosticSeverity.Error, code, source=_SOURCE)


class Lane:
    """Admits one task at a time. The newest goes first, since the user is looking at its file.

    None goes in during a burst, because a busy thread slows the reading of the client's other messages.
    """

    def __init__(self) -> None:
        self._is_taken = False
        self._waiting: list[asyncio.Future[None]] = []
        self._calm_at = -inf

    async def __aenter__(self) -> None:
        self._calm_at = monotonic() + _BURST
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        if not self._is_taken:
            self._admit_next()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._admit_next()
            raise

    async def __aexit__(self, *details: object) -> None:
        self._admit_next()

    def _admit_next(self) -> None:
        self._is_taken = True
        if (delay := self._calm_at - monotonic()) > 0:
            asyncio.get_running_loop().call_later(delay, self._admit_next)
            return
        while self._waiting:
            if not (turn := self._waiting.pop()).cancelled():
                turn.set_result(None)
                return
        self._is_taken = False
