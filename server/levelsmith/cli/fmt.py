"""Defines `levelsmith fmt`."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.cli.batch import FileBatch
from levelsmith.cli.rewriter import RewriteTo, deliver, print_delivery
from levelsmith.project.workspace import LoadedFile
from levelsmith.render.styled import Run
from levelsmith.tasks import levels
from levelsmith.tasks.levels import BlockedError
from levelsmith.text.characters import printable
from levelsmith.text.phrases import count


@dataclass(frozen=True)
class _Formatted:
    name: str
    changed: bool
    delivery: bytes
    obstacle: str | None


@click.command()
@options.paths
@click.option("--check", is_flag=True, help="Only list the files that would change.")
@click.option("--diff", is_flag=True, help="Only show how they would change.")
@options.stdin_filename
@options.reading
def fmt(
    paths: tuple[str, ...],
    check: bool,
    diff: bool,
    stdin_filename: str | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Lay level files out tidily. It keeps comments, and never changes a level."""
    batch = FileBatch(paths, format, config, stdin_filename)
    destination = RewriteTo.STDOUT if batch.reads_stdin else RewriteTo.FILE
    if check or diff:
        destination = RewriteTo.DIFF if diff else RewriteTo.NOWHERE
    changed = 0
    for result in batch.run(partial(_format, destination)):
        print_delivery(result.delivery, destination)
        changed += result.changed
        if result.obstacle:
            console.warn(f"left as it is, because of {result.obstacle}")
        if result.changed and destination is RewriteTo.NOWHERE:
            console.show([[Run(f"Would format {printable(result.name)}")]])
    if batch.files:
        done = "Would format" if check or diff else "Formatted"
        console.note(f"{done} {count(changed, 'file')}; {batch.files - changed:,} unchanged.")
    return 2 if batch.failures else int(bool(changed and (check or diff)))


def _format(destination: RewriteTo, file: LoadedFile) -> _Formatted:
    text, obstacle = file.document.editor.formatted(), None
    if text is None:
        try:
            levels.require_readable(file)
        except BlockedError as error:
            obstacle = str(error)
    changed = text not in (None, file.document.source.text)
    after = file.with_text(text) if text and changed else file
    return _Formatted(file.name, changed, deliver(file, after, destination), obstacle)
