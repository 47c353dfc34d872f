"""Lists the formats that a new level in a folder can have, each with a name that is free and that fits it."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from levelsmith.config.settings import Config, absolute
from levelsmith.files.disk import is_file
from levelsmith.formats import table
from levelsmith.project.neighbours import names_in
from levelsmith.project.workspace import Workspace

_WILDCARDS = re.compile(r"\*+|\?|\[(.)[^\]]*\]")
_NUMBERED = re.compile(r"(?P<stem>[^0-9]*)(?P<number>[0-9]{1,6}).*")


@dataclass(frozen=True)
class Offer:
    format: str
    title: str
    name: str
    """The suggested path from the folder, with slashes. It leads out of the folder if a pattern does."""


def offers(folder: Path, workspace: Workspace, further: Iterable[Config] = ()) -> list[Offer]:
    """Returns the user's own formats first. `further` are the configurations of folders within this one."""
    folder = absolute(folder)
    found = []
    for config in {each.file: each for each in (workspace.config_in(folder), *further)}.values():
        for entry in config.formats:
            if entry.definition and not getattr(entry.definition.table, "is_layered", False):
                for path in islice(_claimed_paths(folder, entry, config), 1):
                    name = Path(os.path.relpath(path, folder)).as_posix()
                    found.append(Offer(entry.name, f"{entry.name} (your own format)", name))
    own = workspace.config_in(folder)
    for entry in table.FORMATS:
        path = _numbered(folder / f"*{entry.suffix}")
        if table.find(entry.name, own.formats) is entry and own.format_of(path) in (None, entry):
            found.append(Offer(entry.name, entry.title, path.name))
    return found


def _claimed_paths(folder: Path, entry: table.Entry, config: Config) -> Iterator[Path]:
    """Yields free paths that a format's patterns match: in the folder, or else where they say."""
    for pattern in config.patterns_of(entry.name):
        *parents, name = pattern.replace("\\", "/").split("/")
        name = name if name.strip("*") else f"*{entry.suffix}"
        home = (config.folder or folder).joinpath(*(each for each in parents if not _WILDCARDS.search(each)))
        is_governed = config.folder is not None and folder.is_relative_to(config.folder)
        for place in (folder, home) if is_governed else (home,):
            for path in (_numbered(place / name), _numbered(place / name / f"*{entry.suffix}")):
                if config.format_of(path) is entry and not is_file(path.parent) and not os.path.lexists(path):
                    yield absolute(path)


def _numbered(pattern: Path) -> Path:
    """Fills a name's wildcards with a number above that of any file beside it that has its ending.

    Where any name will do, it continues the series of those files, since a game may load them by name.
    """
    ending = _WILDCARDS.split(pattern.name)[-1].lower()
    alike = [name for name in sorted(names_in(pattern.parent)) if name.lower().endswith(ending)]
    numbered = filter(None, map(_NUMBERED.fullmatch, alike))
    last = max(numbered, key=lambda found: int(found["number"]), default=None)
    number = str(int(last["number"]) + 1) if last else "1"
    if last and pattern.name.lower() == f"*{ending}" and ending.startswith("."):
        return pattern.with_name(last["stem"] + number.zfill(len(last["number"])) + pattern.name[1:])
    name = f"level{pattern.name}" if pattern.name.startswith("*.") else pattern.name
    return pattern.parent / _WILDCARDS.sub(lambda found: found[1] or number, name)
