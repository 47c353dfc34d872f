"""The files to which a configuration gives one of its formats."""

import os
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from levelsmith.config.settings import CONFIG_NAME, Config
from levelsmith.project.walk import walk


class _Alone(NamedTuple):
    config: Config

    def config_in(self, folder: Path) -> Config:
        return self.config


def claimed_by(config: Config, format: str, unsaved: Iterable[Path]) -> list[str]:
    """Return their paths from its folder. A folder with a configuration of its own is another game."""
    top = config.folder
    if top is None:
        return []

    def is_claimed(path: Path | str) -> bool:
        entry = config.format_of(path)
        return entry is not None and entry.name == format

    found = {path for path in unsaved if path.is_relative_to(top) and is_claimed(path) and not path.exists()}
    for folder in set(_folders_to_walk(top, config.patterns_of(format))):
        found.update(walk(folder, _Alone(config), lambda error: None, lambda file, _: is_claimed(file.path)))
    own = {folder for folder in {path.parent for path in found} if _is_governed(folder, top)}
    return sorted(path.relative_to(top).as_posix() for path in found if path.parent in own)


def _folders_to_walk(top: Path, patterns: Iterable[str]) -> Iterator[Path]:
    """A pattern that begins with plain folders matches only there, and the rest of a game may be large."""
    for pattern in patterns:
        if not pattern.startswith("!"):
            *folders, _ = pattern.strip("/").split("/")
            folder = top.joinpath(
                *takewhile(lambda name: not set(name) & set("*?[\\") and name != "..", folders)
            )
            yield folder if folder.is_dir() else top


def _is_governed(folder: Path, top: Path) -> bool:
    between = takewhile(lambda each: each != top, (folder, *folder.parents))
    return not any(os.path.lexists(each / CONFIG_NAME) for each in between)
