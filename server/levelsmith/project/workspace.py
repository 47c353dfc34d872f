"""Turns a path or a text into a document: finds its configuration and its format, and loads it."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from levelsmith.config.migration import CONFIGURATION
from levelsmith.config.settings import CONFIG_NAME, Config, absolute, parse_config
from levelsmith.errors import FileError, UsageError
from levelsmith.files import downloads
from levelsmith.files.disk import decode, folder_of, is_file, not_text, read_bytes
from levelsmith.files.kinds import refusal, unreadable_kind
from levelsmith.formats import table
from levelsmith.generators.level import Level
from levelsmith.kit.capabilities import ChecksLevelsApart, HasOverview, HoldsLevels
from levelsmith.kit.interface import Document
from levelsmith.kit.levelless import oversized
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.lint.context import CancelToken
from levelsmith.play.effort import STATES_TO_SOLVE, Effort
from levelsmith.play.route import RouteQuery
from levelsmith.project.neighbours import Buffers, Derivations, Folder
from levelsmith.text.phrases import listing
from levelsmith.text.source import Encoding, Source, Span

if TYPE_CHECKING:
    from levelsmith.scene.scene import Scene

_OPENING_BYTES = 64 * 1024
_BEYOND_ASCII = bytes([0, *range(128, 256)])


@dataclass(frozen=True)
class LoadedFile:
    name: str
    """The name that reports show."""
    path: Path | None
    entry: table.Entry
    config: Config
    folder: Folder
    document: Document[Any]
    level: str | None = None
    """What `--level` has selected."""
    shows_art: bool = True

    def picture(self, level: Level, query: RouteQuery) -> "Scene":
        scene = self.document.picture(level, query)
        return scene if self.shows_art else replace(scene, art=None)

    def with_art(self, shows_art: bool) -> "LoadedFile":
        return replace(self, shows_art=shows_art)

    def name_of(self, source_id: str) -> str:
        """Returns the name to show for one of the sources. A workbook's tabs all lie in the one file."""
        file = self.document.sources[source_id].file
        return (
            self.name
            if file == self.document.source.file
            else os.path.normpath(Path(self.name).parent / file)
        )

    def with_text(self, text: str) -> "LoadedFile":
        source = replace(self.document.source, text=text)
        return _load(self.name, self.path, self.entry, self.config, self.folder, source)

    def for_worker(self) -> Callable[[], "LoadedFile"]:
        """Returns a call that can be pickled, and loads the same texts whatever is on the disk by then."""
        load = partial(
            _load, self.name, self.path, self.entry, self.config, self.folder, self.document.source
        )
        effort = Effort(self.document.effort.states, par=self.document.effort.par)
        return partial(_reload, load, effort, self.level, self.shows_art)

    def searching(
        self,
        states: int | None = None,
        *,
        default: int = STATES_TO_SOLVE,
        cancel: CancelToken | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> "LoadedFile":
        """Sets how far its levels' searches go: `states`, or else what is configured, or else the default."""
        most = states or self.config.settings.check.states or default
        effort = Effort(most, cancel or CancelToken(), progress, self.document.effort.par)
        return replace(self, document=self.document.with_effort(effort))

    def with_par(self, effort: int) -> "LoadedFile":
        """Adds to its levels' metrics the best score that so many attempts at building walls find."""
        return replace(self, document=self.document.with_effort(replace(self.document.effort, par=effort)))

    @property
    def level_names(self) -> Sequence[str]:
        return self.document.level_names if isinstance(self.document, HoldsLevels) else ()

    def level_at(self, offset: int) -> str | None:
        return self.document.level_at(offset) if isinstance(self.document, HoldsLevels) else None

    @property
    def own_levels(self) -> Sequence[str]:
        """The levels of a collection or a workbook. A sheet can select others too: its neighbours'."""
        return self.level_names if self.document.source.data or self.level_at(0) else ()

    def level_holding(self, span: Span) -> str | None:
        """Returns which of the file's several levels a span lies in, if it lies in one."""
        document = self.document
        cell = document.sources.get(span.source, document.source).cell(span.start)
        if cell:
            return next((name for name in self.level_names if cell.startswith(f"{name}!")), None)
        return self.level_at(span.start) if span.source == document.source.id else None

    def selecting(self, level: str | None) -> "LoadedFile":
        if level is None:
            return self
        return replace(
            self, document=HoldsLevels.require(self.document, "--level").select(level), level=level
        )

    def whole_world(self) -> "LoadedFile":
        """Returns the file with its world in place of its own map."""
        whole = HasOverview.require(self.document, "--world").whole_world()
        if whole is None:
            raise UsageError(f"--world follows links from map to map, and no play can leave {self.name}")
        return replace(self, document=whole)

    def focused(self) -> "LoadedFile":
        """Returns the same file, whose check may leave out the levels that are not selected."""
        if isinstance(self.document, ChecksLevelsApart):
            return replace(self, document=self.document.focused())
        return self


def _load(
    name: str, path: Path | None, entry: table.Entry, config: Config, folder: Folder, source: Source
) -> LoadedFile:
    document = entry.format.load(source, folder, config.options_for(entry))
    return LoadedFile(name, path, entry, config, folder, document)


def _reload(load: Callable[[], LoadedFile], effort: Effort, level: str | None, shows_art: bool) -> LoadedFile:
    file = load().with_art(shows_art)
    return replace(file, document=file.document.with_effort(effort)).selecting(level)


class Workspace:
    """The files as they are at one moment. `format` and `config` override what each file would get."""

    def __init__(
        self, *, format: str | None = None, config: Path | None = None, buffers: Buffers | None = None
    ) -> None:
        self._buffers = buffers or {}
        self._format = format
        self._config = self.read_config(config) if config else None
        self._configs: dict[Path, Config] = {}
        """Each configuration is here under its own path, and under each folder that has been asked about."""
        self._derived: dict[Path, Derivations] = {}
        self._latest: LoadedFile | None = None
        """The last file is kept alive, so that the next can reuse what was read and parsed for it."""

    def config_in(self, folder: Path) -> Config:
        """Returns the nearest configuration at or above a folder."""
        if self._config is None and folder not in self._configs:
            here, above = _config_place(absolute(folder))
            if here in self._buffers or is_file(here):
                if here not in self._configs:
                    self._configs[here] = self.read_config(here)
                self._configs[folder] = self._configs[here]
            else:
                self._configs[folder] = self.config_in(above) if above else Config()
        return self._config or self._configs[folder]

    def read_config(self, path: Path) -> Config:
        source = self._buffers.get(path) or decode(path.name, read_bytes(path))
        config = parse_config(path, source)
        if source.encoding.is_guess and config.settings.encoding and path not in self._buffers:
            # It is saved as its levels are, and may spell their tiles.
            return parse_config(path, decode(path.name, read_bytes(path), config.settings.encoding))
        return config

    def read(self, path: Path) -> Source:
        """Returns what is saved in a file, decoded as its configuration says."""
        return self._decode(read_bytes(path), path)

    def open(self, path: Path) -> LoadedFile:
        """Loads a file that the user named."""
        return self.from_bytes(read_bytes(path), path)

    def open_named(self, name: str) -> LoadedFile:
        """Loads a file, or the link to a sheet, as the user typed it. Nothing else leads to a download."""
        if not downloads.is_link(name):
            return self.open(Path(name))
        entry = table.by_file_name(downloads.FILE_NAME)
        assert entry is not None
        given = self._given_format(Path(downloads.FILE_NAME))
        if given and given is not entry:
            raise UsageError(f"the {given.name} format does not support links")
        source = Source(downloads.FILE_NAME, "", data=downloads.download(name))
        file = self.load(source, None, entry, too_large=len(source.data) > MAX_FILE_BYTES)
        return replace(file, name=name, config=self.config_in(Path()))

    def from_bytes(self, data: bytes, path: Path) -> LoadedFile:
        """Loads the content that a file has, or would have, at a path."""
        source, too_large = self._decode(data, path), len(data) > MAX_FILE_BYTES
        entry = self.format_of(source, path, asked=True)
        reads_rows = entry and entry.definition and not getattr(entry.definition.table, "is_layered", False)
        if (kind := unreadable_kind(path.name)) and (source.data or not reads_rows):
            raise FileError(f"cannot read {path}: {refusal(kind)}")
        if entry is None:
            if source.data and table.content_counts(path.name):
                raise not_text(path, data, self._encoding_of(path))
            raise _unknown_format(path, source)
        if source.data and not too_large and not entry.binary_suffixes:
            raise not_text(path, data, self._encoding_of(path))
        return self.load(source, path, entry, too_large=too_large)

    def open_found(self, path: Path) -> LoadedFile | None:
        """Loads a file that was met in a folder, or returns None if it is no level."""
        if self._by_name(path):
            return self.open(path)
        if claim := self._claim(path):
            entry, source, too_large = claim
            return self.load(source, path, self._given_format(path) or entry, too_large=too_large)
        return None

    def holds_level(self, path: Path) -> bool:
        """Judges a file met in a folder. A format given to the workspace makes no level of another file."""
        return bool(self._by_name(path) or self._claim(path))

    def _claim(self, path: Path) -> tuple[table.Entry, Source, bool] | None:
        """Returns the format that a file's content proves, that content, and whether it is too large."""
        if not table.content_counts(path.name):
            return None
        try:
            data = read_bytes(path)
        except FileError:
            return None
        if len(data) >= _OPENING_BYTES and not _resembles_level(path.name, _within_limit(data)):
            return None
        source = self._decode(data, path)
        entry = table.by_strong_evidence(source)
        return (entry, source, len(data) > MAX_FILE_BYTES) if entry else None

    def _decode(self, data: bytes, path: Path) -> Source:
        source = decode(path.name, _within_limit(data), self._encoding_of(path))
        if source.data and b"\0" not in source.data:
            bytewise = decode(path.name, source.data, "latin_1")
            if (entry := self.format_of(bytewise, path, asked=False)) and entry.takes_any_encoding:
                return bytewise
        return source

    def _encoding_of(self, path: Path) -> str | None:
        entry = self._given_format(path) or self._by_name(path)
        return self._config_for(path).encoding_for(entry or table.by_ending(path.name))

    def format_of(self, source: Source, path: Path | None, *, asked: bool) -> table.Entry | None:
        settled = self._given_format(path) or (self._by_name(path) if path else None)
        return settled or table.by_content(source, asked=asked)

    def named(self, name: str, path: Path | None) -> table.Entry:
        """Returns the format that a name means for a file, whose configuration may define its own."""
        return table.named(name, self._config_for(path).formats)

    def require_format(self, folders: Iterable[Path]) -> None:
        """Refuses once, and not for each file, a `format` that means nothing in any of these."""
        if self._format and not table.find(self._format):
            configs = map(self.config_in, dict.fromkeys(folders) or [Path()])
            own = {entry.name: entry for config in configs for entry in config.formats}
            table.named(self._format, list(own.values()))

    def load(
        self, source: Source, path: Path | None, entry: table.Entry, *, too_large: bool = False
    ) -> LoadedFile:
        config = self._config_for(path)
        if source.encoding.is_guess and (named := config.encoding_for(entry)):
            source = replace(source, encoding=Encoding(named))  # An editor's buffer comes already decoded.
        home = folder_of(absolute(path)) if path else None
        shared = self._derived_in(home) if home else None
        folder = Folder(home, self._buffers, config.folder, shared, config.encoding_for(entry), config)
        name = str(path or source.id)
        if too_large or len(source.text) > MAX_FILE_BYTES:
            return LoadedFile(name, path, entry, config, folder, oversized(entry.name, source.id))
        self._latest = _load(name, path, entry, config, folder, source)
        return self._latest

    def _derived_in(self, folder: Path) -> Derivations:
        if folder not in self._derived:
            # A walk returns only to the folders above this one, so the rest can be freed.
            above = {each: kept for each, kept in self._derived.items() if each in folder.parents}
            self._derived = {**above, folder: {}}
        return self._derived.get(folder, {})

    def _config_for(self, path: Path | None) -> Config:
        return self.config_in(folder_of(path)) if path else self._config or Config()

    def _given_format(self, path: Path | None) -> table.Entry | None:
        return self.named(self._format, path) if self._format else None

    def _by_name(self, path: Path) -> table.Entry | None:
        return self.config_in(folder_of(path)).format_of(path) or table.by_file_name(path.name)


def config_as_file(config: Config) -> LoadedFile:
    """Returns a configuration in the form that the linter takes, named from the working folder."""
    path = config.file
    name = path.relative_to(Path.cwd()) if path and path.is_relative_to(Path.cwd()) else path
    return _load(str(name), path, CONFIGURATION, config, Folder(None, {}), config.source)


def may_hold_level(file: os.DirEntry[str], config: Config) -> bool:
    """Rules out, as cheaply as can be, nearly every file of a folder that `holds_level` would."""
    if table.by_file_name(file.name) or config.format_of(file.path):
        return True
    if not table.content_counts(file.name):
        return False
    try:
        with open(file, "rb", buffering=0) as stream:  # noqa: PTH123
            opening = stream.read(_OPENING_BYTES)
    except OSError:
        return False
    return len(opening) == _OPENING_BYTES or _resembles_level(file.name, opening)


@lru_cache(maxsize=256)
def _config_place(folder: Path) -> tuple[Path, Path | None]:
    """Returns where a folder's configuration would be, and the folder above. Each keystroke asks again."""
    return folder / CONFIG_NAME, None if folder == folder.parent else folder.parent


def _resembles_level(name: str, data: bytes) -> bool:
    """Tests a file's ASCII alone. That is all that tells a format, and it needs no costly decoding."""
    return table.by_strong_evidence(Source(name, data.translate(None, _BEYOND_ASCII).decode())) is not None


def _within_limit(data: bytes) -> bytes:
    """Of a file that is too large, only the opening is needed, to tell its format."""
    return data if len(data) <= MAX_FILE_BYTES else data[:_OPENING_BYTES]


def _unknown_format(path: Path, source: Source) -> UsageError:
    if source.data:
        cause = "it is not a text file"
    elif not source.text.strip():
        cause = "it is empty, and its name does not say"
    else:
        cause = "neither its name nor its content says"
    if shared := next((each for each in table.FORMATS if path.name.lower().endswith(each.suffixes)), None):
        content = "its content does not say" if source.text.strip() or source.data else "it is empty"
        return UsageError(
            f"cannot tell the format of {path}: other games use its ending too, and {content}. "
            f"If it is {shared.name}, pass --format {shared.name}"
        )
    endings = listing([entry.suffixes[0] for entry in table.FORMATS], "or")
    return UsageError(
        f"cannot tell the format of {path}: {cause}. End its name in {endings}, "
        f"pass --format, or list it under [files] in {CONFIG_NAME}. "
        "For a grid of your own tiles, run `levelsmith init`"
    )
