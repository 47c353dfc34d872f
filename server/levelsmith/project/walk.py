"""The walk through a folder, past what is hidden, ignored or excluded."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from levelsmith.config.settings import Config, absolute
from levelsmith.errors import FileError
from levelsmith.files import disk

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_Ignores = Sequence[tuple[str, "GitIgnoreSpec"]]
"""The patterns of each `.gitignore` with its folder, the outermost first."""
_TOOL_FOLDERS = ("node_modules", "__pycache__")
Report = Callable[[FileError], None]


class Configured(Protocol):
    def config_in(self, folder: Path) -> Config: ...


def walk(
    top: Path,
    workspace: Configured,
    report: Report,
    is_wanted: Callable[[os.DirEntry[str], Config], bool] = lambda file, config: True,
    *,
    with_excluded: bool = False,
) -> Iterator[Path]:
    """Yields each wanted file under a folder that is neither hidden, ignored nor excluded."""
    waiting = [(top, _ignores_above(absolute(top)))]
    while waiting:
        folder, ignores = waiting.pop()
        whole = absolute(folder)
        ignores = [*ignores, *_ignores_in(whole)]
        config = workspace.config_in(whole)
        try:
            with os.scandir(whole) as listing:
                entries = list(listing)
        except OSError as error:
            report(FileError(f"cannot read {folder}: {disk.reason(error)}"))
            continue
        for entry in entries:
            # Links to folders are not followed, so there are no loops.
            is_folder = entry.is_dir(follow_symlinks=False)
            # Patterns are tried last: a game's `.gitignore` is long, and most of its files are not wanted.
            if _is_tooling(entry, is_folder):
                continue
            if not is_folder and not (_is_file(entry) and is_wanted(entry, config)):
                continue
            is_excluded = not with_excluded and config.excludes(entry.path, is_folder=is_folder)
            if is_excluded or _is_ignored(entry.path, is_folder, ignores):
                continue
            if is_folder:
                waiting.append((folder / entry.name, ignores))
            else:
                yield folder / entry.name


def _is_file(entry: os.DirEntry[str]) -> bool:
    return disk.is_file(Path(entry)) if entry.is_symlink() else entry.is_file()


def _is_tooling(entry: os.DirEntry[str], is_folder: bool) -> bool:
    """Returns whether it is hidden, a lock file of Office, a folder of packages or a Python environment."""
    if entry.name.startswith((".", "~$")):
        return True
    return is_folder and (entry.name in _TOOL_FOLDERS or os.path.lexists(Path(entry, "pyvenv.cfg")))


def _is_ignored(path: str, is_folder: bool, ignores: _Ignores) -> bool:
    for folder, patterns in reversed(ignores):
        inside = path[len(folder) :].lstrip(os.sep)
        verdict = patterns.check_file(f"{inside}/" if is_folder else inside).include
        if verdict is not None:
            return verdict
    return False


def _ignores_above(folder: Path) -> _Ignores:
    """Returns those from the top of the repository down to a folder, unless they ignore that folder."""
    ignores: list[tuple[str, GitIgnoreSpec]] = []
    for above in (folder, *folder.parents):
        if above != folder:
            ignores[:0] = _ignores_in(above)
        if os.path.lexists(above / ".git"):
            return [] if _is_ignored(str(folder), True, ignores) else ignores
    return []


def _ignores_in(folder: Path) -> _Ignores:
    try:
        text = disk.decode(".gitignore", disk.read_bytes(folder / ".gitignore")).text
    except FileError:
        return []
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in text.splitlines():
        with suppress(ValueError, re.error):  # Git skips a pattern that it cannot read.
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return [(str(folder), GitIgnoreSpec(patterns))]
