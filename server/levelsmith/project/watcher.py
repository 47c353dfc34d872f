"""Waits for a level file, its neighbours or its configuration to be saved."""

from collections.abc import Iterator
from pathlib import Path

from levelsmith.config.settings import CONFIG_NAME, absolute
from levelsmith.errors import FileError
from levelsmith.files.disk import is_folder, read_bytes
from levelsmith.project.neighbours import Folder

_SETTLE_MILLISECONDS = 100
"""A save is several steps, and between two of them the file may be missing or half written."""
_LOOK_MILLISECONDS = 500


class Watcher:
    """File events only wake a watcher; it then looks for itself at what has changed.

    So it makes no difference whether an editor writes the file or renames another over it, and it also
    works where no events come: on a network drive, behind a link, or in a folder that was replaced.
    """

    def __init__(self, path: Path, config: Path | None) -> None:
        self._folder = absolute(path).parent
        # A nearer configuration than the present one may yet be made.
        self._paths = [path, *([config] if config else (up / CONFIG_NAME for up in absolute(path).parents))]
        self.neighbours: Folder | None = None
        """This is what the file read of its folder when it was last loaded."""

    def saves(self) -> Iterator[None]:
        """Yields once at the start, and once after each change."""
        from watchfiles import watch

        if not is_folder(self._folder):
            raise FileError(f"cannot watch {self._paths[0]}: there is no folder {self._folder}")
        seen = self._state()
        yield
        for _ in watch(
            self._folder,
            watch_filter=None,
            step=_SETTLE_MILLISECONDS,
            rust_timeout=_LOOK_MILLISECONDS,
            yield_on_timeout=True,
            recursive=False,
        ):
            state = self._state()
            if state != seen or (self.neighbours and self.neighbours.is_stale({})):
                seen = state
                yield

    def _state(self) -> list[object]:
        return [_state_of(path) for path in self._paths]


def _state_of(path: Path) -> object:
    try:
        read_bytes(path, 0)  # Excel locks a file while it saves, and the lock's end changes no time.
        status = path.stat()
    except (FileError, OSError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
