"""Reads `levelsmith.toml`, and says what it means for a file."""

import codecs
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from levelsmith.config.migration import drop_obsolete_keys
from levelsmith.config.rule_names import rule_named
from levelsmith.errors import ConfigError, SettingError
from levelsmith.formats import table
from levelsmith.limits import MAX_DIGITS, MAX_SEED
from levelsmith.text import toml
from levelsmith.text.characters import quote
from levelsmith.text.source import LINE_BREAK, Source

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

CONFIG_NAME = "levelsmith.toml"
_TOO_MANY_DIGITS = f"a number has more than the limit of {MAX_DIGITS} digits"
_SLASHES = str.maketrans({"\\": "/", "\b": "/b", "\f": "/f", "\n": "/n", "\r": "/r", "\t": "/t"})
"""TOML reads the backslash of "levels\\town" and the letter after it as one control character."""
_WITHOUT_A_MARK = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
"""The codecs that would add a byte order mark to a file that has none, with those that do not."""


@dataclass(frozen=True)
class CheckSettings:
    ignore: tuple[str, ...] = ()
    """The rules that are not reported."""
    seeds: int | None = None
    """How many seeds of a generator are checked. The default is 200."""
    min_playable: float = 1.0
    """A generator gets no `unplayable` warning if at least this share of its levels, from 0 to 1, is
    playable.
    """
    states: int | None = None
    """How many situations of a game a search tries before the level is undecided. The default is 200,000,
    and 10,000 in `analyze`.
    """
    per_file_ignores: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The rules that are not reported for the files that match a pattern."""

    def __post_init__(self) -> None:
        for key, number in (("seeds", self.seeds), ("states", self.states)):
            if number is not None and not 1 <= number <= MAX_SEED:
                raise SettingError(key, f"must be from 1 to {MAX_SEED:,}")
        if not 0 <= self.min_playable <= 1:
            raise SettingError("min-playable", "must be a share from 0 to 1, such as 0.95")


@dataclass(frozen=True)
class Settings:
    exclude: tuple[str, ...] = ()
    """Files that match these patterns are left out when a folder is checked."""
    encoding: str | None = None
    """The encoding of files that are neither UTF-8 nor UTF-16, such as "cp1251"."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The format of the files that match each pattern, as in "*.dat" = "rooms". The first match wins."""
    check: CheckSettings = field(default_factory=CheckSettings)
    """What `check` and the editor report."""


@dataclass(frozen=True)
class Config:
    file: Path | None = None
    """The absolute path that it was read from."""
    settings: Settings = field(default_factory=Settings)
    options: Mapping[str, object] = field(default_factory=dict)
    """The built-in formats' own tables, by the format's name."""
    formats: tuple[table.Entry, ...] = ()
    """The user's own formats."""
    source: Source = field(default=Source(CONFIG_NAME, ""), compare=False)

    @cached_property
    def folder(self) -> Path | None:
        """The folder that patterns count from."""
        return self.file.parent if self.file else None

    def excludes(self, path: Path | str, *, is_folder: bool = False) -> bool:
        return self._matches(self.settings.exclude, path, "/" if is_folder else "")

    def encoding_for(self, entry: table.Entry | None) -> str | None:
        """Returns the configured encoding, unless the format's game has settled on one."""
        return None if entry and entry.has_fixed_encoding else self.settings.encoding

    def format_of(self, path: Path | str) -> table.Entry | None:
        """Returns the format that `[files]`, or else the `files` of the user's formats, gives a path."""
        for patterns, entry in self._claims:
            if self._matches(patterns, path):
                return None if Path(path).name == CONFIG_NAME else entry
        return None

    def patterns_of(self, format: str) -> list[str]:
        return [pattern for patterns, entry in self._claims if entry.name == format for pattern in patterns]

    @cached_property
    def _claims(self) -> list[tuple[tuple[str, ...], table.Entry]]:
        files = self.settings.files
        listed = [((pattern,), table.named(name, self.formats)) for pattern, name in files.items()]
        own = [(each.definition.table.files, each) for each in self.formats if each.definition]
        return [*listed, *own]

    def ignored_rules(self, path: Path | None) -> set[str]:
        ignored = set(self.settings.check.ignore)
        for pattern, rules in self.settings.check.per_file_ignores.items():
            if path and self._matches((pattern,), path):
                ignored.update(rules)
        return ignored

    def options_for(self, entry: table.Entry) -> object:
        if entry.definition:
            return entry.definition
        if entry.format.takes_own_formats:
            return tuple(each.definition for each in self.formats)
        kind = entry.format.options
        return self.options.get(entry.name) or (kind() if kind else None)

    def _matches(self, patterns: tuple[str, ...], path: Path | str, ending: str = "") -> bool:
        """Works on strings, because a walk asks it about every file, and `Path` is many times slower."""
        if not patterns or self.folder is None:
            return False
        whole, top = os.path.abspath(path).lower(), str(self.folder).lower().rstrip(os.sep) + os.sep  # noqa: PTH100
        inside = whole[len(top) :] if whole.startswith(top) else whole.rpartition(os.sep)[2]
        return _compiled(patterns).match_file(inside + ending)


def config_candidates(path: Path, named: Path | None) -> list[Path]:
    """Returns each place whose configuration could apply to a file, whether or not there is one yet."""
    return [named] if named else [folder / CONFIG_NAME for folder in absolute(path).parents]


def absolute(path: Path) -> Path:
    """Drops `..` but keeps links: a linked level belongs to the folder that it is seen in."""
    path = path.absolute()
    return Path(os.path.normpath(path)) if ".." in path.parts else path


def parse_config(path: Path, source: Source) -> Config:
    import tomllib

    if source.data:
        raise ConfigError(str(path), 1, "it is not a text file; save it as UTF-8")
    try:
        tables = _toml_tables(LINE_BREAK.sub("\n", source.text))
        drop_obsolete_keys(tables)
        return replace(_config(absolute(path), tables), source=source)
    except tomllib.TOMLDecodeError as error:
        from levelsmith.config.toml_errors import explain

        raise ConfigError(str(path), *explain(str(error), source)) from error
    except RecursionError as error:
        raise ConfigError(str(path), 1, "its lists or tables are nested too deeply") from error
    except SettingError as error:
        raise ConfigError(str(path), _line_of(error.key, source), str(error)) from error


def _toml_tables(text: str) -> dict[str, Any]:
    import tomllib

    try:
        tables = tomllib.loads(text)
    except ValueError as error:
        if type(error) is not ValueError:
            raise
        # Python refuses to read thousands of digits. Cut short, the number is still too long, and has a key.
        tables = tomllib.loads(re.sub(r"([0-9](?:_?[0-9]){30})[0-9_]+", r"\1", text))
    _check_numbers(tables)
    return tables


def _check_numbers(value: object) -> None:
    """Refuses a number past TOML's own 64 bits, which a message could not even quote."""
    if isinstance(value, dict):
        for key, each in value.items():
            with toml.under_key(key):
                _check_numbers(each)
    elif isinstance(value, list):
        for each in value:
            _check_numbers(each)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise SettingError("", _TOO_MANY_DIGITS)


def _config(file: Path, tables: dict[str, Any]) -> Config:
    from levelsmith.config.own_formats import own_formats
    from levelsmith.config.tables import fill, keys_of, unknown_key

    formats = own_formats(tables.pop("formats", {}))
    for entry in formats:
        if entry.definition:
            _check_patterns(entry.definition.table.files, "formats", entry.name, "files")
    options: dict[str, object] = {}
    for key in [key for key in tables if key not in keys_of(Settings)]:
        kind = table.named(key).format.options if key in table.format_names() else None
        if kind is None:
            if key in keys_of(CheckSettings):
                raise SettingError(key, "unknown key here; it belongs under [check]")
            with_tables = [each.name for each in table.FORMATS if each.format.options]
            raise SettingError(toml.key(key), unknown_key(key, [*keys_of(Settings), "formats", *with_tables]))
        options[key] = fill(kind, tables.pop(key), key)
    return Config(file, _with_names_checked(fill(Settings, tables), formats), options, formats)


def _with_names_checked(settings: Settings, formats: tuple[table.Entry, ...]) -> Settings:
    _check_patterns(settings.exclude, "exclude")
    _check_patterns(settings.files, "files")
    _check_patterns(settings.check.per_file_ignores, "check", "per-file-ignores")
    for pattern, name in settings.files.items():
        with toml.under_key("files", pattern):
            table.named(name, formats)
    per_file = {
        pattern: _rules(names, "check", "per-file-ignores", pattern)
        for pattern, names in settings.check.per_file_ignores.items()
    }
    ignore = _rules(settings.check.ignore, "check", "ignore")
    check = replace(settings.check, ignore=ignore, per_file_ignores=per_file)
    encoding = None if settings.encoding is None else _codec(settings.encoding)
    return replace(settings, check=check, encoding=encoding)


def _rules(names: Iterable[str], *key: str) -> tuple[str, ...]:
    with toml.under_key(*key):
        return tuple(map(rule_named, names))


def _codec(encoding: str) -> str:
    """Returns the name of an encoding's codec, spelt as the codecs of detected encodings are."""
    try:
        "\n".encode(encoding)  # Python also has codecs, such as base64, that are not for text.
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError) as error:
        examples = '"cp1251" for Cyrillic, "cp932" for Shift-JIS or "utf-16-le"'
        raise SettingError("encoding", f"no encoding is named {quote(encoding)}; write {examples}") from error
    return _WITHOUT_A_MARK.get(name, name).replace("-", "_")


def _check_patterns(patterns: Iterable[str], *key: str) -> None:
    for pattern in patterns:
        try:
            _compiled((pattern,))
        except (ValueError, re.error) as error:
            raise SettingError(toml.key(*key), f"{pattern!r} is not a valid pattern") from error


@cache
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    """Patterns match in any letter case and with either slash, as Windows users expect."""
    from pathspec import GitIgnoreSpec

    spelt = (re.sub(r"^\./", "/", pattern.lower().translate(_SLASHES)) for pattern in patterns)
    return GitIgnoreSpec.from_lines(spelt)


def _line_of(dotted_key: str, source: Source) -> int:
    """Returns the line of a key or, if the key is missing, of the nearest table that would hold it."""
    from levelsmith.text.toml_words import find_key, words

    path = tuple(word.text for word in words(Source("", dotted_key)))
    spans = (find_key(source, path[:length]) for length in range(len(path), 0, -1))
    return next((source.position(span.start).line for span in spans if span), 1)
