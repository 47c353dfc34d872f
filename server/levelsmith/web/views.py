"""The folder's levels and a file's source, which a browser asks for since it has no editor beside it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from time import monotonic
from weakref import WeakKeyDictionary

from levelsmith.errors import LevelsmithError
from levelsmith.lint.context import CancelToken
from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Severity
from levelsmith.preview.session import Preview
from levelsmith.tasks import linter
from levelsmith.tasks.offers import Offer
from levelsmith.text.characters import printable
from levelsmith.web.library import LevelLibrary

_LONGEST_COLORED_TEXT = 60_000
_SECONDS_OF_CHECKS = 0.5
_LONGEST_QUICK_TEXT = 10_000
"""A longer file is checked only once the page has all that is known of the shorter ones."""


@dataclass(frozen=True)
class Listed:
    uri: str
    level: str | None
    format: str
    version: str
    """Changes with all that the thumbnail is made from: the text, the configuration, neighbours and art."""
    errors: int = 0
    warnings: int = 0


@dataclass(frozen=True)
class Listing:
    name: str
    levels: Sequence[Listed]
    problems: Sequence[str]
    unchecked: int
    """How many files there was no time to check. The next listing goes on with them."""


@dataclass(frozen=True)
class SourceText:
    name: str
    is_own: bool
    text: str
    tokens: Sequence[tuple[int, int, int, str]]
    """The line, first column, last column and kind of each."""


@dataclass(frozen=True)
class Offers:
    offers: Sequence[Offer]
    usual: int
    """The position of the format that most levels of the folder have."""


_LISTED: WeakKeyDictionary[Preview, list[Listed]] = WeakKeyDictionary()


def listing(library: LevelLibrary, cancel: CancelToken) -> Listing:
    """Lists every level of every file: first those with errors, then those with warnings."""
    levels: list[Listed] = []
    files = library.open_all()
    previews = {uri: each for uri, each in files.items() if isinstance(each, Preview)}
    lengths = {uri: len(each.file.document.source.text) for uri, each in previews.items()}
    waiting = [uri for uri, each in previews.items() if each not in _LISTED]
    waiting.sort(key=lambda uri: -lengths[uri])
    deadline = monotonic() + _SECONDS_OF_CHECKS
    while waiting and monotonic() < deadline:
        uri = waiting.pop()
        preview = previews[uri]
        violations = linter.check(preview.file, sampling=False, cancel=cancel)
        _LISTED[preview] = list(_levels_of(uri, preview, violations))
        if waiting and lengths[waiting[-1]] > _LONGEST_QUICK_TEXT:
            break
    for uri, found in files.items():
        if isinstance(found, LevelsmithError):
            levels.append(Listed(uri, None, "", str(found), errors=1))
        else:
            levels += _LISTED.get(found) or _levels_of(uri, found, ())
    levels.sort(key=lambda each: (not each.errors, not each.warnings))
    problems = [printable(str(problem)) for problem in library.problems]
    return Listing(library.root.name or str(library.root), levels, problems, len(waiting))


def new_level_offers(library: LevelLibrary) -> Offers:
    offers = library.offers()
    uses = Counter(each.file.entry.name for each in library.open_all().values() if isinstance(each, Preview))
    return Offers(offers, max(range(len(offers)), key=lambda at: uses[offers[at].format], default=0))


def source_text(preview: Preview, name: str | None) -> SourceText | None:
    """Returns the file's text, or that of a neighbour which it has read. A workbook has none."""
    document = preview.file.document
    if document.source.data:
        return None
    source = document.sources.get(name or "", document.source)
    tokens: list[tuple[int, int, int, str]] = []
    is_own = source.id == document.source.id
    if is_own and len(source.text) <= _LONGEST_COLORED_TEXT:
        for token in document.editor.tokens():
            start, end = source.position(token.start), source.position(token.end)
            for line in range(start.line, end.line + 1):
                first = start.column - 1 if line == start.line else 0
                last = end.column - 1 if line == end.line else len(source.line(line))
                tokens.append((line - 1, first, last, token.kind))
    return SourceText(source.id, is_own, source.text, tokens)


def _levels_of(uri: str, preview: Preview, violations: Iterable[Violation]) -> Iterator[Listed]:
    document = preview.file.document
    found: defaultdict[str | None, Counter[Severity]] = defaultdict(Counter)
    for violation in violations:
        found[preview.file.level_holding(violation.finding.span)][violation.severity] += 1
    names: Sequence[str | None] = preview.file.own_levels if len(preview.file.own_levels) > 1 else [None]
    for name in names:
        own = found[None] + found[name] if name else sum(found.values(), Counter())
        yield Listed(uri, name, document.format, preview.version, own[Severity.ERROR], own[Severity.WARNING])
