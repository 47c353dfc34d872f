"""Runs a file's checks as its configuration and comments say. Editors, `check` and Python all come here."""

import re
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from levelsmith.kit.capabilities import ChecksLevelsApart
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import CancelToken, Context
from levelsmith.lint.finding import Finding, Fix, Violation
from levelsmith.lint.rule import Rule, Severity
from levelsmith.project.workspace import LoadedFile
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.phrases import count
from levelsmith.text.source import Source, Span

_MOST_ROUNDS = 100

_DIRECTIVE = re.compile(r"levelsmith:\s*ignore\s+(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Selection:
    """What a command line changes about the configuration."""

    select: Collection[str] | None = None
    """The only rules to run, even if the configuration ignores them."""
    ignore: Collection[str] = ()
    seeds: int | None = None
    states: int | None = None
    progress: Callable[[int], None] | None = None
    """Told how many states a long search has expanded."""
    jobs: int | None = 1
    """The processes that check the levels of a collection. None takes every core, if that pays."""
    levels_done: Callable[[int, int], None] | None = None
    """Told how many of a collection's levels have been checked."""


AS_CONFIGURED = Selection()


def check(
    file: LoadedFile,
    selection: Selection = AS_CONFIGURED,
    *,
    sampling: bool = True,
    cancel: CancelToken | None = None,
) -> list[Violation]:
    """Returns a file's violations in order of position."""
    return in_report_order(file, _violations(file, selection, sampling, cancel or CancelToken()))


def fix(file: LoadedFile, selection: Selection = AS_CONFIGURED) -> tuple[LoadedFile, int]:
    """Applies safe fixes until none is left. Gives the mended file, not yet saved, and their number."""
    total = 0
    for _ in range(_MOST_ROUNDS):
        source = file.document.source
        found = _violations(file, selection, False, CancelToken())
        text, applied = _apply_safe_fixes(source, (each.finding.fix for each in found if each.finding.fix))
        if text == source.text:
            break
        file, total = file.with_text(text), total + applied
    return file, total


def in_report_order(file: LoadedFile, violations: Iterable[Violation]) -> list[Violation]:
    """Sorts violations, and folds what one rule finds past its limit into one finding."""
    rank = {source: index for index, source in enumerate(file.document.sources)}

    def place(numbered: tuple[int, Violation]) -> tuple[int, int, int]:
        span = numbered[1].finding.span
        return rank[span.source], span.start, numbered[0]

    by_rule: defaultdict[str, list[tuple[int, Violation]]] = defaultdict(list)
    severities: defaultdict[str, Counter[Severity]] = defaultdict(Counter)
    for number, each in enumerate(violations):
        severities[each.rule.name][each.severity] += 1
        first = by_rule[each.rule.name]
        first.append((number, each))
        if len(first) > 10 * MAX_FINDINGS_PER_RULE:  # A map can hold a million mistakes.
            first[:] = sorted(first, key=place)[: MAX_FINDINGS_PER_RULE + 1]
    for name, first in by_rule.items():
        first.sort(key=place)
        if len(first) > MAX_FINDINGS_PER_RULE:
            rest = severities[name] - Counter(each.severity for _, each in first[:MAX_FINDINGS_PER_RULE])
            number, following = first[MAX_FINDINGS_PER_RULE]
            first[MAX_FINDINGS_PER_RULE:] = [(number, _standing_for(rest, following))]
    return [each for _, each in sorted(chain(*by_rule.values()), key=place)]


def _standing_for(rest: Counter[Severity], first: Violation) -> Violation:
    worst = next(severity for severity in Severity if rest[severity])
    message = f"{count(rest.total(), 'more finding')} from here on"
    return Violation(first.rule, Finding(first.finding.span, message, severity=worst))


def context_of(file: LoadedFile, selection: Selection, sampling: bool, cancel: CancelToken) -> Context:
    settings, ignored = file.config.settings.check, file.config.ignored_rules(file.path)

    def wants(rule: Rule) -> bool:
        chosen = rule.name not in ignored if selection.select is None else rule.name in selection.select
        return chosen and rule.name not in selection.ignore

    seeds, states = selection.seeds or settings.seeds, selection.states or settings.states
    share_out = partial(_share_out, file, selection) if sampling and selection.jobs != 1 else None
    return Context(
        wants, sampling, seeds, settings.min_playable, cancel, states, selection.progress, share_out
    )


def _share_out(file: LoadedFile, selection: Selection, levels: Sequence[int]) -> Iterator[list[Violation]]:
    from levelsmith.tasks.all_levels import map_levels

    work = partial(_check_level, replace(selection, levels_done=None))
    for done, violations in enumerate(map_levels(file, work, levels, selection.jobs), start=1):
        if selection.levels_done:
            selection.levels_done(done, len(levels))
        yield violations


def _check_level(selection: Selection, file: LoadedFile, index: int) -> list[Violation]:
    document = ChecksLevelsApart.require(file.document, "--level")
    return list(document.check_level(index, context_of(file, selection, True, CancelToken())))


def _violations(
    file: LoadedFile, selection: Selection, sampling: bool, cancel: CancelToken
) -> Iterator[Violation]:
    document, context = file.document, context_of(file, selection, sampling, cancel)
    quiet = _silenced(document.source, lambda: document.comments)
    saving = run_checks(file.entry.source_checks, document.source, context)
    for each in chain(saving, document.check(context)):
        span = each.finding.span
        if quiet and (document.sources[span.source].position(span.start).line, each.rule.name) in quiet:
            continue
        yield each


def _silenced(source: Source, comments: Callable[[], Iterable[Span]]) -> set[tuple[int, str]]:
    """Returns pairs of line and rule. A comment covers its own line, or the next if it stands alone."""
    pairs: set[tuple[int, str]] = set()
    for comment in comments() if "levelsmith:" in source.text.lower() else ():
        if directive := _DIRECTIVE.search(source.read(comment)):
            line = source.position(comment.start).line
            if not source.text[source.line_start(line) : comment.start].strip():
                line += 1
            pairs.update((line, name) for name in re.findall(r"[a-z-]+", directive.group(1).lower()))
    return pairs


def _apply_safe_fixes(source: Source, fixes: Iterable[Fix]) -> tuple[str, int]:
    """Returns the mended text, and the number of fixes in it.

    A fix that touches another's text is left for the next round, when it has been worked out afresh.
    Two fixes may hold the very same edit, which is made once.
    """
    taken: list[Span] = []
    edits: dict[Edit, None] = {}
    applied = 0
    for fix in fixes:
        new = [edit for edit in fix.edits if edit not in edits]
        if fix.safe and all(edit.span.source == source.id and _is_clear(edit.span, taken) for edit in new):
            applied += 1
            for edit in new:
                edits[edit] = None
                insort(taken, edit.span)
    return apply_edits(source.text, edits), applied


def _is_clear(span: Span, taken: list[Span]) -> bool:
    index = bisect_left(taken, span)
    nearby = taken[max(index - 1, 0) : index + 1]
    return all(other.end < span.start or span.end < other.start for other in nearby)
