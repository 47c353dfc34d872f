"""The level files under the path that the user named, each as it was last saved."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import RLock

from levelsmith.config.settings import Config, absolute, config_candidates
from levelsmith.errors import ConfigError, FileError, LevelsmithError, UsageError
from levelsmith.files import downloads
from levelsmith.files.disk import create, is_folder
from levelsmith.formats import table
from levelsmith.preview.request import HostPosition, HostRange
from levelsmith.preview.session import Preview
from levelsmith.project.discovery import discover
from levelsmith.project.neighbours import Folder, stamp
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.tasks import new
from levelsmith.tasks.offers import Offer, offers
from levelsmith.text.characters import quote
from levelsmith.text.source import Source, Span


@dataclass(frozen=True)
class _PageHost:
    """Counts columns in characters, and tells a neighbour from the file only by its source's id."""

    uri: str
    file: LoadedFile

    def locate(self, span: Span) -> tuple[str, HostRange]:
        source = self.file.document.sources.get(span.source) or Source(span.source, "")
        ends = source.position(span.start), source.end_position(span)
        return self.uri, HostRange(*(HostPosition(end.line - 1, end.column - 1) for end in ends))

    def offset(self, position: HostPosition) -> int:
        source = self.file.document.source
        line = min(max(position.line + 1, 1), source.line_count)
        return source.line_start(line) + min(max(position.character, 0), len(source.line(line)))


@dataclass(frozen=True)
class _Loaded:
    stamps: Sequence[object]
    preview: Preview


class _Surveyor(Workspace):
    """Walks past a broken configuration, which must not hide the levels of other folders."""

    def __init__(self, config: Path | None) -> None:
        self.errors: list[LevelsmithError] = []
        self.configs: list[Config] = []
        super().__init__(config=config)

    def read_config(self, path: Path) -> Config:
        try:
            self.configs.append(super().read_config(path))
        except LevelsmithError as error:
            self.errors.append(error)
            return Config()
        return self.configs[-1]


class LevelLibrary:
    """The level files by URI, which is the path from the root, with slashes. Any thread may call."""

    def __init__(self, name: str, format: str | None = None, config: Path | None = None) -> None:
        """Raises what `check` would, if the name is neither a folder, a level nor a picture to trace."""
        self._format, self._config = format, config
        self._lock = RLock()
        self._loaded: dict[str, _Loaded] = {}
        self._paths: dict[str, Path] = {}
        self._link: Preview | None = None
        self.problems: Sequence[LevelsmithError] = ()
        """The configurations and folders that the last look through the folder could not read."""
        self.file = ""
        """The URI of the file that the user named, if it was no folder."""
        self.unborn: Path | None = None
        """The level of the picture that the user named, for as long as it has no file."""
        path = absolute(Path(name))
        if downloads.is_link(name):
            self.root, self.file = absolute(Path()), downloads.FILE_NAME
            file = self._workspace().open_named(name)
            self._link = Preview(file, _PageHost(self.file, file))
        elif is_folder(path):
            self.root = path
            self._workspace().require_format([path])
        else:
            self.root = path.parent
            traced = table.traced_over(path.name, Folder(self.root, {}))
            self.file = traced or path.name
            self._paths[self.file] = self.root / self.file
            if traced and not os.path.lexists(self.root / traced):
                if not os.access(self.root, os.W_OK):
                    raise FileError(f"cannot start {traced}: the folder {self.root} is read-only")
                self.unborn = self.root / traced
            self._load(self.file, Path(name).with_name(self.file), self._workspace())

    def open(self, uri: str) -> Preview:
        """Returns the same object until the file, a neighbour or its configuration changes."""
        if self._link:
            return self._link
        with self._lock:
            path = self.path_of(uri)
            return self._fresh(uri, path, {}) or self._load(uri, path, self._workspace())

    def open_all(self) -> dict[str, Preview | LevelsmithError]:
        """Looks through the folder again, and returns each level file or why it cannot be read."""
        workspace = self._workspace()
        verdicts: dict[Folder, bool] = {}
        found: dict[str, Preview | LevelsmithError] = {}
        for uri, path in self._discover().items():
            try:
                with self._lock:
                    found[uri] = self._fresh(uri, path, verdicts) or self._load(uri, path, workspace)
            except LevelsmithError as error:
                found[uri] = error
        return found

    def path_of(self, uri: str) -> Path:
        """Refuses whatever `check` would not have found, so that no request can name another file."""
        if uri in self._paths or uri in self._discover():
            return self._paths[uri]
        for problem in self.problems:
            if isinstance(problem, ConfigError) and Path(problem.file).parent in (self.root / uri).parents:
                raise problem  # Its table may well claim the file, once it can be read.
        raise UsageError(f"{quote(uri)} is not among the levels of this preview")

    def writable_path(self, file: LoadedFile, source: Source) -> Path:
        """Returns where one of a file's sources is saved, if that is a level file under the root."""
        path = absolute(file.path).parent / source.file if file.path else None
        if path is None or (path not in self._paths.values() and path not in self._discover().values()):
            raise UsageError(f"that is written in {source.file}, which this preview was not opened on")
        if not self.file and not path.resolve().is_relative_to(self.root.resolve()):
            raise UsageError(f"{source.file} is a link to a file outside the folder, so it is not changed")
        return path

    def start(self, path: Path, data: bytes) -> None:
        """Saves the level of the picture for the first time."""
        with self._lock:
            create(path, data)
            self.unborn = None

    def offers(self) -> list[Offer]:
        """Returns the formats that a new level under the root can have."""
        surveyor = _Surveyor(self._config)
        discover([self.root], surveyor, surveyor.errors.append)
        found = offers(self.root, surveyor, surveyor.configs)
        given = self._format.lower() if self._format else None
        return [
            each for each in found if given in (None, each.format.lower()) and not each.name.startswith("../")
        ]

    def create(self, name: str, format: str | None) -> str:
        """Makes a new level under the root, and returns its URI."""
        if self.file:
            raise UsageError("this preview was opened on one file; open it on a folder to make a level there")
        path = absolute(self.root / name)
        is_inside = "\0" not in name and Path(os.path.realpath(path)).is_relative_to(self.root.resolve())
        if not is_inside or self.root not in path.parents:
            raise UsageError(f"{quote(name)} is not the name of a file inside this folder")
        try:
            path = new.create(path, self._format or format, self._config).path
        except LevelsmithError as error:
            raise UsageError(str(error).replace(f"{self.root}{os.sep}", "")) from error
        uri = path.relative_to(self.root).as_posix()
        self._paths = {**self._paths, uri: path}
        return uri

    def forget(self, path: Path) -> None:
        """Has a file read again, even if its time of change is too coarse to show that it has changed."""
        self._loaded.pop(path.relative_to(self.root).as_posix(), None)

    def _workspace(self) -> Workspace:
        return Workspace(format=self._format, config=self._config)

    def _discover(self) -> dict[str, Path]:
        if self.file:
            return self._paths
        surveyor = _Surveyor(self._config)
        paths = discover([self.root], surveyor, surveyor.errors.append)
        self.problems = surveyor.errors
        found = {path.relative_to(self.root).as_posix(): path for path in paths}
        self._paths = {**self._paths, **found}
        return found

    def _stamps(self, path: Path) -> list[object]:
        return [stamp(each, {}) for each in (path, *config_candidates(path, self._config))]

    def _fresh(self, uri: str, path: Path, verdicts: dict[Folder, bool]) -> Preview | None:
        last = self._loaded.get(uri)
        if last is None or last.stamps != self._stamps(path):
            return None
        return None if last.preview.file.folder.is_stale({}, verdicts) else last.preview

    def _load(self, uri: str, path: Path, workspace: Workspace) -> Preview:
        stamps, last = self._stamps(path), self._loaded.get(uri)
        if stamps[0] is not None:
            self.unborn = None
        elif last and not self.unborn:
            raise FileError(f"{uri} has been deleted or moved. The preview goes on when it is back")
        try:
            file = workspace.from_bytes(b"", path) if self.unborn else workspace.open(path)
        except UsageError as error:
            if last and last.preview.file.config.format_of(path):
                raise UsageError(
                    f"{uri} is no longer among the files of any format in levelsmith.toml"
                ) from error
            if last is None or last.stamps[1:] != stamps[1:]:
                raise
            # A file that is known by its content keeps its format while it is broken.
            file = workspace.load(workspace.read(path), path, last.preview.file.entry)
        self._loaded[uri] = _Loaded(stamps, Preview(file, _PageHost(uri, file)))
        return self._loaded[uri].preview
