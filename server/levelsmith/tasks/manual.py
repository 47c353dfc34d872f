"""Makes the rules' documentation from the rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from levelsmith.config.rule_names import all_checks
from levelsmith.lint.check import Check
from levelsmith.lint.rule import Rule
from levelsmith.text.markdown import fenced
from levelsmith.text.phrases import listing


@dataclass(frozen=True)
class RulePage:
    rule: Rule
    checks: dict[Check[Any], list[str]] = field(default_factory=dict)
    """The formats that run each check."""

    @property
    def formats(self) -> list[str]:
        return [name for names in self.checks.values() for name in names]

    def markdown(self) -> str:
        return "\n\n".join(self._blocks()) + "\n"

    def _blocks(self) -> Iterator[str]:
        yield f"## {self.rule.name}"
        yield f"{self.rule.summary}. Default severity: {self.rule.severity}."
        for check, formats in self.checks.items():
            yield f"### In {listing(formats)}"
            yield check.explanation
            for heading, text in check.examples():
                yield from (f"{heading}:", fenced(text))


def rule_pages() -> dict[str, RulePage]:
    """Returns each rule's page by its name, in alphabetical order."""
    pages: dict[str, RulePage] = {}
    for entry, check in all_checks():
        page = pages.setdefault(check.rule.name, RulePage(check.rule))
        page.checks.setdefault(check, []).append(entry.name)
    return dict(sorted(pages.items()))


def rules_markdown() -> str:
    """Returns the whole of `docs/rules.md`."""
    pages = rule_pages()
    rows = "".join(
        f"| [`{name}`](#{name}) | {page.rule.severity} | {', '.join(page.formats)} | {page.rule.summary} |\n"
        for name, page in pages.items()
    )
    head = (
        "# Rules\n\n<!-- `make docs` writes this page from the rules themselves. -->\n\n"
        "`levelsmith rule NAME` prints the same in a terminal. "
        "To turn a rule off, see [Configuration](configuration.md).\n\n"
        f"| Rule | Severity | Formats | Summary |\n| --- | --- | --- | --- |\n{rows}"
    )
    return "\n".join([head, *(page.markdown() for page in pages.values())])
