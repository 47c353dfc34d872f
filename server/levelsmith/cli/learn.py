"""Defines `levelsmith learn`."""

import os
import re
from pathlib import Path
from typing import NoReturn

import click

from levelsmith.cli import console, options
from levelsmith.errors import FileError, OverwriteError, UsageError
from levelsmith.files import disk
from levelsmith.project.discovery import discover, in_natural_order
from levelsmith.project.workspace import Workspace
from levelsmith.tasks.seeds import seed_command
from levelsmith.text.phrases import count, listing

_ENDING = ".blockcode"


def _size(context: click.Context, parameter: click.Parameter, value: str | None) -> tuple[int, int] | None:
    if value is None:
        return None
    if not (size := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", value)):
        raise click.BadParameter("it must be a width and a height, such as 40x14")
    return int(size[1]), int(size[2])


def _give_up(error: FileError) -> NoReturn:
    raise error


@click.command()
@click.argument("paths", nargs=-1, required=True, type=options.PATH, metavar="PATH...")
@click.option("-o", "--output", metavar="PATH", help=f"Write the program to this {_ENDING} file.")
@click.option(
    "--size", callback=_size, metavar="WxH", help="Make levels of this size, not the examples' size."
)
@click.option("--force", is_flag=True, help="Replace the program that is there.")
@options.reading
def learn(
    paths: tuple[Path, ...],
    output: str | None,
    size: tuple[int, int] | None,
    force: bool,
    format: str | None,
    config: Path | None,
) -> int:
    """Write a generator of levels like these."""
    from levelsmith.tasks.learn import first_problems, program_like

    target = options.output_path(output)
    if target and target.suffix.lower() != _ENDING:
        raise UsageError(f"-o names {target}, but a program's name must end in {_ENDING}")
    if target and os.path.lexists(target) and not force:
        raise OverwriteError(f"will not replace {target}; choose another name with -o, or pass --force")
    workspace = Workspace(format=format, config=config)
    found = in_natural_order(discover(paths, workspace, _give_up))
    examples = [workspace.open(path) for path in found if path in paths or path.suffix.lower() != _ENDING]
    if not examples:
        where = listing(list(map(str, paths)))
        raise UsageError(f"found no level in {where}; `levelsmith init` describes your own game's files")
    program = program_like(examples, target or Path(f"learnt{_ENDING}"), size, config)
    for problem in first_problems(program):
        console.warn(problem)
    if target is None:
        console.emit(program.document.source.text)
        return 0
    disk.write_bytes(target, program.document.source.text.encode())
    console.note(f"Wrote {target}, which learns from {count(len(examples), 'file')}.")
    console.note(f"To see a level: {seed_command(str(target), config=config)} 0")
    return 0
