"""Defines `levelsmith convert`."""

from pathlib import Path
from typing import Any

import click

from levelsmith.cli import console, options
from levelsmith.files import disk
from levelsmith.formats import table
from levelsmith.kit.capabilities import Converts
from levelsmith.tasks import levels
from levelsmith.tasks.guard import OutputGuard, require_fitting_ending


@click.command()
@options.file
@click.option("--to", metavar="blockcode|pathery|json", help="By default, the file's other form.")
@click.option("-o", "--output", metavar="PATH", help="Write to this file; - is standard output.")
@options.reading
def convert(file: str, to: str | None, output: str | None, format: str | None, config: Path | None) -> int:
    """Write a level's source in another notation."""
    loaded = options.open_file(file, format, config)
    levels.require_routable(loaded)
    document = Converts.require(loaded.document, "conversion")
    to = _target(document, to, output)
    conversion = document.convert(to)
    for warning in conversion.warnings:
        console.warn(warning)
    if output is None and document.converted_name and loaded.path:
        output = str(loaded.path.with_name(document.converted_name))
    if output is None or output == "-":
        console.emit(conversion.text)
    else:
        require_fitting_ending(Path(output), [f".{to}"])
        OutputGuard(loaded, to if table.find(to) else None).check(Path(output))
        disk.write_bytes(Path(output), conversion.text.encode(errors="replace"))
        console.note(f"Wrote {output}.")
    return 0


def _target(document: Converts[Any], to: str | None, output: str | None) -> str:
    possible = document.conversions
    if to is None:
        implied = table.by_file_name(output or "")
        return implied.name if implied and implied.name in possible else possible[0]
    if to.lower() not in possible:
        raise document.unsupported(f"--to {to}; it converts to {' or '.join(possible)}")
    return to.lower()
