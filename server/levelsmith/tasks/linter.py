"""Runs a file's checks as its configuration and comments say. Editors, `check` and Python all come here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from levelsmith.kit.capabilities import ChecksLevelsApart
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import CancelToken, Context
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.fixes import apply_safe_fixes
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.suppression import silenced
from levelsmith.project.workspace import LoadedFile
from levelsmith.text.phrases import count

_MOST_ROUNDS = 100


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
        text, applied = apply_safe_fixes(source, (each.finding.fix for each in found if each.finding.fix))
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


def _context(file: LoadedFile, selection: Selection, sampling: bool, cancel: CancelToken) -> Context:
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
    return list(document.check_level(index, _context(file, selection, True, CancelToken())))


def _violations(
    file: LoadedFile, selection: Selection, sampling: bool, cancel: CancelToken
) -> Iterator[Violation]:
    document, context = file.document, _context(file, selection, sampling, cancel)
    quiet = silenced(document.source, lambda: document.comments)
    saving = run_checks(file.entry.source_checks, document.source, context)
    for each in chain(saving, document.check(context)):
        span = each.finding.span
        if quiet and (document.sources[span.source].position(span.start).line, each.rule.name) in quiet:
            continue
        yield each
