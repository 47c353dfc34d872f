"""Finds the level files under some paths."""

import re
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from levelsmith.config.settings import absolute
from levelsmith.errors import LevelsmithError
from levelsmith.files import disk, downloads
from levelsmith.kit.game.layer_files import LayerName, layer_names
from levelsmith.project.neighbours import names_in
from levelsmith.project.walk import Report, walk
from levelsmith.project.workspace import Workspace, may_hold_level


class Candidate(NamedTuple):
    name: str
    is_named: bool
    """False for a file met in a folder, which may yet turn out to be no level."""


def discover(paths: Iterable[Path], workspace: Workspace, report: Report) -> list[Path]:
    """Returns the level files in order, each once. A named file is taken even if it is excluded."""
    found = ((Path(name), is_named) for name, is_named in candidates([*map(str, paths)], workspace, report))
    return [path for path, is_named in found if is_named or workspace.holds_level(path)]


def in_natural_order(paths: Iterable[Path]) -> list[Path]:
    """Returns paths as a person would order them: level 2 before level 10."""
    return sorted(paths, key=lambda path: re.sub("[0-9]+", lambda run: run[0].zfill(20), path.as_posix()))


def candidates(names: Sequence[str], workspace: Workspace, report: Report) -> list[Candidate]:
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
    return [*_one_for_each_level(found, workspace), *(Candidate(link, is_named=True) for link in sheets)]


def _one_for_each_level(found: dict[Path, Candidate], workspace: Workspace) -> list[Candidate]:
    """Any layer of a level stands for all of it, so only the first is kept."""
    levels: dict[Hashable, Candidate] = {}
    siblings: dict[tuple[Path, str], dict[str, LayerName]] = {}
    for path, candidate in sorted(found.items(), key=lambda each: each[1]):
        level: Hashable = path
        if pattern := _pattern_of_layers(path, workspace):
            if (path.parent, pattern) not in siblings:
                siblings[path.parent, pattern] = layer_names(pattern, names_in(path.parent))
            if name := siblings[path.parent, pattern].get(path.name):
                level = path.parent, name.level
        levels.setdefault(level, candidate)
    return list(levels.values())


def _pattern_of_layers(path: Path, workspace: Workspace) -> str | None:
    with suppress(LevelsmithError):  # A broken configuration is reported when the file is opened.
        config = workspace.config_in(path.parent)
        entry = config.format_of(path) if config.formats else None
        return getattr(entry.definition.table, "layers", None) if entry and entry.definition else None
    return None


def is_excluded_on_purpose(folder: Path, workspace: Workspace) -> bool:
    """Returns whether `exclude` is why a folder gave no level. To exclude a whole project is a mistake."""
    config = workspace.config_in(folder)
    if config.folder == absolute(folder):
        return False
    hidden = walk(folder, workspace, lambda error: None, may_hold_level, with_excluded=True)
    return config.excludes(folder, is_folder=True) or any(map(workspace.holds_level, hidden))
