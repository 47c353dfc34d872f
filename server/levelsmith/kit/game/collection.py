"""The levels of one file: their names, picking one, and the cached findings of each."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from levelsmith.errors import UsageError
from levelsmith.kit.game.model import WrittenMap
from levelsmith.limits import MAX_DIGITS
from levelsmith.lint.finding import Violation
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean, nearest

_LONGEST_TITLE = 80


class LevelText(NamedTuple):
    """One level of a file before its cells are read, which an edit elsewhere never needs."""

    span: Span
    """From the level's first row to the end of its last."""
    read: Callable[[str], WrittenMap | Violation]
    """Takes the level's name. Returns its map, or the error that keeps it from being read at all."""
    title: Span | None = None
    dialect: str = ""
    """Anything else in the file that decides how the level is read."""

    @property
    def extent(self) -> Span:
        """The rows with their title, which may stand above them or below."""
        parts = sorted([self.span, self.title or self.span])
        return parts[0].to(parts[1])


def names_of(titles: Sequence[str], stem: str) -> list[str]:
    """Returns a different name for each level: its title, with its position where that is not enough."""
    titles = [title[:_LONGEST_TITLE] for title in titles]
    uses = Counter(map(str.casefold, titles))
    return [
        title if title and uses[title.casefold()] == 1 else f"{title or stem} #{position}"
        for position, title in enumerate(titles, start=1)
    ]


def is_position(level: str) -> bool:
    return level.isascii() and level.isdigit() and len(level) <= MAX_DIGITS


def index_of(level: str, names: Sequence[str], titles: Sequence[str]) -> int:
    """Returns the level that `--level` means. A number is always a position, counted from 1."""
    level = level.strip()
    meant = None
    if not is_position(level):
        for index, choice in (*enumerate(names), *enumerate(titles)):
            if level and choice.casefold() == level.casefold():
                return index
        meant = nearest(level, names)
    elif 1 <= int(level) <= len(names):
        return int(level) - 1
    hint = did_you_mean(quote(meant)) if meant else f"; it has {count(len(names), 'level')}, counted from 1"
    raise UsageError(f"the file has no level {quote(level)}{hint}")


@dataclass
class Remembered:
    """What is known of a level's text, wherever in its file that text now stands."""

    fingerprint: Hashable | None = None
    """Equal for two levels that are the same. None for one that cannot be read."""
    found: dict[Hashable, tuple[Span, Sequence[Violation]]] = field(default_factory=dict)
    """For each way of checking, the findings and where the level stood when they were made."""
    moves: int | None = None
    """The fewest moves that win, where a format keeps them for its hints."""


# A level is remembered for as long as some document holds it, so the memo needs no size limit.
MEMO: WeakValueDictionary[tuple[str, str, str], Remembered] = WeakValueDictionary()
LAST_CHECKED: list[Remembered] = []
"""Keeps these levels in `MEMO`: an editor drops a document before it checks the next version."""


def moved(violations: Iterable[Violation], then: Span, now: Span) -> Iterator[Violation]:
    """Yields a level's violations for its new place. One in the text above the levels stays where it is."""
    for each in violations:
        distance = 0 if each.finding.span.end < then.start else now.start - then.start
        yield each if then == now else each.moved(now.source, distance)
