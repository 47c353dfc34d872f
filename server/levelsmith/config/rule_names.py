"""Every rule that can be named: those of the formats, and those of `levelsmith.toml` itself."""

from collections.abc import Iterator
from typing import Any

from levelsmith.config.migration import CONFIGURATION
from levelsmith.errors import UsageError
from levelsmith.formats.table import FORMATS, KINDS, PATHERY_PROGRAM, Entry
from levelsmith.lint.check import Check
from levelsmith.text.characters import quote
from levelsmith.text.suggestions import did_you_mean, nearest


def all_checks() -> Iterator[tuple[Entry, Check[Any]]]:
    """Yields each format's checks lazily, so that a search for one rule imports no more than it must."""
    for check in PATHERY_PROGRAM.format.checks:
        yield PATHERY_PROGRAM, check
    for entry in (CONFIGURATION, *FORMATS, KINDS["grid"]):
        for check in (*entry.source_checks, *entry.format.checks):
            yield entry, check


def rule_named(name: str) -> str:
    """Returns a rule's name as it is spelt, or refuses an unknown one."""
    wanted = name.strip().lower().replace("_", "-")
    if any(check.rule.name == wanted for _, check in all_checks()):
        return wanted
    hint = did_you_mean(nearest(wanted, (check.rule.name for _, check in all_checks())))
    raise UsageError(f"no rule is named {quote(name)}{hint or '; `levelsmith rule` lists them'}")
