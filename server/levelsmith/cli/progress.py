"""Shows a progress bar, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from levelsmith.files.pool import is_worker


@contextmanager
def progress_bar(total: int, noun: str) -> Iterator[Callable[..., None]]:
    """Gives a function that takes the number done and perhaps a remark. The bar is wiped at the end."""
    if total == 1 or not sys.stderr.isatty():
        yield lambda done, remark="": None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = (
        BarColumn(),
        f"{{task.completed:,}} of {total:,} {noun}",
        TimeRemainingColumn(),
        "{task.description}",
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, remark="": bar.update(task, completed=done, description=remark)


class _Status:
    """One line on a terminal, about the levels of a collection and the search in hand."""

    def __init__(self) -> None:
        self._parts = {"levels": "", "search": ""}
        self._width = 0

    def set(self, part: str, text: str) -> None:
        if not sys.stderr.isatty() or is_worker():  # A worker's line would run into what the parent prints.
            return
        self._parts[part] = text
        line = "  ".join(filter(None, self._parts.values()))
        sys.stderr.write(f"\r{line:{self._width}}\r")
        sys.stderr.flush()
        self._width = len(line)


_STATUS = _Status()


def show_search(states: int) -> None:
    """Says how far a long search has got. With 0, it wipes that."""
    _STATUS.set("search", f"Searching: {states:,} states" if states else "")


def show_levels(done: int, total: int) -> None:
    """Says how many levels have been checked, and wipes that after the last."""
    _STATUS.set("levels", f"Checked {done:,} of {total:,} levels" if done < total else "")
