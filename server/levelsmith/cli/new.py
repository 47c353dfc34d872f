"""Defines `levelsmith new`."""

import os
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.cli.rewriter import RewriteTo, deliver
from levelsmith.errors import UsageError
from levelsmith.formats import table


@click.command()
@click.argument("file", type=options.PATH)
@click.option(
    "--set", "set_name", metavar="NAME", help="Add a room template to this set of a file that exists."
)
@click.option(
    "--format",
    metavar="NAME",
    help=f"By default, FILE's name decides. One of {', '.join(table.format_names())}, or one of your own.",
)
@click.option("--config", type=options.PATH, help="Use this file, not the nearest levelsmith.toml.")
def new(file: Path, set_name: str | None, format: str | None, config: Path | None) -> int:
    """Start a small level that passes `check`. It never replaces a file."""
    if set_name is None:
        _create(file, format, config)
    else:
        _add_template(file, set_name, format, config)
    return 0


def _create(file: Path, format: str | None, config: Path | None) -> None:
    from levelsmith.tasks.new import create

    level = create(file, format, config)
    console.note(f"Wrote {level.path}, of the format {level.format}. `levelsmith preview` lets you paint it.")
    for remark in level.remarks:
        console.warn(remark)


def _add_template(path: Path, set_name: str, format: str | None, config: Path | None) -> None:
    from levelsmith.tasks.new import serious_findings
    from levelsmith.tasks.templates import add_template

    if not os.path.lexists(path):
        raise UsageError(
            f"--set adds a room to a file, and {path} does not exist; leave --set out to make it"
        )
    file = options.open_file(str(path), format, config)
    added = add_template(file, set_name)
    deliver(file, added.file, RewriteTo.FILE)
    line = added.file.document.source.position(added.offset).line
    console.note(f"Added {added.name} to {path}, at line {line}.")
    found = serious_findings(added.file)
    known = {each.rule for each in serious_findings(file)} if found else ()
    for each in found:
        if each.rule not in known:
            console.warn(each.message)
