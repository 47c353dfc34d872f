"""Defines `levelsmith rule`."""

from collections.abc import Iterator

import click

from levelsmith.cli import console, options
from levelsmith.cli.snippet import COLORS
from levelsmith.config.rule_names import rule_named
from levelsmith.render.styled import Run, StyledLine
from levelsmith.tasks.manual import RulePage, rule_pages, rules_markdown
from levelsmith.text.phrases import listing


@click.command()
@click.argument("name", required=False)
@options.output_format(["text", "markdown"])
def rule(name: str | None, output_format: str | None) -> int:
    """Explain a rule, or list them all."""
    pages = rule_pages()
    page = pages[rule_named(name)] if name else None
    if output_format == "markdown":
        console.emit(page.markdown() if page else rules_markdown())
    else:
        console.show(_explanation(page) if page else _overview(pages))
    return 0


def _overview(pages: dict[str, RulePage]) -> Iterator[StyledLine]:
    longest = max(map(len, pages))
    for name, page in pages.items():
        severity = Run(f"  {page.rule.severity:<9}", COLORS[page.rule.severity])
        yield [Run(name.ljust(longest), bold=True), severity, Run(page.rule.summary)]


def _explanation(page: RulePage) -> Iterator[StyledLine]:
    rule = page.rule
    yield [Run(f"{rule.severity}[{rule.name}]", COLORS[rule.severity], bold=True), Run(f": {rule.summary}")]
    for check, formats in page.checks.items():
        yield from ([], [Run(f"In {listing(formats)}", bold=True)], [])
        yield from ([Run(line)] for line in check.explanation.split("\n"))
        for heading, text in check.examples():
            yield from ([], [Run(f"{heading}:", bold=True)])
            yield from ([Run(f"    {line}")] for line in text.split("\n"))
