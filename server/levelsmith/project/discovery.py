"""Finds the level files under some paths."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from levelsmith.config.settings import Config, absolute
from levelsmith.errors import FileError
from levelsmith.files import disk, downloads
from levelsmith.project.workspace import Workspace, may_hold_level

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_Ignores = Sequence[tuple[str, "GitIgnoreSpec"]]
"""The `.gitignore` files in force, the outermost first, each with its absolute folder."""
_TOOL_FOLDERS = ("node_modules", "__pycache__")
_Report = Callable[[FileError], None]


class Candidate(NamedTuple):
    name: str
    is_named: bool
    """False for a file met in a folder, which may yet turn out to be no level."""


def discover(paths: Iterable[Path], workspace: Workspace, report: _Report) -> list[Path]:
    """Returns the level files in order, each once. A named file is taken even if it is excluded."""
    found = ((Path(name), is_named) for name, is_named in candidates([*map(str, paths)], workspace, report))
    return [path for path, is_named in found if is_named or workspace.holds_level(path)]


def candidates(names: Sequence[str], workspace: Workspace, report: _Report) -> list[Candidate]:
    """Returns the likely levels under what the user typed, without decoding any. Links come last."""
    found: dict[Path, Candidate] = {}
    folders = []
    for path in (Path(name) for name in names if not downloads.is_link(name)):
        if disk.is_folder(path):
            folders.append(path)
            for file in walk(path, workspace, report, may_hold_level):
                found.setdefault(absolute(file), Candidate(str(file), is_named=False))
        else:
            found[absolute(path)] = Candidate(str(path), is_named=True)
    workspace.require_format([*folders, *(file.parent for file in found)])
    sheets = dict.fromkeys(filter(downloads.is_link, names))
    return [*sorted(found.values()), *(Candidate(link, is_named=True) for link in sheets)]


def is_excluded_on_purpose(folder: Path, workspace: Workspace) -> bool:
    """Returns whether `exclude` is why a folder gave no level. To exclude a whole project is a mistake."""
    config = workspace.config_in(folder)
    if config.folder == absolute(folder):
        return False
    hidden = walk(folder, workspace, lambda error: None, may_hold_level, with_excluded=True)
    return config.excludes(folder, is_folder=True) or any(map(workspace.holds_level, hidden))


def walk(
    top: Path,
    workspace: Workspace,
    report: _Report,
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
