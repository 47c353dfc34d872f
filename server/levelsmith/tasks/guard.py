"""Keeps an export from replacing a user's work."""

import os
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from levelsmith.config.settings import CONFIG_NAME, Config, absolute
from levelsmith.errors import LevelsmithError, OverwriteError, UsageError
from levelsmith.files import disk
from levelsmith.formats import table
from levelsmith.project.neighbours import names_in
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.text.phrases import listing
from levelsmith.text.source import Source

_KINDS_OF_FILE = {
    "a picture": ".apng .ase .aseprite .avif .bmp .dds .eps .gif .heic .ico .jfif .jpeg .jpg "
    ".kra .png .psd .svg .svgz .tga .tif .tiff .webp .xcf",
    "a level editor's file": ".ldtk .tiled-project .tj .tmj .tmx .tres .tscn .tsj .tsx .tx .unity .wad",
    "a spreadsheet": ".csv .ods .tsv .xls .xlsm .xlsx",
    "a document": ".doc .docx .htm .html .odt .pdf .pptx .rtf",
    "a data file": ".ini .toml .xml .yaml .yml",
    "a compiled program": ".dll .exe",
    "an archive": ".7z .gz .rar .tar .zip",
    "a program": ".c .cpp .cs .gd .java .js .lua .py",
    "a recording": ".avi .mov .mp3 .mp4 .ogg .wav .webm",
}
"""Listed, not asked of `mimetypes`, so that every machine gives the same answer."""

TEXT_ENDINGS = (".csv", ".tsv", *_KINDS_OF_FILE["a data file"].split(), *_KINDS_OF_FILE["a program"].split())
"""A game may keep its rows in a file with any of these endings."""

_MAP_ENDINGS = (".tmx", ".tmj", ".json", ".xml", ".ldtk", ".tscn")
"""Only levels with these endings name files of any name."""

OWN_FORMAT = "*"
"""As what an export writes, this stands for any format that a table of the configuration defines."""


def require_fitting_ending(
    path: Path, endings: Collection[str], *, allowed: Collection[str] = (), hint: str = ""
) -> None:
    """Refuses a name that promises a kind of file which the command does not write.

    The message offers the `endings`, but not those that are merely `allowed`.
    """
    ending = path.suffix.lower()
    for kind, known in _KINDS_OF_FILE.items():
        if ending in known.split() and ending not in (*endings, *allowed):
            raise UsageError(
                f"{path} would be taken for {kind}, but this command writes no {ending} file; "
                f"end the name in {listing(list(endings), 'or')}{hint}"
            )


class OutputGuard:
    """Judges the paths that one command is about to write for one level."""

    def __init__(self, file: LoadedFile, writes: str | None = None) -> None:
        """`writes` is the format of an output that is itself a level. It may replace one of that format."""
        self._file = file
        self._writes = writes
        self._workspace = Workspace()
        self._named: dict[Path, dict[Hashable, str]] = {}
        self._stems: dict[Path, defaultdict[str, list[Path]]] = {}

    def check(self, target: Path) -> None:
        if os.path.exists(target) and not disk.is_file(target):  # noqa: PTH110
            return  # A device or a pipe holds nobody's work.
        spellings = dict.fromkeys((absolute(target), Path(os.path.realpath(target))))
        reasons = (reason for path in spellings for reason in self._objections(path))
        if reason := self._inputs.get(_identity(target)) or next(reasons, None):
            raise OverwriteError(f"will not write {target}: it is {reason}; choose another name with -o")

    def is_level(self, target: Path) -> bool:
        """Says whether a file exists, and some format claims it."""
        return disk.is_file(target) and bool(self._formats(absolute(target)))

    @cached_property
    def _inputs(self) -> dict[Hashable, str]:
        """Known by identity, so that no link or other spelling hides them."""
        file, found = self._file, {}
        if file.path:
            read = {source.file for source in file.document.sources.values()}
            # To ask the level's own folder would make it stale, and wake `--watch`, at each new export.
            for name in (each.name for each in _listing(file.path.parent)):
                if name in read or file.document.reads(name):
                    found[_identity(file.path.with_name(name))] = f"a file that {file.name} reads"
            found |= _named_by(file)
            found[_identity(file.path)] = "the file that is being read"
        found |= _art_of(file.config)
        if file.config.file:
            found[_identity(file.config.file)] = "the configuration"
        return found

    def _objections(self, path: Path) -> Iterator[str]:
        file = self._file
        if path.name.lower() == CONFIG_NAME:
            yield "the name of a configuration"
        exists, readers = disk.is_file(path), list(self._namesakes(path))
        if file.path and _identity(path.parent) == _identity(absolute(file.path).parent):
            readers.insert(0, file)
        for reader in readers:
            if reader.document.reads(path.name):
                yield f"a file that {reader.name} {'reads' if exists else 'would read'}"
        if exists:
            with suppress(LevelsmithError):
                if reason := _art_of(self._workspace.config_in(path.parent)).get(_identity(path)):
                    yield reason
            for folder in self._folders_with_maps(path):
                if reason := self._named_in(folder).get(_identity(path)):
                    yield reason
        for name in _hard_links(path):
            formats = self._formats(name)
            if self._writes == OWN_FORMAT and not set(formats) <= set(table.format_names()):
                continue
            if formats and self._writes not in formats and (self._writes is None or exists):
                yield f"{'' if exists else 'the name of '}a level of the {formats[0]} format"

    def _folders_with_maps(self, path: Path) -> Iterator[Path]:
        """Yields where the other maps that name a file are likely to be."""
        yield path.parent
        if self._file.path:
            yield absolute(self._file.path).parent

    def _named_in(self, folder: Path) -> dict[Hashable, str]:
        if folder not in self._named:
            self._named[folder] = {}
            for other in _listing(folder):
                with suppress(LevelsmithError):
                    if other.suffix.lower() in _MAP_ENDINGS and self._workspace.config_in(folder).format_of(
                        other
                    ):
                        self._named[folder] |= _named_by(self._workspace.open(other))
        return self._named[folder]

    def _namesakes(self, path: Path) -> Iterator[LoadedFile]:
        """Yields the levels beside a path that share its stem, as a room does with its art."""
        if path.parent not in self._stems:
            self._stems[path.parent] = defaultdict(list)
            for other in _listing(path.parent):
                if table.by_file_name(other.name):
                    self._stems[path.parent][_stem(other)].append(other)
        for other in self._stems[path.parent][_stem(path)]:
            if not self._file.path or other != absolute(self._file.path):
                with suppress(LevelsmithError):
                    yield self._workspace.open(other)

    def _formats(self, path: Path) -> list[str]:
        """Returns the formats that a path's name or content claims."""
        file, entries = self._file, [table.by_ending(path.name)]
        if file.config.folder and path.is_relative_to(file.config.folder):
            entries.append(file.config.format_of(path))
        with suppress(LevelsmithError):
            entries.append(self._workspace.config_in(path.parent).format_of(path))
        if disk.is_file(path) and (table.content_counts(path.name) or self._shares_ending(path)):
            with suppress(LevelsmithError):
                source = self._workspace.read(path)
                entries.append(table.by_content(source, asked=False))
                # With --format, nothing but this file's own ending tells its fellow levels.
                if self._shares_ending(path) and source.text.strip() and not any(entries):
                    fellow = self._workspace.load(source, path, file.entry)
                    entries.append(None if fellow.document.blocked else file.entry)
        return [entry.name for entry in entries if entry]

    def _shares_ending(self, path: Path) -> bool:
        return self._file.path is not None and path.suffix.lower() == self._file.path.suffix.lower()


def _named_by(file: LoadedFile) -> dict[Hashable, str]:
    if file.path is None:
        return {}
    # Merely to look at a network path would reach out.
    local = (name for name in file.document.named_files if "\0" not in name and not name.startswith("//"))
    paths = (Path(os.path.normpath(absolute(file.path).parent / name)) for name in local)
    return dict.fromkeys(map(_identity, paths), f"a file that {file.path.name} names")


def _art_of(config: Config) -> dict[Hashable, str]:
    tables = {
        each.name: getattr(each.definition.table, "art", None) for each in config.formats if each.definition
    }
    return {
        _identity(config.folder / art.image.replace("\\", "/")): f"the art of the {name} format"
        for name, art in tables.items()
        if art and config.folder
    }


def _identity(path: Path) -> Hashable:
    """Returns what all the names of one file have in common, even if it does not exist yet."""
    with suppress(OSError):
        status = path.stat()
        if status.st_ino:  # Some network drives number no file.
            return status.st_dev, status.st_ino
    return os.path.realpath(path).lower()


def _hard_links(path: Path) -> list[Path]:
    """Returns a path, and the other names that its file has in that folder."""
    if not disk.is_file(path) or path.stat().st_nlink == 1:
        return [path]
    return [other for other in _listing(path.parent) if _identity(other) == _identity(path)]


def _listing(folder: Path) -> list[Path]:
    return [folder / name for name in names_in(folder)]


def _stem(path: Path) -> str:
    return Source(path.name, "").stem.lower()
