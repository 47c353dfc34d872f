"""Writes findings as a SARIF 2.1.0 log."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from levelsmith.cli.github import in_repository, whole_message
from levelsmith.files import downloads
from levelsmith.tasks.findings import Finding, RelatedPlace, SuggestedFix, TextEdit
from levelsmith.tasks.manual import RulePage, rule_pages
from levelsmith.text.characters import printable
from levelsmith.version import VERSION

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}

Json = dict[str, object]


def sarif_log(findings: Sequence[tuple[Finding, bool]]) -> Json:
    """Takes each finding with whether its file is text: only text can be mended by replacing a region."""
    pages = rule_pages()
    rules = sorted({found.rule for found, _ in findings})
    driver = {"name": "Levelsmith", "version": VERSION, "rules": [_rule(pages[name]) for name in rules]}
    results = [_result(found, rules.index(found.rule), is_text) for found, is_text in findings]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(page: RulePage) -> Json:
    explanation = "\n\n".join(check.explanation for check in page.checks)
    return {
        "id": page.rule.name,
        "shortDescription": {"text": page.rule.summary},
        "fullDescription": {"text": " ".join(explanation.partition("\n\n")[0].split())},
        "help": {"text": explanation, "markdown": page.markdown()},
        "defaultConfiguration": {"level": _LEVELS[page.rule.severity]},
    }


def _result(found: Finding, rule_index: int, is_text: bool) -> Json:
    odds = {"chance": found.chance, "seed": found.seed}
    known_odds = {key: value for key, value in odds.items() if value is not None}
    message = whole_message(found)
    if downloads.is_link(found.file):
        message = f"{printable(found.file)}: {message}"
    related = [
        {"id": number, **_location(other), "message": _message(printable(other.message))}
        for number, other in enumerate(found.related, start=1)
    ]
    return {
        "ruleId": found.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[found.severity],
        "message": _message(message),
        "locations": [_location(found)],
        "relatedLocations": related,
        "fixes": [_fix(found.fix)] if found.fix and is_text else [],
        "properties": {"format": found.format, **known_odds},
    }


def _message(text: str) -> Json:
    """In SARIF's plain text, brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _location(place: Finding | RelatedPlace) -> Json:
    """Code scanning needs a region for every result. In a workbook, its line and column are the cell's."""
    physical = {"artifactLocation": _artifact(place.file), "region": _region(place)}
    return {"physicalLocation": physical, "logicalLocations": [{"name": place.cell}] if place.cell else []}


def _artifact(file: str) -> Json:
    if downloads.is_link(file):
        # Code scanning refuses a whole log for one address that is not a path in the repository.
        return {
            "uri": f"google-sheets/{downloads.sheet_id(file)}.xlsx",
            "description": _message(printable(file)),
        }
    name = in_repository(file)
    return {"uri": Path(name).as_uri() if Path(name).is_absolute() else quote(os.fsencode(name))}


def _region(place: Finding | RelatedPlace | TextEdit) -> Json:
    start, end = place.start, place.end
    return {
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    }


def _fix(fix: SuggestedFix) -> Json:
    by_file: dict[str, list[Json]] = {}
    for edit in fix.edits:
        replacement = {"deletedRegion": _region(edit), "insertedContent": {"text": edit.text}}
        by_file.setdefault(edit.file, []).append(dict(replacement))
    changes = [
        {"artifactLocation": _artifact(file), "replacements": edits} for file, edits in by_file.items()
    ]
    return {"description": _message(printable(fix.title)), "artifactChanges": changes}
