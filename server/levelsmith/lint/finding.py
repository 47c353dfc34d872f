"""Defines what a check reports."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.characters import printable
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Fix:
    title: str
    edits: tuple[Edit, ...]
    safe: bool = False
    """A safe fix cannot change the level, so `--fix` may apply it unasked."""

    @classmethod
    def of(cls, title: str, span: Span, text: str, *, safe: bool = False) -> "Fix":
        """Returns a fix of one edit."""
        return cls(title, (Edit(span, text),), safe)


@dataclass(frozen=True, slots=True)
class Related:
    span: Span
    message: str


@dataclass(frozen=True, slots=True)
class Finding:
    span: Span
    message: str
    note: str | None = None
    help: str | None = None
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    chance: float | None = None
    seed: int | None = None
    severity: Severity | None = None
    """In place of the rule's severity."""
    blocks: bool = True
    """False where the rule blocks but this finding leaves the level readable."""
    moves: tuple[str, ...] = ()
    """The moves that show the fault when they are played."""

    @property
    def footnotes(self) -> list[tuple[str, str]]:
        return [(kind, text) for kind, text in (("note", self.note), ("help", self.help)) if text]


@dataclass(frozen=True, slots=True)
class Violation:
    """A finding, with the rule that it breaks."""

    rule: Rule
    finding: Finding

    @property
    def severity(self) -> Severity:
        return self.finding.severity or self.rule.severity

    @property
    def blocks(self) -> bool:
        return self.rule.blocks and self.finding.blocks and self.severity is Severity.ERROR

    def moved(self, source: str, distance: int) -> "Violation":
        """Returns the same violation for its text at another place."""
        return self.relocated(lambda span: span.moved(source, distance))

    def relocated(self, move: Callable[[Span], Span]) -> "Violation":
        finding, fix = self.finding, self.finding.fix
        if fix:
            fix = replace(fix, edits=tuple(Edit(move(edit.span), edit.text) for edit in fix.edits))
        related = tuple(Related(move(each.span), each.message) for each in finding.related)
        return Violation(self.rule, replace(finding, span=move(finding.span), related=related, fix=fix))


def replacement(span: Span, text: str | None) -> Fix | None:
    """Returns the quick fix that takes a suggestion, if there is one."""
    return Fix.of(f"Change to {text}", span, text) if text else None


def misspelt(
    span: Span, problem: str, meant: str | None, note: str | None = None, help: str | None = None
) -> Finding:
    """Returns the finding of an unknown word. It suggests what was meant, or else gives the `help`."""
    message = problem + did_you_mean(meant and printable(meant))
    return Finding(span, message, note, None if meant else help, fix=replacement(span, meant))


def counted(findings: Iterable[Finding], total: int) -> Iterator[Finding]:
    """Yields findings up to the limit. The rest are only counted, so the last one stands in for them."""
    first = list(islice(findings, MAX_FINDINGS_PER_RULE + 1))
    yield from first
    yield from first[-1:] * (total - len(first))


def repeats(items: Iterable[Item], key: Callable[[Item], Hashable]) -> Iterator[tuple[Item, Item]]:
    """Yields the first item with some key together with each later one."""
    firsts: dict[Hashable, Item] = {}
    for item in items:
        if (first := firsts.setdefault(key(item), item)) is not item:
            yield first, item
