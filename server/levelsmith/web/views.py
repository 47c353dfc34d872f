"""A browser has no editor beside it, so it asks for two more things: the folder's levels, and the source."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from levelsmith.errors import LevelsmithError
from levelsmith.lint.rule import Severity
from levelsmith.preview.session import Preview
from levelsmith.project import linter
from levelsmith.text.characters import printable
from levelsmith.web.library import Library

_LONGEST_COLORED_TEXT = 60_000


@dataclass(frozen=True)
class Listed:
    uri: str
    level: str | None
    format: str
    revision: str
    errors: int
    warnings: int


@dataclass(frozen=True)
class Listing:
    name: str
    levels: Sequence[Listed]
    problems: Sequence[str]


@dataclass(frozen=True)
class SourceText:
    name: str
    text: str
    tokens: Sequence[tuple[int, int, int, str]]
    """Each token is its line, its first and its last column, and its kind."""


_LISTED: WeakKeyDictionary[Preview, list[Listed]] = WeakKeyDictionary()


def listing(library: Library) -> Listing:
    """Lists every level of every file: first those with errors, then those with warnings."""
    levels: list[Listed] = []
    for uri, found in library.open_all().items():
        if isinstance(found, LevelsmithError):
            levels.append(Listed(uri, None, "", str(found), 1, 0))
        else:
            levels += _LISTED.get(found) or _LISTED.setdefault(found, list(_levels_of(uri, found)))
    levels.sort(key=lambda each: (not each.errors, not each.warnings))
    return Listing(library.root.name or str(library.root), levels, [*map(printable, library.problems)])


def source_text(preview: Preview, name: str | None) -> SourceText | None:
    """Returns the file's text, or that of a neighbour which it has read. A workbook has none."""
    document = preview.file.document
    if document.source.data:
        return None
    source = document.sources.get(name or "", document.source)
    tokens: list[tuple[int, int, int, str]] = []
    if source is document.source and len(source.text) <= _LONGEST_COLORED_TEXT:
        for token in document.editor.tokens():
            start, end = source.position(token.start), source.position(token.end)
            for line in range(start.line, end.line + 1):
                first = start.column - 1 if line == start.line else 0
                last = end.column - 1 if line == end.line else len(source.line(line))
                tokens.append((line - 1, first, last, token.kind))
    return SourceText(source.id, source.text, tokens)


def _levels_of(uri: str, preview: Preview) -> Iterator[Listed]:
    document = preview.file.document
    found: defaultdict[str | None, Counter[Severity]] = defaultdict(Counter)
    for violation in linter.check(preview.file, sampling=False):
        found[preview.level_holding(violation.finding.span)][violation.severity] += 1
    names: Sequence[str | None] = preview.own_levels if len(preview.own_levels) > 1 else [None]
    for name in names:
        own = found[None] + found[name] if name else sum(found.values(), Counter())
        yield Listed(uri, name, document.format, preview.revision, own[Severity.ERROR], own[Severity.WARNING])
