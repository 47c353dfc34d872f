"""`levelsmith.toml`."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from levelsmith.errors import ConfigError, SettingError, UsageError
from levelsmith.formats import table
from levelsmith.limits import MAX_SEED
from levelsmith.text import toml
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

CONFIG_NAME = "levelsmith.toml"


@dataclass(frozen=True)
class CheckSettings:
    ignore: tuple[str, ...] = ()
    seeds: int | None = None
    min_playable: float = 1.0
    per_file_ignores: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.seeds is not None and not 1 <= self.seeds <= MAX_SEED:
            raise SettingError("seeds", f"must be from 1 to {MAX_SEED:,}")
        if not 0 <= self.min_playable <= 1:
            raise SettingError("min-playable", "must be a share from 0 to 1, such as 0.95")


@dataclass(frozen=True)
class Settings:
    exclude: tuple[str, ...] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    check: CheckSettings = field(default_factory=CheckSettings)


@dataclass(frozen=True)
class Config:
    folder: Path | None = None
    """Patterns count from here."""
    settings: Settings = field(default_factory=Settings)
    options: Mapping[str, object] = field(default_factory=dict)
    """The formats' own tables, by the format's name."""
    formats: tuple[table.Entry, ...] = ()
    """Those that the user defined."""

    def excludes(self, path: Path, *, is_folder: bool = False) -> bool:
        return self._matches(self.settings.exclude, path, "/" * is_folder)

    def format_of(self, path: Path) -> table.Entry | None:
        """By `[files]`, else by the `files` of the user's formats. The first match wins."""
        if path.name == CONFIG_NAME:
            return None
        for pattern, name in self.settings.files.items():
            if self._matches((pattern,), path):
                return table.named(name, self.formats)
        for entry in self.formats:
            if entry.definition and self._matches(entry.definition.table.files, path):
                return entry
        return None

    def ignored_rules(self, path: Path | None) -> set[str]:
        ignored = set(self.settings.check.ignore)
        for pattern, rules in self.settings.check.per_file_ignores.items():
            if path and self._matches((pattern,), path):
                ignored.update(rules)
        return ignored

    def options_for(self, entry: table.Entry) -> object:
        if entry.definition:
            return entry.definition
        kind = entry.format.options
        return self.options.get(entry.name) or (kind() if kind else None)

    def _matches(self, patterns: tuple[str, ...], path: Path, ending: str = "") -> bool:
        if not patterns or self.folder is None:
            return False
        path = absolute(path)
        inside = path.relative_to(self.folder) if path.is_relative_to(self.folder) else Path(path.name)
        return _compiled(patterns).match_file(inside.as_posix().lower() + ending)


def absolute(path: Path) -> Path:
    """Without `..`, but with its links: a linked level belongs to the folder that it is seen in."""
    return Path(os.path.normpath(path.absolute()))


def parse_config(path: Path, source: Source) -> Config:
    import tomllib

    if source.data:
        raise ConfigError(str(path), 1, "it is not a text file")
    try:
        return _config(absolute(path).parent, tomllib.loads(source.text))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        reason = f"not valid TOML: {error}"
        if line and source.line(min(int(line[1]), source.line_count)).lstrip().startswith(('"\\"', '"""')):
            reason += "; as a tile, write a backslash as '\\' and a quotation mark as '\"'"
        raise ConfigError(str(path), int(line[1]) if line else source.line_count, reason) from error
    except RecursionError as error:
        raise ConfigError(str(path), 1, "its lists or tables are nested too deeply") from error
    except SettingError as error:
        raise ConfigError(str(path), _line_of(error.key, source), str(error)) from error


def _config(folder: Path, tables: dict[str, Any]) -> Config:
    from levelsmith.project.own_formats import own_formats
    from levelsmith.project.tables import fill, keys_of, unknown_key

    formats = own_formats(tables.pop("formats", {}))
    for entry in formats:
        if entry.definition:
            _check_patterns(f"{entry.definition.key}.files", entry.definition.table.files)
    options: dict[str, object] = {}
    for key in [key for key in tables if key not in keys_of(Settings)]:
        kind = table.named(key).format.options if key in table.format_names() else None
        if kind is None:
            known = [
                *keys_of(Settings),
                "formats",
                *(each.name for each in table.FORMATS if each.format.options),
            ]
            raise SettingError(
                toml.key(key), _misplaced(key, keys_of(CheckSettings)) or unknown_key(key, known)
            )
        options[key] = fill(kind, tables.pop(key), key)
    return Config(folder, _with_names_checked(fill(Settings, tables), formats), options, formats)


def _misplaced(key: str, check_keys: list[str]) -> str | None:
    return "unknown key here; it belongs under [check]" if key in check_keys else None


def _with_names_checked(settings: Settings, formats: tuple[table.Entry, ...]) -> Settings:
    _check_patterns("exclude", settings.exclude)
    _check_patterns("files", settings.files)
    _check_patterns("check.per-file-ignores", settings.check.per_file_ignores)
    for pattern, name in settings.files.items():
        try:
            table.named(name, formats)
        except UsageError as error:
            raise SettingError(f"files.{toml.key(pattern)}", str(error)) from error
    per_file = {
        pattern: _rules(f"check.per-file-ignores.{toml.key(pattern)}", names)
        for pattern, names in settings.check.per_file_ignores.items()
    }
    ignore = _rules("check.ignore", settings.check.ignore)
    return replace(settings, check=replace(settings.check, ignore=ignore, per_file_ignores=per_file))


def _rules(key: str, names: Iterable[str]) -> tuple[str, ...]:
    try:
        return tuple(map(table.rule_named, names))
    except UsageError as error:
        raise SettingError(key, str(error)) from error


def _check_patterns(key: str, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        try:
            _compiled((pattern,))
        except (ValueError, re.error) as error:
            raise SettingError(key, f"{pattern!r} is not a valid pattern") from error


@cache
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    """Patterns match in any letter case and with either slash, as Windows users expect."""
    from pathspec import GitIgnoreSpec

    spelt = (re.sub(r"^\./", "/", pattern.lower().replace("\\", "/")) for pattern in patterns)
    return GitIgnoreSpec.from_lines(spelt)


def _line_of(dotted_key: str, source: Source) -> int:
    """tomllib keeps no positions, so each part of the key is looked for after the one before."""
    text = re.sub(r"(?m)^[ \t]*#.*", lambda comment: " " * len(comment[0]), source.text)
    offset = 0
    for part in re.findall(r'"(?:\\.|[^"\\])*"|[^.]+', dotted_key):
        bare = re.sub(r'\\(["\\])', r"\1", part[1:-1]) if part.startswith('"') else part
        spellings = "|".join(map(re.escape, (part, f'"{bare}"', f"'{bare}'")))
        if found := re.compile(rf"(?<![^\s\[{{.,])(?:{spellings})(?=[ \t]*[=.\]])").search(text, offset):
            offset = found.end()
    return source.position(offset).line
