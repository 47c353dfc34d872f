"""Binds a format's function, explanation and example to a rule."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from inspect import cleandoc
from textwrap import dedent
from types import ModuleType
from typing import Any, Generic, TypeVar

from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Rule

Subject = TypeVar("Subject")


@dataclass(frozen=True, eq=False)
class Check(Generic[Subject]):
    rule: Rule
    find: Callable[[Subject], Iterable[Finding]]
    explanation: str
    wrong: str
    """A whole file that breaks this rule and no other."""
    right: str
    """The same file, mended."""
    beside: Mapping[str, str]
    """The other files that the examples need in their folder, by name."""
    file_name: str | None
    """The examples' name, where that matters."""
    wrong_encoding: str
    mends: str | None
    """The file of `beside` that `right` replaces, where the cure lies there."""

    def examples(self) -> Iterator[tuple[str, str]]:
        """Yields each text that the documentation shows, under its heading."""
        called = f", in {self.file_name}" if self.file_name else ""
        saved = "" if self.wrong_encoding == "utf-8" else f", saved as {self.wrong_encoding.upper()}"
        yield f"Wrong{called}{saved}", self.wrong
        mended = "Right, saved as UTF-8" if saved else "Right"
        yield f"Right, with {self.mends} changed to" if self.mends else mended, self.right
        for name, text in self.beside.items():
            yield f"With {name} beside it", text


def check(
    rule: Rule,
    *,
    wrong: str,
    right: str,
    beside: Mapping[str, str] | None = None,
    file_name: str | None = None,
    wrong_encoding: str = "utf-8",
    mends: str | None = None,
) -> Callable[[Callable[[Subject], Iterable[Finding]]], Check[Subject]]:
    """Makes a check of a function. Its docstring is the explanation that users read."""

    def bind(find: Callable[[Subject], Iterable[Finding]]) -> Check[Subject]:
        files = {name: _example(text) for name, text in (beside or {}).items()}
        explanation = cleandoc(find.__doc__ or "")
        return Check(
            rule, find, explanation, _example(wrong), _example(right), files, file_name, wrong_encoding, mends
        )

    return bind


def parse_error(rule: Rule, explanation: str, **examples: Any) -> Check[Any]:
    """Documents a rule whose findings are a document's `parse_errors`. It takes the keywords of `check`."""
    return replace(check(rule, **examples)(lambda subject: ()), explanation=cleandoc(explanation))


def checks_in(*modules: ModuleType) -> tuple[Check[Any], ...]:
    """Returns the checks of some modules in the order in which they are written, so that none is left out."""
    found = (each for module in modules for each in vars(module).values() if isinstance(each, Check))
    return tuple(dict.fromkeys(found))


def run_checks(checks: Iterable[Check[Subject]], subject: Subject, context: Context) -> Iterator[Violation]:
    for each in checks:
        context.cancel.check()
        if context.wants(each.rule):
            for finding in each.find(subject):
                yield Violation(each.rule, finding)


def _example(text: str) -> str:
    return dedent(text).strip("\n")
