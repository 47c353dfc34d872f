"""Pairs the level files of two versions: two files, two folders, or a git revision and the disk."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from levelsmith.config.settings import CONFIG_NAME, absolute
from levelsmith.errors import ConfigError, FileError, UsageError
from levelsmith.files import disk
from levelsmith.files.revisions import checked_out
from levelsmith.project.discovery import discover
from levelsmith.project.workspace import LoadedFile, Workspace

FilePair = tuple[LoadedFile | None, LoadedFile | None]
"""A file before and after. It is None on the side that lacks it."""


def between(old: Path, new: Path, format: str | None, config: Path | None) -> Iterator[FilePair]:
    workspace = Workspace(format=format, config=config)
    if disk.is_folder(old) != disk.is_folder(new):
        raise UsageError("give two files or two folders")
    if not disk.is_folder(new):
        after = workspace.open(new)
        try:
            before = workspace.open(old)
        except UsageError:  # A copy such as `level.txt.orig` is read as the new file is.
            before = workspace.from_bytes(disk.read_bytes(old), new)
        yield before, after
        return
    olds, news = ({each.relative_to(top): each for each in _levels([top], workspace)} for top in (old, new))
    yield from _changed(olds, workspace, news, workspace)


def since(
    revision: str, paths: Sequence[Path], format: str | None, config: Path | None
) -> Iterator[FilePair]:
    """The old files last only until the last pair has been taken."""
    now = Workspace(format=format, config=config)
    first = absolute(paths[0])
    with checked_out(
        revision, next(filter(disk.is_folder, [first, *first.parents])), CONFIG_NAME
    ) as checkout:
        for path in paths:
            if not checkout.then(path).is_relative_to(checkout.then(checkout.top)):
                raise UsageError(f"{path} lies outside the repository {checkout.top}")
            if not path.exists() and not checkout.then(path).exists():
                raise FileError(f"cannot find {path}, now or in {revision}")
        news = {checkout.then(each): each for each in _levels(list(filter(Path.exists, paths)), now)}
        for path in news.values():
            for named in _named_files(now.open(path)):
                checkout.borrow(Path(os.path.realpath(named)))
        was_tracked = config is not None and disk.is_file(checkout.then(config))
        then, olds = now, {}
        with suppress(ConfigError):  # The change may be what mends the table. Then every level is new.
            then = Workspace(
                format=format, config=checkout.then(config) if config and was_tracked else config
            )
            copies = list(filter(Path.exists, map(checkout.then, paths)))
            olds = {each: each for each in _levels(copies, then) if then.holds_level(each) or format}
        for old, new in _changed(olds, then, news, now):
            if old and old.path:
                old = replace(old, name=os.path.relpath(checkout.now(old.path)))
            yield old, new


def _levels(paths: Sequence[Path], workspace: Workspace) -> list[Path]:
    def refuse(error: FileError) -> None:
        raise error

    return discover(paths, workspace, refuse) if paths else []


def _changed(
    olds: Mapping[Path, Path], then: Workspace, news: Mapping[Path, Path], now: Workspace
) -> Iterator[FilePair]:
    for key in sorted({*olds, *news}):
        old = then.open(olds[key]) if key in olds else None
        new = now.open(news[key]) if key in news else None
        if old is None or new is None or _inputs(old) != _inputs(new):
            yield old, new


def _inputs(file: LoadedFile) -> object:
    """Returns all that a file's levels are made from. Git may have changed the line ends."""
    document = file.document
    _ = document.blocked  # A document names some of its sources only once it has read them.
    sources = {name: file.folder.read(name) for name in file.folder.list() if document.reads(name)}
    sources |= {**document.sources, CONFIG_NAME: file.config.source}
    texts = {name: (each.text.replace("\r\n", "\n"), each.data) for name, each in sources.items() if each}
    return texts, [disk.read_bytes(path) for path in _named_files(file)]


def _named_files(file: LoadedFile) -> list[Path]:
    _ = file.document.blocked
    named = [file.path.parent / name for name in file.document.named_files if file.path]
    return [path for path in named if _is_near(path, file) and disk.is_file(path)]


def _is_near(path: Path, file: LoadedFile) -> bool:
    """A level's text names the path, and merely to look at one on the network would reach out."""
    return file.path is not None and path.anchor == file.path.anchor
