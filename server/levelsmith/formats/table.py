"""The table of formats. A format's code is imported when a file first needs it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from levelsmith.errors import UsageError
from levelsmith.formats.interface import Format
from levelsmith.formats.own import Definition, OwnTable
from levelsmith.lint.check import Check
from levelsmith.text.characters import quote
from levelsmith.text.source import Source
from levelsmith.text.suggestions import did_you_mean, nearest


@dataclass(frozen=True)
class Entry:
    name: str
    suffixes: tuple[str, ...]
    factory: str
    """Where its `Format` is, as `module:name` within this package."""
    content_test: str | None = None
    """Where the function is that says whether a source is of this format, whatever its name."""
    content_suffixes: tuple[str, ...] = ("", ".txt", ".map")
    """The extensions that say so little that the content decides."""
    binary_suffixes: tuple[str, ...] = ()
    """The extensions of its files that are not text. Their content decides only if the user names them."""
    definition: Definition[OwnTable] | None = field(default=None, hash=False)
    """For a format of the user's own: what `levelsmith.toml` says of it."""

    @property
    def format(self) -> Format:
        found: Format = resolve_name(f"{__package__}.{self.factory}")
        return found

    def claims(self, name: str) -> bool:
        """Names match in any letter case, and with the `.txt` that Notepad adds."""
        if not set(self.suffixes).isdisjoint(self.content_suffixes):
            return False  # Other games use the same ending.
        return any(spelling.endswith(self.suffixes) for spelling in (name.lower(), _without_txt(name)))

    def may_hold(self, name: str, *, asked: bool) -> bool:
        suffixes = self.content_suffixes + (self.binary_suffixes if asked else ())
        return self.content_test is not None and not _extensions(name).isdisjoint(suffixes)

    def recognises(self, source: Source) -> bool:
        test: Callable[[Source], bool] = resolve_name(f"{__package__}.{self.content_test}")
        return test(source)


FORMATS = [
    Entry("blockcode", (".blockcode",), "pathery.document:BLOCKCODE"),
    Entry("pathery", (".pathery",), "pathery.document:PATHERY", "pathery.detect:is_map_code"),
    Entry(
        "weaver",
        (".weaver.csv", ".weaver.tsv", ".weaver.xlsx"),
        "weaver.document:WEAVER",
        "weaver.detect:is_weaver_sheet",
        content_suffixes=(".csv", ".tsv"),
        binary_suffixes=(".xlsx", ".xls"),
    ),
    Entry("rooms", (".rooms",), "rooms.document:ROOMS", "rooms.detect:is_room_file"),
    Entry("path", (".path.txt",), "path.document:PATH"),
    Entry("pacman", (".pacman",), "pacman.document:PACMAN", "pacman.detect:is_pacman_map"),
    Entry(
        "spelunky2",
        (".lvl",),
        "spelunky2.document:SPELUNKY2",
        "spelunky2.detect:is_level_file",
        content_suffixes=(".lvl",),
    ),
]

KINDS = {
    "grid": Entry("grid", (), "grid.document:GRID"),
    "rooms": Entry("rooms", (), "rooms.document:OWN_ROOMS"),
}
"""What a `[formats.NAME]` can be. Each is a format only once it has a name and a definition."""


def format_names() -> list[str]:
    return [entry.name for entry in FORMATS]


def find(name: str, own: Sequence[Entry] = ()) -> Entry | None:
    """The user's own formats come first, so that a new built-in one never takes a name from them."""
    return next((entry for entry in (*own, *FORMATS) if entry.name.lower() == name.lower()), None)


def named(name: str, own: Sequence[Entry] = ()) -> Entry:
    if entry := find(name, own):
        return entry
    names = list(dict.fromkeys(entry.name for entry in (*own, *FORMATS)))
    hint = did_you_mean(nearest(name, names)) or f"; the formats are {', '.join(names)}"
    if name.lower() in KINDS:
        hint = "; that is a kind of format, and `levelsmith init` defines one of that kind for your files"
    raise UsageError(f"no format is named {quote(name)}{hint}")


def by_file_name(name: str) -> Entry | None:
    return next((entry for entry in FORMATS if entry.claims(name)), None)


def content_counts(name: str, *, asked: bool) -> bool:
    """Whether a file is worth reading to learn its format. `asked` says that the user named it."""
    return any(entry.may_hold(name, asked=asked) for entry in FORMATS)


def by_content(source: Source, *, asked: bool) -> Entry | None:
    candidates = (entry for entry in FORMATS if entry.may_hold(source.id, asked=asked))
    return next((entry for entry in candidates if entry.recognises(source)), None)


def all_checks() -> Iterator[tuple[Entry, Check[Any]]]:
    """Lazy, so that a search for one rule imports no more formats than it must."""
    return ((entry, check) for entry in (*FORMATS, KINDS["grid"]) for check in entry.format.checks)


def rule_named(name: str) -> str:
    """The rule's name as it is spelt."""
    wanted = name.strip().lower().replace("_", "-")
    if any(check.rule.name == wanted for _, check in all_checks()):
        return wanted
    hint = did_you_mean(nearest(wanted, (check.rule.name for _, check in all_checks())))
    raise UsageError(f"no rule is named {quote(name)}{hint or '; `levelsmith rule` lists them'}")


def _without_txt(name: str) -> str:
    return name.lower().removesuffix(".txt")


def _extensions(name: str) -> set[str]:
    spellings = (name.lower(), _without_txt(name))
    return {spelling[spelling.rfind(".") :] if "." in spelling else "" for spelling in spellings}
