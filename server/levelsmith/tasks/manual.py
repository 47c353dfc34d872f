"""Makes the rules' documentation from the rules."""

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

    @property
    def headline(self) -> str:
        return f"{self.rule.summary}. Default severity: {self.rule.severity}."

    def markdown(self) -> str:
        blocks = [f"## {self.rule.name}", self.headline]
        for check, formats in self.checks.items():
            blocks += [f"### In {listing(formats)}", check_markdown(check)]
        return "\n\n".join(blocks) + "\n"


def check_markdown(check: Check[Any]) -> str:
    """Returns a check's explanation and its examples."""
    examples = (f"{heading}:\n\n{fenced(text)}" for heading, text in check.examples())
    return "\n\n".join([check.explanation, *examples])


def rule_pages() -> dict[str, RulePage]:
    """Returns each rule's page by its name, in alphabetical order."""
    pages: dict[str, RulePage] = {}
    for entry, check in all_checks():
        page = pages.setdefault(check.rule.name, RulePage(check.rule))
        page.checks.setdefault(check, []).append(entry.name)
    return dict(sorted(pages.items()))


def rules_markdown() -> str:
    """Returns every rule as one document."""
    pages = rule_pages()
    rows = "".join(
        f"| [`{name}`](#{name}) | {page.rule.severity} | {', '.join(page.formats)} | {page.rule.summary} |\n"
        for name, page in pages.items()
    )
    head = f"# Rules\n\n| Rule | Severity | Formats | Summary |\n| --- | --- | --- | --- |\n{rows}"
    return "\n".join([head, *(page.markdown() for page in pages.values())])
