"""Saves each stroke at once and takes it back, but never over what another program has saved."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from levelsmith.errors import ConflictError, FileError, OverwriteError, UsageError
from levelsmith.files.disk import encode, write_bytes
from levelsmith.preview.paint import Change
from levelsmith.project.workspace import LoadedFile
from levelsmith.web.library import LevelLibrary

_MOST_BYTES = 128 * 2**20
"""A level's oldest steps are forgotten when its history holds more than this."""


@dataclass(frozen=True)
class _Rewrite:
    path: Path
    before: bytes
    after: bytes

    @property
    def reverse(self) -> "_Rewrite":
        return _Rewrite(self.path, self.after, self.before)


_Step = Sequence[_Rewrite]


class History:
    """The undo steps of all tabs. Only the event loop's thread calls it, so no two writes overlap."""

    def __init__(self, library: LevelLibrary) -> None:
        self._library = library
        self._done: defaultdict[str, list[_Step]] = defaultdict(list)
        self._undone: defaultdict[str, list[_Step]] = defaultdict(list)

    def can_undo(self, uri: str) -> bool:
        return bool(self._done.get(uri))

    def can_redo(self, uri: str) -> bool:
        return bool(self._undone.get(uri))

    def save(self, uri: str, file: LoadedFile, change: Change) -> None:
        old = file.document.sources
        step = [
            _Rewrite(self._library.writable_path(file, new), encode(old[new.id]), encode(new))
            for new in change.sources
            if new.text != old[new.id].text
        ]
        if not step:
            return
        self._write(step, "that stroke was not saved")
        self._undone[uri].clear()
        done = self._done[uri]
        done.append(step)
        while sum(len(each.before) + len(each.after) for kept in done for each in kept) > _MOST_BYTES:
            del done[0]

    def undo(self, uri: str) -> None:
        self._take_back(self._done[uri], self._undone[uri], "undo")

    def redo(self, uri: str) -> None:
        self._take_back(self._undone[uri], self._done[uri], "redo")

    def _take_back(self, steps: list[_Step], opposite: list[_Step], verb: str) -> None:
        if not steps:
            raise UsageError(f"there is nothing to {verb}")
        reverse = [each.reverse for each in steps[-1]]
        self._write(reverse, f"to {verb} would lose that work")
        steps.pop()
        opposite.append(reverse)

    def _write(self, step: _Step, consequence: str) -> None:
        """Writes every file of a step, or none."""
        for number, each in enumerate(step):
            try:
                if each.path == self._library.unborn:
                    self._library.start(each.path, each.after)
                else:
                    write_bytes(each.path, each.after, replacing=each.before)
            except (FileError, OverwriteError) as error:
                for written in step[:number]:
                    write_bytes(written.path, written.before, replacing=written.after)
                if isinstance(error, ConflictError | OverwriteError):
                    name = each.path.name
                    raise UsageError(f"{name} has been saved by another program, so {consequence}") from error
                raise
            finally:
                self._library.forget(each.path)
