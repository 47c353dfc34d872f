"""Runs the search of `route --best-walls`, with a progress bar."""

from typing import Any

from levelsmith.cli import console
from levelsmith.cli.progress import progress_bar
from levelsmith.generators.level import Level
from levelsmith.kit.interface import Document
from levelsmith.play.walls import Walls
from levelsmith.tasks.par import best_walls


def search_walls(document: Document[Any], level: Level, effort: int, jobs: int | None) -> Walls:
    """Returns the best walls found. A search that Ctrl+C stops still says what it had found by then."""
    so_far = None

    def report(done: int, best: Walls) -> None:
        nonlocal so_far
        so_far = best
        progress(done, f"best found {best.score:,}")

    try:
        with progress_bar(effort, "attempts") as progress:
            return best_walls(document, level, effort=effort, jobs=jobs, progress=report)
    except KeyboardInterrupt:
        if so_far:
            console.note(f"Stopped. The best found so far is {so_far.score}: --walls {so_far.solution}")
        raise
