"""Holds what `generate`, `route`, `convert` and the preview share: seeds, blocking errors, and the JSON."""

from collections.abc import Iterable
from random import SystemRandom

from levelsmith.errors import LevelsmithError, UsageError
from levelsmith.generators.level import Level
from levelsmith.limits import MAX_SEED
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Severity
from levelsmith.play.route import Route
from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.findings import locate
from levelsmith.tasks.linter import in_report_order

_SHORT_SEEDS = 1_000_000
"""A seed that Levelsmith picks is short enough to remember."""


class BlockedError(LevelsmithError):
    """The file has errors that keep its level from being read. `findings` lists them."""

    def __init__(self, file: LoadedFile, violations: list[Violation]) -> None:
        self.file = file
        self.violations = violations
        self.findings = [locate(file, violation) for violation in violations]
        more = f" (and {len(violations) - 1} more)" if len(violations) > 1 else ""
        super().__init__(f"{self.findings[0]}{more}")


def require_readable(file: LoadedFile) -> None:
    """To ignore a rule hides its findings, but cannot make a level readable."""
    _refuse(file, file.document.blockers())


def require_routable(file: LoadedFile) -> None:
    if file.document.routes_despite_errors:
        require_readable(file)
    else:
        found = file.document.check(Context(sampling=False))
        _refuse(file, (each for each in found if each.severity is Severity.ERROR))


def choose_seed(file: LoadedFile, seed: object) -> int:
    if seed is None:
        return SystemRandom().randrange(_SHORT_SEEDS) if file.document.has_dice else 0
    if isinstance(seed, bool) or not isinstance(seed, int) or not 0 <= seed <= MAX_SEED:
        raise UsageError(f"a seed is a whole number from 0 to {MAX_SEED:,}")
    return seed


def spellings(level: Level) -> list[list[str]] | None:
    grid = level.grid
    return [[tile.spelling for tile in row] for row in grid.rows()] if grid else None


def level_record(file: LoadedFile, level: Level) -> dict[str, object]:
    width, height = level.size
    cells = spellings(level)
    return {
        "format": file.document.format,
        "kind": "mesh" if cells is None else "grid",
        "name": level.name,
        "seed": level.seed,
        "width": width,
        "height": height,
        **({} if cells is None else {"cells": cells}),
        "playable": level.playable,
        "problems": [{"rule": problem.rule, "message": problem.message} for problem in level.problems],
        "metrics": dict(level.metrics),
        "details": dict(level.details),
    }


def route_record(route: Route) -> dict[str, object]:
    return {"reachable": route.reachable, "length": route.length, "points": route.points, **route.details}


def _refuse(file: LoadedFile, violations: Iterable[Violation]) -> None:
    if errors := in_report_order(file, violations):
        raise BlockedError(file, errors)
