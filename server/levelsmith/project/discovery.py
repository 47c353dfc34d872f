"""Finds the level files under some paths."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from levelsmith.errors import FileError
from levelsmith.project import files, links
from levelsmith.project.config import absolute
from levelsmith.project.workspace import Workspace

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_Ignores = Sequence[tuple[Path, "GitIgnoreSpec"]]
"""The `.gitignore` files in force, the outermost first, each with its folder."""
_TOOL_FOLDERS = ("node_modules", "__pycache__")


def discover(paths: Iterable[Path], workspace: Workspace, report: Callable[[FileError], None]) -> list[Path]:
    """In order, each file once. A path that is not a folder is taken as it is, even if it is excluded."""
    found: dict[Path, Path] = {}
    folders = []
    for path in paths:
        is_folder = files.is_folder(path)
        folders += [path] * is_folder
        for file in filter(workspace.holds_level, walk(path, workspace, report)) if is_folder else [path]:
            found.setdefault(absolute(file), file)
    workspace.require_format([*folders, *(file.parent for file in found)])
    return sorted(found.values(), key=str)


def discover_named(
    names: Sequence[str], workspace: Workspace, report: Callable[[FileError], None]
) -> list[str]:
    """The same for what the user typed. Links come last, and as they are: a `Path` would spoil their `//`."""
    paths = discover((Path(name) for name in names if not links.is_link(name)), workspace, report)
    return [*map(str, paths), *dict.fromkeys(filter(links.is_link, names))]


def walk(top: Path, workspace: Workspace, report: Callable[[FileError], None]) -> Iterator[Path]:
    """Every file under a folder that is neither hidden, ignored nor excluded."""
    waiting = [(top, _ignores_above(absolute(top)))]
    while waiting:
        folder, ignores = waiting.pop()
        ignores = [*ignores, *_ignores_in(absolute(folder))]
        config = workspace.config_in(folder)
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except OSError as error:
            report(FileError(f"cannot read {folder}: {files.reason(error)}"))
            continue
        for entry in entries:
            path = folder / entry.name
            # Links to folders are not followed, so there are no loops.
            is_folder = entry.is_dir(follow_symlinks=False)
            if _is_tooling(path, is_folder) or _is_ignored(absolute(path), is_folder, ignores):
                continue
            if config.excludes(path, is_folder=is_folder):
                continue
            if is_folder:
                waiting.append((path, ignores))
            elif files.is_file(path):
                yield path


def _is_tooling(path: Path, is_folder: bool) -> bool:
    """Hidden things, the lock files of Office, packages, and Python environments."""
    if path.name.startswith((".", "~$")):
        return True
    return is_folder and (path.name in _TOOL_FOLDERS or os.path.lexists(path / "pyvenv.cfg"))


def _is_ignored(path: Path, is_folder: bool, ignores: _Ignores) -> bool:
    for folder, patterns in reversed(ignores):
        verdict = patterns.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False


def _ignores_above(folder: Path) -> _Ignores:
    """Those from the top of the repository down to a folder, unless they ignore that very folder."""
    ignores: list[tuple[Path, GitIgnoreSpec]] = []
    for above in (folder, *folder.parents):
        if above != folder:
            ignores[:0] = _ignores_in(above)
        if os.path.lexists(above / ".git"):
            return [] if _is_ignored(folder, True, ignores) else ignores
    return []


def _ignores_in(folder: Path) -> _Ignores:
    try:
        text = files.decode(".gitignore", files.read_bytes(folder / ".gitignore")).text
    except FileError:
        return []
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in text.splitlines():
        with suppress(ValueError, re.error):  # Git skips a pattern that it cannot read.
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return [(folder, GitIgnoreSpec(patterns))]
