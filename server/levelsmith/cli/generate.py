"""`levelsmith generate`."""

import os
from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.engine.route import RouteQuery
from levelsmith.errors import UsageError
from levelsmith.limits import MAX_SEED
from levelsmith.project import files, generating
from levelsmith.project.exports import EXPORTS, Export
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.text import wording


@click.command()
@options.file
@options.seed
@click.option("--count", type=click.IntRange(1, MAX_SEED), default=1, metavar="K", help="K seeds in a row.")
@options.output_format(EXPORTS, "By default, what the extension of -o says; else text.")
@click.option("-o", "--output", metavar="PATH", help="Write to this file, or a file a seed into this folder.")
@options.level
@options.reading
def generate(
    file: str,
    seed: int | None,
    count: int,
    output_format: str | None,
    output: str | None,
    level: str | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Roll the dice and show the level."""
    loaded = options.open_file(file, format, config, level)
    generating.require_readable(loaded)
    first = generating.choose_seed(loaded, seed)
    if first + count - 1 > MAX_SEED:
        raise UsageError(f"--count {count} from seed {first} goes past the last seed, {MAX_SEED:,}")
    if seed is None and loaded.document.has_dice:
        console.note(f"Seed {first}. Pass --seed {first} to get this again.")
    seeds = range(first, first + count)
    export = EXPORTS[output_format] if output_format else _export_for(output)
    if output and _means_folder(output, count):
        _fill_folder(loaded, seeds, export, Path(output))
    elif count > 1 and not export.can_be_joined:
        raise UsageError(f"one {export.suffix} file holds one level: with --count, name a folder with -o")
    elif output and output != "-":
        options.refuse_to_overwrite(loaded, Path(output))
        files.write_bytes(
            Path(output), (export.write(loaded, loaded.document.generate(each)) for each in seeds)
        )
        console.note(f"Wrote {output}.")
    else:
        _print(loaded, seeds, export)
    return 0


def _export_for(output: str | None) -> Export:
    suffix = Path(output or "").suffix.lower().replace(".jsonl", ".json")
    return next((export for export in EXPORTS.values() if export.suffix == suffix), EXPORTS["text"])


def _print(file: LoadedFile, seeds: range, export: Export) -> None:
    for seed in seeds:
        level = file.document.generate(seed)
        if export is EXPORTS["text"]:
            picture = terminal.draw(file.document.picture(level, RouteQuery()))
            console.show(picture if seed == seeds[0] else [[], *picture])
        else:
            console.emit(export.write(file, level))


def _means_folder(output: str, count: int) -> bool:
    if output == "-":
        return False
    is_new_and_bare = not os.path.lexists(output) and not Path(output).suffix
    return files.is_folder(Path(output)) or output.endswith(("/", os.sep)) or (count > 1 and is_new_and_bare)


def _fill_folder(file: LoadedFile, seeds: range, export: Export, folder: Path) -> None:
    for seed in seeds:
        data = export.write(file, file.document.generate(seed))
        files.make_folder(folder)
        files.write_bytes(folder / f"{file.document.source.stem}-{seed}{export.suffix}", data)
    console.note(f"Wrote {wording.count(len(seeds), 'file')} to {folder}.")
