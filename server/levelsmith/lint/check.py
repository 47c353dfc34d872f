"""Binds a format's function, explanation and example to a rule."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from inspect import cleandoc
from typing import Generic, TypeVar

from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Rule

Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Check(Generic[Subject]):
    rule: Rule
    find: Callable[[Subject], Iterable[Finding]]
    explanation: str
    wrong: str
    """A whole file that breaks this rule and no other."""
    right: str
    """The same file, mended."""


def check(
    rule: Rule, *, wrong: str, right: str
) -> Callable[[Callable[[Subject], Iterable[Finding]]], Check[Subject]]:
    """Makes a check of a function. Its docstring is the explanation that users read."""

    def bind(find: Callable[[Subject], Iterable[Finding]]) -> Check[Subject]:
        return Check(rule, find, cleandoc(find.__doc__ or ""), cleandoc(wrong), cleandoc(right))

    return bind


def run_checks(checks: Iterable[Check[Subject]], subject: Subject, context: Context) -> Iterator[Violation]:
    for each in checks:
        context.cancel.check()
        if context.wants(each.rule):
            for finding in each.find(subject):
                yield Violation(each.rule, finding)
