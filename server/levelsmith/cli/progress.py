"""Shows a progress bar, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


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


def show_search(states: int) -> None:
    """Says on one line how far a long search has got. With 0, it wipes that line."""
    if sys.stderr.isatty():
        text = f"Searching: {states:,} states" if states else ""
        sys.stderr.write(f"\r{text:32}\r")
        sys.stderr.flush()
