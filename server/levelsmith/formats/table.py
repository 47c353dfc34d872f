"""The table of formats. A format's code is imported when a file first needs it."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name

from levelsmith.errors import UsageError
from levelsmith.formats.interface import Format
from levelsmith.text.characters import quote
from levelsmith.text.source import Source
from levelsmith.text.spelling import did_you_mean, nearest

_NAMELESS = (".txt", ".map")


@dataclass(frozen=True)
class Entry:
    name: str
    suffixes: tuple[str, ...]
    factory: str
    """Where its `Format` is, as `module:name`."""
    content_test: str | None = None
    """Where the function is that says whether a source opens as this format does."""

    @property
    def format(self) -> Format:
        found: Format = resolve_name(self.factory)
        return found

    def recognises(self, source: Source) -> bool:
        if self.content_test is None:
            return False
        test: Callable[[Source], bool] = resolve_name(self.content_test)
        return test(source)


_PATHERY = "levelsmith.formats.pathery"

FORMATS = [
    Entry("blockcode", (".blockcode",), f"{_PATHERY}.document:BLOCKCODE"),
    Entry("pathery", (".pathery",), f"{_PATHERY}.document:PATHERY", f"{_PATHERY}.recognise:is_map_code"),
]


def format_names() -> list[str]:
    return [entry.name for entry in FORMATS]


def named(name: str) -> Entry:
    for entry in FORMATS:
        if entry.name == name.lower():
            return entry
    hint = did_you_mean(nearest(name, format_names())) or f"; the formats are {', '.join(format_names())}"
    raise UsageError(f"no format is named {quote(name)}{hint}")


def by_file_name(name: str) -> Entry | None:
    """Names match in any letter case, and with the `.txt` that Notepad adds."""
    spellings = (name.lower(), name.lower().removesuffix(".txt"))
    return next((e for e in FORMATS if any(spelling.endswith(e.suffixes) for spelling in spellings)), None)


def content_counts(name: str) -> bool:
    """Whether a file's name says so little that its content decides."""
    return name.lower().endswith(_NAMELESS) or "." not in name


def by_content(source: Source) -> Entry | None:
    return next((entry for entry in FORMATS if entry.recognises(source)), None)
