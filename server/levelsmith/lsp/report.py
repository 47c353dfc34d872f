"""`levelsmith/report`: the HTML report of `analyze`, for the text as the editor has it."""

import asyncio
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from levelsmith.errors import LevelsmithError, UsageError
from levelsmith.limits import MAX_SEED
from levelsmith.lint.context import CancelToken
from levelsmith.lsp.protocol import PRIVATE
from levelsmith.lsp.session import Session
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.preview.patience import in_thread
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.tasks.seeds import ANALYZED_SEEDS, seed_command
from levelsmith.text.source import LINE_BREAK

PROGRESS = PRIVATE + "progress"
_SECONDS_BETWEEN_NEWS = 0.1
# On Windows, a new Python process can hang while its parent waits on standard input, as a server always does.
JOBS = 1 if sys.platform == "win32" else None


@dataclass(frozen=True)
class _ReportParams:
    uri: str | None = None
    level: str | None = None
    seeds: Any = ANALYZED_SEEDS


async def report(session: Session, raw: object) -> dict[str, str]:
    request = _read(session, raw)
    snapshot = await session.level(request.uri)
    loop = asyncio.get_running_loop()
    total, last_news = request.seeds, -inf
    file = replace(snapshot.file, name=_short_name(snapshot.file, session.roots()))

    def tell(done: int, cancel: CancelToken) -> None:
        nonlocal last_news
        if not cancel.cancelled and (done == total or monotonic() - last_news >= _SECONDS_BETWEEN_NEWS):
            last_news = monotonic()
            session.server.protocol.notify(PROGRESS, {"uri": snapshot.uri, "done": done, "total": total})

    def work(cancel: CancelToken) -> str:
        # The charts take longer to import than the server takes to start.
        from levelsmith.tasks.analysis import analyzer
        from levelsmith.tasks.analysis.report import report as page

        def progress(done: int) -> None:
            loop.call_soon_threadsafe(tell, done, cancel)  # Only the loop's thread may write a message.

        progress(0)
        level, command = request.level, _seed_command(snapshot, file.name, request.level)
        study = analyzer.analyze(
            file, range(total), level=level, jobs=JOBS, count_cells=True, progress=progress, cancel=cancel
        )
        cancel.check()
        return page(study, command)

    return {"html": await in_thread(work)}


def _short_name(file: LoadedFile, roots: Sequence[Path]) -> str:
    """Returns the path from the editor's folder, or the bare name, because a report gets passed on."""
    if file.path is None:
        return file.name
    root = next((each for each in roots if each in file.path.parents), file.path.parent)
    return str(file.path.relative_to(root))


def _seed_command(snapshot: Snapshot, name: str, level: str | None) -> str | None:
    """Returns the command that makes these very levels, or None if the files on disk would give others."""
    file = snapshot.file
    if file.path is None:
        return None
    try:
        saved = Workspace(format=file.entry.name).open(file.path)
        needs_format = Workspace().format_of(saved.document.source, file.path, asked=True) != saved.entry
    except LevelsmithError:
        return None
    if (saved.config, _lines(saved)) != (file.config, _lines(file)):
        return None
    return seed_command(name, level=level, format=file.entry.name if needs_format else None)


def _lines(file: LoadedFile) -> dict[str, list[str]]:
    """Returns the lines of each source. An editor may have changed their ends, which changes no level."""
    return {key: LINE_BREAK.split(source.text) for key, source in file.document.sources.items()}


def _read(session: Session, raw: object) -> _ReportParams:
    request = session.server.protocol.structure(raw or {}, _ReportParams)
    if type(request.seeds) is not int or not 1 <= request.seeds <= MAX_SEED + 1:
        raise UsageError(f"seeds must be a whole number from 1 to {MAX_SEED + 1:,}")
    return request
